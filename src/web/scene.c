#include "web/scene.h"

#include "base/assets.h"
#include "finish/screen.h"
#include "glsl/library.h"
#include "web/template.h"

#define FOLDER "templates/painter/"

json_t *sp_scene_code(const char *text)
{
    g_autoptr(GRegex) comment =
        g_regex_new("^ *(// [^\\n]*|/\\*\\*((?!\\*/).)*\\*/)\\n| +// [^\\n]*",
                    G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *code = g_regex_replace_literal(comment, text, -1, 0, "", 0, NULL);
    return json_string(code);
}

json_t *sp_scene_painter(void)
{
    g_autofree char *text = g_strconcat(sp_asset_find(FOLDER "colors.js")->text,
                                        sp_asset_find(FOLDER "painter.js")->text, NULL);
    return sp_scene_code(text);
}

json_t *sp_scene_kit(bool has_grain, bool has_inks)
{
    g_autofree char *vertex = sp_glsl_builtin("passes/corner.vert", NULL);
    return json_pack("{s:s, s:s*, s:s*, s:[]}", "vertex", vertex, "grain",
                     has_grain ? sp_asset_find(FOLDER "grain.glsl")->text : NULL, "inks",
                     has_inks ? sp_asset_find(FOLDER "inks.glsl")->text : NULL, "tiles");
}

json_t *sp_scene_art(const SpLook *look)
{
    bool is_smooth = look->kind == SP_LOOK_SMOOTH;
    g_autoptr(json_t) values = json_pack("{s:s, s:b, s:b}", "look", look->glsl, "has_tone",
                                         !is_smooth, "has_paint", is_smooth);
    g_autofree char *field = sp_template_fill(FOLDER "field.glsl", values);
    return json_pack("{s:o, s:b, s:o}", "field", sp_scene_code(field), "isSmooth", is_smooth,
                     "ownColors", sp_palette_json(look->colors));
}

// Returns the tile's place in the list.
static int add_tile(json_t *tiles, const SpPlane *tile)
{
    size_t count = (size_t)tile->rect.width * tile->rect.height;
    g_autofree uint8_t *levels = g_malloc(count);
    for (size_t i = 0; i < count; i++)
        levels[i] = ((const uint16_t *)tile->data)[i] >> 8;
    g_autofree char *text = g_base64_encode(levels, count);
    size_t place;
    json_t *known;
    json_array_foreach (tiles, place, known)
        if (g_str_equal(json_string_value(known), text))
            return (int)place;
    json_array_append_new(tiles, json_string(text));
    return (int)place;
}

json_t *sp_scene_screen(const SpJob *job, json_t *kit)
{
    const SpFinish *finish = &job->finish;
    const SpPlane *tile = sp_screen_tile(finish->type, finish->cell_px);
    return json_pack("{s:i, s:i}", "dot", finish->has_inks ? finish->blank.step_px : 1, "tile",
                     tile ? add_tile(json_object_get(kit, "tiles"), tile) : -1);
}
