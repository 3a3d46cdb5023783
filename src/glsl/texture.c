#include "glsl/texture.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "image/image.h"

static const char *const filters[] = {"nearest", "linear", "mipmap", NULL};
static const char *const wraps[] = {"clamp", "repeat", "mirror", NULL};
static const char *const flips[] = {"noflip", "flip", "flip=false", "flip=true", NULL};
static const char *const encodings[] = {"nosrgb", "srgb", "srgb=false", "srgb=true", NULL};
static const char *const profiles[] = {"profile", "noprofile", NULL};

// The place of `word` in `words`, where it may follow `prefix`; or -1.
static int find_word(const char *word, const char *prefix, const char *const *words)
{
    word += g_str_has_prefix(word, prefix) ? strlen(prefix) : 0;
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(word, words[i]) == 0)
            return i;
    return -1;
}

bool sp_sampling_set(SpSampling *sampling, const char *setting)
{
    int filter = find_word(setting, "filter=", filters), wrap = find_word(setting, "wrap=", wraps);
    int flip = find_word(setting, "", flips), srgb = find_word(setting, "", encodings);
    int profile = find_word(setting, "", profiles);
    *sampling = (SpSampling){
        .filter = filter < 0 ? sampling->filter : (SpFilter)filter,
        .wrap = wrap < 0 ? sampling->wrap : (SpWrap)wrap,
        .flip = flip < 0 ? sampling->flip : flip % 2,
        .srgb = srgb < 0 ? sampling->srgb : srgb % 2,
        .ignores_profile = profile < 0 ? sampling->ignores_profile : profile,
    };
    return filter >= 0 || wrap >= 0 || flip >= 0 || srgb >= 0 || profile >= 0;
}

// A file's name may hold commas, so only the settings that end `text` are taken off it.
static size_t source_length(const char *text)
{
    g_autofree char *source = g_strdup(text);
    size_t length = strlen(source);
    for (char *comma;
         (comma = memrchr(source, ',', length)) && sp_sampling_set(&(SpSampling){0}, comma + 1);
         *comma = '\0')
        length = (size_t)(comma - source);
    return length;
}

SpPlane *sp_texture_builtin(SpShader *shader, const char *name)
{
    SpPlane *image = g_hash_table_lookup(shader->images, name);
    if (!image && (image = sp_image_builtin(name)))
        g_hash_table_insert(shader->images, g_strdup(name), image);
    return image;
}

static SpPlane *read_image(SpShader *shader, const char *path, bool to_srgb, GError **error)
{
    g_autofree char *whole_path = g_canonicalize_filename(path, NULL);
    g_autofree char *key = g_strdup_printf("/%d%s", to_srgb, whole_path);
    SpPlane *image = g_hash_table_lookup(shader->images, key);
    if (!image) {
        g_autoptr(GBytes) file = sp_read_bytes(path, SP_MAX_IMAGE_BYTES, error);
        if (!file || !(image = sp_image_decode(file, path, to_srgb, error)))
            return NULL;
        g_hash_table_insert(shader->images, g_steal_pointer(&key), image);
        g_hash_table_insert(shader->image_sums, image,
                            g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file));
    }
    sp_shader_hash(shader, g_hash_table_lookup(shader->image_sums, image));
    return image;
}

static bool fail_no_image(const char *source, const char *path, GError **error)
{
    const char *comma = strrchr(source, ',');
    if (comma && !strchr(comma, '.'))
        return sp_fail_input(
            error,
            "unknown texture setting '%.80s'; choose from nearest, linear, mipmap, "
            "clamp, repeat, mirror, flip, noflip, srgb, noprofile",
            comma + 1);
    g_autofree char *names = sp_image_builtin_names();
    return sp_fail_input(error,
                         "there is no image %s; give a PNG, JPEG, WebP or SVG file, or one of %s",
                         path, names);
}

static void set_all(SpSampling *sampling, const char *text)
{
    g_auto(GStrv) settings = g_strsplit(text, ",", -1);
    for (char **setting = settings; *setting; setting++)
        sp_sampling_set(sampling, *setting);
}

static bool find_image(SpShader *shader, const SpPass *pass, SpInput *input, const char *source,
                       const char *settings, const char *dir, GError **error)
{
    g_autofree char *path = sp_path_within(dir, source);
    bool is_file = g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_DIR);
    // The defaults are those of the program that the shader was written for.
    bool repeats = !is_file || pass->dialect == SP_DIALECT_SHADERTOY || shader->repeats_textures;
    if (!input->channel.has_sampling)
        input->sampling = (SpSampling){.filter = SP_FILTER_MIPMAP,
                                       .wrap = repeats ? SP_WRAP_REPEAT : SP_WRAP_CLAMP,
                                       .flip = true};
    set_all(&input->sampling, settings);
    if (is_file) {
        input->image = read_image(shader, path, !input->sampling.ignores_profile, error);
    } else {
        sp_shader_hash(shader, source);
        input->image = sp_texture_builtin(shader, source);
    }
    if (!input->image)
        return !is_file && fail_no_image(source, path, error);
    // The image is, or stands in for, one of the gray textures that Shadertoy stores as red.
    bool is_shadertoys = is_file ? input->channel.is_gray : pass->dialect == SP_DIALECT_SHADERTOY;
    input->is_red_only = is_shadertoys && sp_image_is_gray(input->image);
    return true;
}

