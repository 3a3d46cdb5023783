// Shadertoy's JSON, as its API gives it and as its site exports it.
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "glsl/import/importers.h"
#include "glsl/texture.h"

// The site's noise and gray textures, by how their file names start. Any other becomes clouds.
static const struct {
    const char *file, *builtin;
    bool is_gray;
} stand_ins[] = {
    {"/f735bee5", "noise", false},      {"/3083c722", "noise-small", false},
    {"/0c7bf5fe", "gray-noise", true},  {"/0a405623", "gray-noise-small", true},
    {"/cb49c003", "blue-noise", false}, {"/85a6d686", "bayer", true},
    {"/ad56fba9", "clouds", true},
};

static const struct {
    const char *type, *noun;
    SpSize silence; // the size of its texture, if it can be silent
    bool plays;
} live_inputs[] = {
    {"keyboard", "the keyboard", {256, 3}, false},
    {"music", "sound", {512, 2}, true},
    {"musicstream", "sound", {512, 2}, true},
    {"mic", "a microphone", {512, 2}, false},
    {"video", "a video", {0}, true},
    {"webcam", "a webcam", {0}, false},
    {"cubemap", "a cube map", {0}, false},
    {"volume", "a volume", {0}, false},
};

static const json_t *find_passes(const json_t *json)
{
    if (json_array_size(json) > 0)
        json = json_array_get(json, 0);
    const json_t *inner = json_object_get(json, "Shader");
    return json_object_get(inner ? inner : json, "renderpass");
}

bool sp_shader_is_export(const json_t *json)
{
    return json_is_array(find_passes(json));
}

// The API and the site's export spell two keys differently.
static const char *either(const json_t *object, const char *key, const char *other_key)
{
    return sp_json_text(object, json_object_get(object, key) ? key : other_key);
}

static bool has_type(const json_t *pass, const char *type)
{
    return g_str_equal(sp_json_text(pass, "type"), type);
}

// "Buffer A" and the older "Buf A" are both "A".
static const char *label_of(const json_t *pass)
{
    const char *space = strrchr(sp_json_text(pass, "name"), ' ');
    return has_type(pass, "image") ? "image" : space ? space + 1 : "A";
}

static int compare_passes(const void *first, const void *second)
{
    const json_t *a = *(json_t *const *)first, *b = *(json_t *const *)second;
    int order = has_type(a, "image") - has_type(b, "image");
    return order ? order : strcmp(label_of(a), label_of(b));
}

static bool is_on(const json_t *sampler, const char *key)
{
    return json_is_true(json_object_get(sampler, key)) ||
           g_str_equal(sp_json_text(sampler, key), "true");
}

static void connect_buffer(const SpShader *shader, SpInput *input, const json_t *id,
                           const GPtrArray *passes)
{
    for (guint i = 0; i < passes->len; i++) {
        const json_t *output = json_array_get(json_object_get(passes->pdata[i], "outputs"), 0);
        if (json_equal(json_object_get(output, "id"), id))
            input->buffer = ((SpPass *)shader->passes->pdata[i])->target;
    }
}

static void connect_stand_in(SpShader *shader, SpInput *input, const char *channel,
                             const char *file)
{
    const char *builtin = "clouds";
    for (size_t i = 0; i < G_N_ELEMENTS(stand_ins); i++) {
        if (!strstr(file, stand_ins[i].file))
            continue;
        builtin = stand_ins[i].builtin;
        input->is_red_only = input->channel.is_gray = stand_ins[i].is_gray;
    }
    input->image = sp_texture_builtin(shader, builtin);
    input->note = sp_shader_printf(shader,
                                   "the built-in '%s' stands in for Shadertoy's texture in %s; "
                                   "--texture %s=FILE gives the real one",
                                   builtin, channel, channel);
}

static void connect_live(SpShader *shader, SpInput *input, const char *channel, const char *type)
{
    input->live_source = "an input of unknown type";
    for (size_t i = 0; i < G_N_ELEMENTS(live_inputs); i++) {
        if (!g_str_equal(type, live_inputs[i].type))
            continue;
        input->live_source = live_inputs[i].noun;
        input->channel.plays = live_inputs[i].plays;
        input->is_red_only = true;
        if (live_inputs[i].silence.width > 0)
            sp_input_silence(shader, input, channel, live_inputs[i].silence, type[0] == 'm');
    }
}

