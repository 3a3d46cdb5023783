// What a loaded shader is made of, whatever kind of file it came from.
#pragma once

#include "frame/plane.h"
#include "glsl/mesh.h"
#include "glsl/outline.h"
#include "glsl/preprocess/include.h"
#include "glsl/shader.h"
#include "glsl/webgl/blend.h"

enum { SP_MAX_PASSES = 32, SP_NO_BUFFER = -1, SP_CHANNELS = 4 };

// Shadertoy's samplers: iChannel0 to iChannel3.
extern const char *const sp_channel_names[SP_CHANNELS];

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

// What a sampler reads: an image or a buffer. With neither, it reads black.
typedef struct {
    SpPlane *image;
    int buffer;
    SpSampling sampling;
    SpChannel channel;
    bool is_red_only;        // green and blue read as 0
    const char *note;        // added to the summary if the shader reads it
    const char *live_source; // such as "a webcam"; NULL for an ordinary input
} SpInput;

typedef struct {
    const char *name;
    bool is_float;
    bool is_persistent;         // it keeps its pixels from one frame to the next
    const char *width, *height; // formulas; see preprocess/formula.h
} SpBuffer;

typedef enum {
    SP_DIALECT_WEBGL,
    SP_DIALECT_THREE,
    SP_DIALECT_SHADERTOY,
    SP_DIALECT_DESKTOP,
    SP_DIALECT_ISF,
    SP_DIALECT_TWIGL,
} SpDialect;

typedef struct {
    const char *name;  // for messages
    const char *label; // the PASS of --texture PASS.NAME=FILE
    SpDialect dialect;
    SpCode *defines, *code;
    SpOutline outline; // its uniforms include the vertex shader's
    SpCode *vertex;    // or NULL
    SpOutline vertex_outline;
    SpMesh *mesh; // NULL for a quad that fills the frame
    SpBlend blend;
    bool clears; // its target starts each frame as `clear_color`
    double clear_color[4];
    bool is_linear;      // colours are given to it in linear light
    GPtrArray *defaults; // NAME=VALUE strings that only this pass takes
    GPtrArray *colors;   // the names of the uniforms that --colors fills, in order
    GHashTable *inputs;  // SpInput by sampler name
    int target;          // a buffer; SP_NO_BUFFER for the last pass, which draws the picture
} SpPass;

// A uniform that the file describes, as an ISF header does.
typedef struct {
    const char *value, *help;
    double min, max;
} SpIsfParameter;

// The shader owns every string and image that its parts point to.
struct SpShader {
    GPtrArray *passes;     // of SpPass, in the order in which they draw
    const SpPass *picture; // the user's last pass; one that only shows its buffer may follow
    SpBuffer buffers[SP_MAX_PASSES];
    int buffer_count;
    bool repeats_textures; // images and buffers wrap around by default, as in glslViewer
    SpAlphaChoice alpha;
    double opacity;         // of the whole picture
    const char *mix;        // how it is mixed with the ground, from sp_mix_glsl(); or NULL
    const char *canvas_dpr; // a formula for the DPR that the shader sees, or NULL
    GHashTable *parameters; // SpIsfParameter by name
    GPtrArray *notes;
    GStringChunk *strings;
    GHashTable *images;       // SpPlane by name or path, so that each is made once
    GHashTable *image_sums;   // the checksum of its file, by SpPlane
    GChecksum *checksum;      // of all that was read
    SpIncluder includer;      // valid only while loading
    const GPtrArray *defines; // likewise
};

SpShader *sp_shader_new(const SpShaderRequest *request);

// Formats a string that lasts as long as the shader.
const char *sp_shader_printf(SpShader *shader, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Adds a pass made of `common`, which may be all zero, and `file`.
SpPass *sp_shader_add_pass(SpShader *shader, const char *label, SpGlslFile common, SpGlslFile file,
                           GError **error);
// Gives a pass the vertex shader at `path`, in place of any that it has.
bool sp_pass_set_vertex(SpShader *shader, SpPass *pass, const char *path, GError **error);
// Whether its vertex shader places the vertices, which that of an ISF file leaves to the host.
bool sp_pass_has_geometry(const SpPass *pass);
bool sp_fail_pass_limit(SpGlslFile file, GError **error);

// Returns the number of the buffer with this name, and adds it if there is none. A new buffer is
// persistent, holds floats and has the frame's size.
int sp_shader_add_buffer(SpShader *shader, const char *name);
// Sets a buffer's formulas from JSON strings or numbers. Anything else gives the frame's size.
void sp_shader_size_buffer(SpShader *shader, SpBuffer *buffer, const json_t *width,
                           const json_t *height);
// A buffer's number, or SP_NO_BUFFER.
int sp_shader_find_buffer(const SpShader *shader, const char *name);

// Lets every pass read every buffer through a sampler of the buffer's name, and shows the last
// pass's buffer if it has one.
bool sp_shader_connect_buffers(SpShader *shader, GError **error);

// Gives a sampler a new input, which starts black.
SpInput *sp_pass_add_input(SpPass *pass, const char *sampler);

// Adds a sentence to the summary, once.
void sp_shader_note(SpShader *shader, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Adds text to the checksum that sp_shader_digest() starts from.
void sp_shader_hash(SpShader *shader, const char *text);

// Whether `text` could name a variable or a macro.
bool sp_is_identifier(const char *text);

// A set of strings that owns its members.
GHashTable *sp_names_new(void);
// sp_fail_unknown() for a name that is not in such a set.
bool sp_fail_unknown_in(const char *noun, const char *name, GHashTable *known, GError **error);