bool sp_texture_assign(SpShader *shader, SpPass *pass, const char *sampler, const char *text,
                       const char *dir, GError **error)
{
    size_t length = source_length(text);
    g_autofree char *source = g_strndup(text, length);
    // What a Shadertoy export said about the channel still holds for the new input.
    const SpInput *old = g_hash_table_lookup(pass->inputs, sampler);
    SpChannel channel = old ? old->channel : (SpChannel){0};
    SpInput *input = sp_pass_add_input(pass, sampler);
    input->channel = channel;
    if (channel.has_sampling)
        input->sampling = channel.sampling;
    input->buffer = sp_shader_find_buffer(shader, source);
    if (input->buffer != SP_NO_BUFFER)
        set_all(&input->sampling, text + length);
    else if (!find_image(shader, pass, input, source, text + length, dir, error))
        return false;
    sp_shader_hash(shader, sp_shader_printf(shader, "%s.%s=%d%s", pass->label, sampler,
                                            input->buffer, text + length));
    return true;
}

static void list_sampler(const SpPass *pass, const char *sampler, GHashTable *names)
{
    const SpInput *input = g_hash_table_lookup(pass->inputs, sampler);
    if (!input || input->buffer == SP_NO_BUFFER)
        g_hash_table_add(names, g_strdup(sampler));
    if (*pass->label)
        g_hash_table_add(names, g_strdup_printf("%s.%s", pass->label, sampler));
}

// Adds each sampler of the pass as NAME and as PASS.NAME. One that reads a buffer is listed only as
// PASS.NAME, so that a bare name never disconnects a buffer.
static void list_samplers(const SpPass *pass, GHashTable *names)
{
    for (int i = 0; i < SP_CHANNELS; i++)
        if (pass->dialect == SP_DIALECT_SHADERTOY ||
            sp_outline_mentions(&pass->outline, sp_channel_names[i]))
            list_sampler(pass, sp_channel_names[i], names);
    GHashTableIter each;
    void *name, *declaration;
    for (g_hash_table_iter_init(&each, pass->outline.uniforms);
         g_hash_table_iter_next(&each, &name, &declaration);)
        if (strstr(((SpDeclaration *)declaration)->type, "sampler"))
            list_sampler(pass, name, names);
}

bool sp_texture_apply_option(SpShader *shader, const char *option, GError **error)
{
    const char *equals = strchr(option, '=');
    if (!equals || !equals[1])
        return sp_fail_input(error, "--texture takes NAME=FILE, not '%.80s'", option);
    g_autofree char *name = g_strndup(option, (size_t)(equals - option));
    g_autofree char *root = g_strndup(name, strcspn(name, "["));
    const char *sampler = strchr(name, '.') ? strchr(name, '.') + 1 : name;

    g_autoptr(GHashTable) known = sp_names_new();
    for (guint i = 0; i < shader->passes->len; i++) {
        SpPass *pass = shader->passes->pdata[i];
        g_autoptr(GHashTable) own = sp_names_new();
        list_samplers(pass, own);
        list_samplers(pass, known);
        if (g_hash_table_contains(own, root) &&
            !sp_texture_assign(shader, pass, sampler, equals + 1, NULL, error))
            return false;
    }
    return g_hash_table_contains(known, root) || sp_fail_unknown_in("sampler", name, known, error);
}

bool sp_texture_check_sampler(const SpPass *pass, const char *sampler, GError **error)
{
    g_autoptr(GHashTable) known = sp_names_new();
    g_autofree char *root = g_strndup(sampler, strcspn(sampler, "["));
    list_samplers(pass, known);
    return g_hash_table_contains(known, root) ||
           sp_fail_unknown_in("sampler", sampler, known, error);
}

void sp_input_silence(SpShader *shader, SpInput *input, const char *sampler, SpSize size,
                      bool has_waveform)
{
    input->image = sp_plane_new(SP_PLANE_RGBA8, (SpRect){0, 0, size.width, size.height});
    g_hash_table_insert(shader->images, g_strdup_printf("/%p", (void *)input->image), input->image);
    for (int y = 0; y < size.height; y++) {
        uint32_t *row = sp_plane_row(input->image, y);
        for (int x = 0; x < size.width; x++)
            row[x] = GUINT32_TO_BE(has_waveform && y == size.height - 1 ? 0x808080FF : 0xFF);
    }
    input->note =
        sp_shader_printf(shader, "%s is %s, and gets silence", sampler, input->live_source);
}
