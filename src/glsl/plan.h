// What a loaded shader is made of, whatever kind of file it came from.
#pragma once

#include "frame/plane.h"
#include "glsl/outline.h"
#include "glsl/shader.h"

enum { SP_MAX_PASSES = 32, SP_NO_BUFFER = -1 };

typedef enum { SP_FILTER_NEAREST, SP_FILTER_LINEAR, SP_FILTER_MIPMAP } SpFilter;
typedef enum { SP_WRAP_CLAMP, SP_WRAP_REPEAT, SP_WRAP_MIRROR } SpWrap;

typedef struct {
    SpFilter filter;
    SpWrap wrap;
    bool flip; // the image's bottom row is at v = 0, so that it stands upright
    bool srgb; // samples are turned into linear light
    bool ignores_profile;
} SpSampling;

// What a Shadertoy export says about a channel. It still holds when --texture gives the image.
typedef struct {
    bool has_sampling;
    SpSampling sampling;
    bool is_gray; // one of the textures that the site stores with one channel
    bool plays;   // sound or video, so that its iChannelTime runs
} SpChannel;

// What a sampler reads: an image, a buffer, or with neither, black.
typedef struct {
    SpPlane *image;
    int buffer;
    SpSampling sampling;
    SpChannel channel;
    bool is_red_only;        // green and blue read as 0
    char *note;              // for the summary, if it is read
    const char *live_source; // a kind of input that is not to be had offline
} SpInput;

typedef struct {
    char *name;
    bool is_float;
    bool is_persistent;   // it can be read before it is drawn, and then holds the last frame
    char *width, *height; // formulas
} SpBuffer;

typedef enum {
    SP_DIALECT_WEBGL,
    SP_DIALECT_THREE,
    SP_DIALECT_SHADERTOY,
    SP_DIALECT_DESKTOP,
    SP_DIALECT_ISF,
} SpDialect;

typedef struct {
    char *name;  // for messages
    char *label; // the PASS of --texture PASS.NAME=FILE
    SpDialect dialect;
    SpCode *defines, *code;
    SpCode *vertex; // NULL unless an ISF file brings its own
    SpOutline outline;
    GHashTable *inputs; // SpInput by sampler name
    int target;         // a buffer; SP_NO_BUFFER for the last pass, which draws the picture
} SpPass;

// A uniform that an ISF header describes.
typedef struct {
    char *value, *help;
    double min, max;
} SpIsfParameter;

struct SpShader {
    GPtrArray *passes, *buffers, *notes;
    GHashTable *parameters; // SpIsfParameter by name
    GChecksum *checksum;
    // While loading:
    const SpShaderRequest *request;
    GHashTable *images;     // SpPlane by name
    GHashTable *image_sums; // the checksum of its file, by SpPlane
};

SpShader *sp_shader_new(const SpShaderRequest *request);

// Adds a pass made of `common`, which may be NULL, and `file`.
SpPass *sp_shader_add_pass(SpShader *shader, const char *label, SpGlslFile *common,
                           SpGlslFile *file, GError **error);
bool sp_fail_pass_limit(const SpGlslFile *file, GError **error);

// Returns the number of the buffer with this name, which is new unless there is one. A new buffer
// is persistent and holds floats.
int sp_shader_add_buffer(SpShader *shader, const char *name);
// Takes each formula from a JSON string or number. Anything else gives the frame's size.
void sp_buffer_set_size(SpBuffer *buffer, const json_t *width, const json_t *height);
// A buffer's number, or SP_NO_BUFFER.
int sp_shader_find_buffer(const SpShader *shader, const char *name);

// Lets every pass read every buffer through a sampler of the buffer's name, and shows the last
// pass's buffer if it has one.
bool sp_shader_connect_buffers(SpShader *shader, GError **error);

// Gives a sampler a new input, which starts black.
SpInput *sp_pass_add_input(SpPass *pass, const char *sampler);

// Adds a sentence to the summary, unless it is there.
void sp_shader_note(const SpShader *shader, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Takes something into the digest.
void sp_shader_hash(SpShader *shader, const void *data, size_t size);

// Whether `text` could name a variable or a macro.
bool sp_is_identifier(const char *text);

// A set of strings that owns its members.
GHashTable *sp_names_new(void);
// sp_fail_unknown() for a name that is not in such a set.
bool sp_fail_unknown_in(const char *noun, const char *name, GHashTable *known, GError **error);