static void connect_input(SpShader *shader, SpPass *pass, const json_t *json,
                          const GPtrArray *passes)
{
    g_autofree char *channel = g_strdup_printf(
        "iChannel%" JSON_INTEGER_FORMAT, json_integer_value(json_object_get(json, "channel")));
    SpInput *input = sp_pass_add_input(pass, channel);
    const json_t *sampler = json_object_get(json, "sampler");
    const char *type = either(json, "ctype", "type");
    bool is_flipped = !sampler || is_on(sampler, "vflip");
    if (g_str_equal(type, "texture")) {
        input->sampling = (SpSampling){.filter = SP_FILTER_MIPMAP,
                                       .wrap = SP_WRAP_REPEAT,
                                       .flip = is_flipped,
                                       .srgb = is_on(sampler, "srgb")};
        connect_stand_in(shader, input, channel, either(json, "src", "filepath"));
    } else if (g_str_equal(type, "buffer")) {
        connect_buffer(shader, input, json_object_get(json, "id"), passes);
    } else {
        connect_live(shader, input, channel, type);
    }
    sp_sampling_set(&input->sampling, sp_json_text(sampler, "filter"));
    sp_sampling_set(&input->sampling, sp_json_text(sampler, "wrap"));
    input->channel.has_sampling = sampler != NULL;
    input->channel.sampling = input->sampling;
    input->channel.sampling.flip = is_flipped;
}

static void connect_inputs(SpShader *shader, SpPass *pass, const json_t *json,
                           const GPtrArray *passes)
{
    for (int i = 0; i < SP_CHANNELS; i++) {
        const char *channel = sp_channel_names[i];
        sp_pass_add_input(pass, channel)->note = sp_shader_printf(
            shader,
            "%s is empty and reads black, as on Shadertoy; --texture %s=FILE gives it an image",
            channel, channel);
    }
    const json_t *inputs = json_object_get(json, "inputs");
    for (size_t i = 0; i < MIN(json_array_size(inputs), SP_CHANNELS); i++)
        connect_input(shader, pass, json_array_get(inputs, i), passes);
}

static SpGlslFile file_of(SpShader *shader, const json_t *pass, const char *path)
{
    const char *name = sp_json_text(pass, *sp_json_text(pass, "name") ? "name" : "type");
    g_auto(GStrv) lines = g_regex_split_simple("\r\n?", sp_json_text(pass, "code"), G_REGEX_RAW, 0);
    g_autofree char *code = g_strjoinv("\n", lines);
    return (SpGlslFile){.name = sp_shader_printf(shader, "%s (%.40s)", path, name),
                        .text = g_string_chunk_insert(shader->strings, code)};
}

static bool add_passes(SpShader *shader, const GPtrArray *passes, SpGlslFile common,
                       const char *path, GError **error)
{
    for (guint i = 0; i < passes->len; i++) {
        SpGlslFile file = file_of(shader, passes->pdata[i], path);
        SpPass *pass = sp_shader_add_pass(shader, label_of(passes->pdata[i]), common, file, error);
        if (!pass)
            return false;
        pass->dialect = SP_DIALECT_SHADERTOY;
        if (i + 1 < passes->len)
            pass->target =
                sp_shader_add_buffer(shader, sp_shader_printf(shader, "Buffer %c", 'A' + i));
    }
    for (guint i = 0; i < passes->len; i++)
        connect_inputs(shader, shader->passes->pdata[i], passes->pdata[i], passes);
    return true;
}

bool sp_import_shadertoy(SpShader *shader, SpGlslFile file, GError **error)
{
    g_autoptr(json_t) json = sp_parse_json(file.text, file.name, error);
    if (!json)
        return false;
    if (json_array_size(json) > 1)
        return sp_fail_input(error, "%s holds %zu shaders; export one to a file", file.name,
                             json_array_size(json));
    sp_shader_hash(shader, file.text);

    g_autoptr(GPtrArray) passes = g_ptr_array_new();
    SpGlslFile common = {0};
    int images = 0;
    size_t index;
    json_t *pass;
    json_array_foreach (find_passes(json), index, pass) {
        images += has_type(pass, "image");
        if (has_type(pass, "image") || has_type(pass, "buffer"))
            g_ptr_array_add(passes, pass);
        else if (has_type(pass, "common") && !common.text)
            common = file_of(shader, pass, file.name);
        else if (has_type(pass, "sound"))
            sp_shader_note(shader, "the shader's Sound pass is left out");
    }
    if (images != 1)
        return sp_fail_input(error, "%s: a Shadertoy export needs one \"renderpass\" of type image",
                             file.name);
    g_ptr_array_sort(passes, compare_passes);
    return add_passes(shader, passes, common, file.name, error);
}
