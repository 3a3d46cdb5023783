// A plain GLSL file. It has one pass, unless it uses the buffers of glslViewer or GLSL Sandbox.
#include "glsl/import/importers.h"

// glslViewer runs the same file again for each of its buffers, with a macro to tell which.
static const struct {
    const char *sampler, *macro;
} viewer_buffers[] = {{"u_buffer", "BUFFER_"}, {"u_doubleBuffer", "DOUBLE_BUFFER_"}};

// The names that GLSL Sandbox and similar sites give to the previous frame.
static const char *const back_buffers[] = {"backbuffer", "backBuffer", "u_backbuffer"};

static gboolean is_viewer_sampler(void *name, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *data)
{
    return g_str_has_prefix(name, "u_") &&
           g_regex_match_simple("\\Au_(?:tex|buffer|doubleBuffer)\\d+\\z", name, G_REGEX_RAW, 0);
}

// glslViewer takes a buffer's size from a comment after its declaration: "// 512x512" in pixels, or
// "// 0.125" as a share of the frame. The code has lost its comments, so its files are searched.
static void read_size_comment(SpShader *shader, SpBuffer *buffer, const SpCode *code)
{
    g_autofree char *pattern = g_strdup_printf(
        "^\\h*uniform\\h+sampler2D\\h+%s;\\h*//+\\h(?|(\\d+)x(\\d+)|(\\d*\\.?\\d+))", buffer->name);
    g_autoptr(GRegex) comment = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GHashTable) searched = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < code->origins->len; i++) {
        const char *text = g_array_index(code->origins, SpOrigin, i).file.text;
        g_autoptr(GMatchInfo) match = NULL;
        if (!text || !g_hash_table_add(searched, (char *)text) ||
            !g_regex_match(comment, text, 0, &match))
            continue;
        g_auto(GStrv) size = g_match_info_fetch_all(match);
        bool is_share = !size[2];
        buffer->width = sp_shader_printf(shader, is_share ? "$WIDTH * %s" : "%s", size[1]);
        buffer->height =
            sp_shader_printf(shader, is_share ? "$HEIGHT * %s" : "%s", size[is_share ? 1 : 2]);
        return;
    }
}

static bool add_viewer_buffers(SpShader *shader, SpGlslFile file, const SpOutline *outline,
                               GError **error)
{
    for (size_t kind = 0; kind < G_N_ELEMENTS(viewer_buffers); kind++) {
        for (int i = 0;; i++) {
            g_autofree char *name = g_strdup_printf("%s%d", viewer_buffers[kind].sampler, i);
            g_autofree char *macro = g_strdup_printf("%s%d", viewer_buffers[kind].macro, i);
            if (!sp_outline_mentions(outline, macro) || !sp_outline_uniform(outline, name))
                break;
            SpPass *pass = sp_shader_add_pass(shader, "", (SpGlslFile){0}, file, error);
            if (!pass)
                return false;
            pass->target = sp_shader_add_buffer(shader, name);
            sp_code_printf(pass->defines, "#define %s", macro);
        }
    }
    return true;
}

bool sp_import_plain(SpShader *shader, SpGlslFile file, GError **error)
{
    SpPass *picture = sp_shader_add_pass(shader, "", (SpGlslFile){0}, file, error);
    if (!picture || !add_viewer_buffers(shader, file, &picture->outline, error))
        return false;
    g_ptr_array_add(shader->passes, g_ptr_array_steal_index(shader->passes, 0)); // it draws last
    for (size_t i = 0; i < G_N_ELEMENTS(back_buffers) && picture->target == SP_NO_BUFFER; i++) {
        if (!sp_outline_uniform(&picture->outline, back_buffers[i]) ||
            sp_outline_count(&picture->outline, back_buffers[i]) < 2)
            continue;
        picture->target = sp_shader_add_buffer(shader, back_buffers[i]);
        shader->buffers[picture->target].is_float = false;
    }
    if (picture->dialect == SP_DIALECT_TWIGL &&
        g_regex_match_simple("\\btex\\w+\\s*\\(\\s*b\\s*,", picture->code->text->str, G_REGEX_RAW,
                             0)) {
        picture->target = sp_shader_add_buffer(shader, "b"); // twigl's name for the previous frame
        shader->buffers[picture->target].is_float = false;
    }
    shader->repeats_textures =
        g_hash_table_find(picture->outline.uniforms, is_viewer_sampler, NULL);
    for (int i = 0; i < shader->buffer_count && shader->repeats_textures; i++)
        read_size_comment(shader, &shader->buffers[i], picture->code);
    return true;
}
