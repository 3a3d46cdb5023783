#include "web/sheet.h"

#include <string.h>

#include "encode/format.h"
#include "web/template.h"

// Browsers cap the players on a page, so later videos load only when they are played.
enum { MOST_PRELOADED = 48 };

// The template's section for a file.
static const char *section_for(const char *path)
{
    const char *dot = strrchr(path, '.');
    const SpFormat *format = dot ? sp_format_find(dot + 1, NULL) : NULL;
    if (!format || !format->media_type)
        return "is_other";
    return g_str_has_prefix(format->media_type, "image/") ? "is_picture" : "is_video";
}

static json_t *describe(const SpSheetItem *item, bool preloads)
{
    json_t *colors = json_array();
    for (int i = 0; i < item->palette.count; i++)
        json_array_append_new(colors, json_string(sp_color_hex(item->palette.colors[i]).text));
    g_autofree char *address = g_uri_escape_string(item->path, "/", false);
    g_autofree char *path = g_utf8_make_valid(item->path, -1);
    return json_pack("{ss sI so ss ss ss sb}", "name", item->name, "seed", (json_int_t)item->seed,
                     "colors", colors, "address", address, "path", path, "preload",
                     preloads ? "metadata" : "none", section_for(item->path), true);
}

char *sp_sheet_html(const char *title, const SpSheetItem *items, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, describe(&items[i], i < MOST_PRELOADED));
    g_autofree char *text = g_utf8_make_valid(title, -1);
    g_autoptr(json_t) values = json_pack("{ss so}", "title", text, "items", list);
    return sp_template_fill("templates/sheet.html", values);
}
