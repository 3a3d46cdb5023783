// The stamp at the end of every file: "shaderpress:REQUEST:TOOLS:SEAL". REQUEST is a fingerprint of
// what was asked for, and is the same on any machine. TOOLS is one of the device and the libraries.
// SEAL is a checksum of the file: see encode/seal.h.
#pragma once

#include "file/claim.h"
#include "render/renderer.h"
#include "run/output.h"

// Raise it whenever a request would give another picture than before. The golden test insists.
enum { SP_RENDER_REVISION = 3 };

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
bool sp_tools_find(SpRenderer *renderer, const SpFormat *format, SpTools *tools, GError **error);

// With a blank seal.
char *sp_stamp_text(const SpStamp *stamp);

// What a file on disk says of itself.
typedef struct {
    SpOrigin origin;
    bool is_intact; // its seal holds; version 0.1.0 wrote none
    SpStamp stamp;  // empty if it has none
    size_t bytes;
} SpStamped;

SpStamped sp_stamp_read(const char *path, const SpFormat *format);

// A scene is what is shaded, apart from its colours and its timing after frame 0. This checksum is
// equal for jobs of one scene.
char *sp_scene_key(const SpJob *job);
