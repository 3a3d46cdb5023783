// The stamp at the end of every file: "shaderpress:REQUEST:TOOLS". REQUEST is a fingerprint of what
// was asked for, and is the same on any machine. TOOLS is one of the device and the libraries.
#pragma once

#include "run/output.h"
#include "run/studio.h"

// Raise it whenever a request would give another picture than before. The golden test insists.
enum { SP_RENDER_REVISION = 2 };

enum { SP_REQUEST_DIGITS = 24, SP_TOOLS_DIGITS = 12 };

typedef struct {
    char digits[SP_TOOLS_DIGITS + 1];
} SpTools;

typedef struct {
    char request[SP_REQUEST_DIGITS + 1];
    SpTools tools;
} SpStamp;

// The stamp of the file that holds frame `index` of a sequence, or for 0, any other output.
// Its tools are left empty.
SpStamp sp_stamp_of(const SpOutput *output, int index);

// Whether a file was written as frame `index` of some sequence, and does not just have such a name.
bool sp_stamp_is_frame(const SpStamp *stamp, int index);

// The tools that would make a file of this format. This opens the device.
bool sp_tools_find(SpStudio *studio, const SpFormat *format, SpTools *tools, GError **error);

char *sp_stamp_text(const SpStamp *stamp);

// Reads the stamp and the size of a file. False if it is missing, truncated or someone else's.
bool sp_stamp_read(const char *path, const SpFormat *format, SpStamp *stamp, size_t *bytes);

// A checksum that is equal for jobs whose frame 0 has the same field.
char *sp_scene_key(const SpJob *job);
