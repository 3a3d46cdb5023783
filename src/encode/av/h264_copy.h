// Codes one H.264 frame of inks as copies of blocks from two earlier frames. It may run on several
// threads at once.
#pragma once

#include "frame/picture.h"

// The places to look for a block in, for pictures like this one, whose cells have an even size.
GArray *sp_copy_list_places(const SpPicture *picture);

typedef struct {
    const GArray *places;
    SpPicture key, previous, wanted;
    int number; // of the wanted frame, counted from the key frame
} SpCopyFrames;

// The wanted frame's NAL unit, or NULL if so much has changed that a key frame would be smaller.
GByteArray *sp_copy_encode(const SpCopyFrames *frames);
