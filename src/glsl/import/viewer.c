#include "glsl/import/viewer.h"

static gboolean is_viewer_sampler(void *name, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *data)
{
    return g_str_has_prefix(name, "u_") &&
           g_regex_match_simple("\\Au_(?:tex|buffer|doubleBuffer)\\d+\\z", name, G_REGEX_RAW, 0);
}

bool sp_is_for_viewer(const SpShader *shader)
{
    // A preset and an ISF header describe their own buffers, whatever they call them.
    const SpPass *pass = shader->passes->pdata[0];
    return !shader->request->passes && pass->dialect != SP_DIALECT_ISF &&
           g_hash_table_find(pass->outline.uniforms, is_viewer_sampler, NULL);
}

static void take_size(SpBuffer *buffer, const GMatchInfo *match)
{
    g_autofree char *scale = g_match_info_fetch_named(match, "scale");
    bool is_scaled = scale && *scale;
    g_free(buffer->width);
    g_free(buffer->height);
    buffer->width =
        is_scaled ? g_strconcat("$WIDTH * ", scale, NULL) : g_match_info_fetch_named(match, "x");
    buffer->height =
        is_scaled ? g_strconcat("$HEIGHT * ", scale, NULL) : g_match_info_fetch_named(match, "y");
}

void sp_viewer_size_buffer(SpBuffer *buffer, const SpCode *code)
{
    g_autofree char *pattern =
        g_strdup_printf("^\\h*uniform\\h+sampler2D\\h+%s;\\h*//"
                        "+\\h(?:(?<x>\\d+)x(?<y>\\d+)|(?<scale>\\d*\\.?\\d+))",
                        buffer->name);
    g_autoptr(GRegex) comment = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    // The code has lost its comments, but the files that it came from have them.
    g_autoptr(GHashTable) searched = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < code->origins->len; i++) {
        SpGlslFile *file = g_array_index(code->origins, SpOrigin, i).file;
        g_autoptr(GMatchInfo) match = NULL;
        if (file && g_hash_table_add(searched, file) &&
            g_regex_match(comment, file->text, 0, &match)) {
            take_size(buffer, match);
            return;
        }
    }
}
