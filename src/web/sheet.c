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
    g_autofree char *address = g_uri_escape_string(item->path, "/", false);
    return json_pack("{s:s, s:I, s:o, s:s, s:o, s:s, s:b}", "name", item->name, "seed",
                     (json_int_t)item->seed, "colors", sp_palette_json(item->palette), "address",
                     address, "path", sp_json_from_text(item->path), "preload",
                     preloads ? "metadata" : "none", section_for(item->path), true);
}

char *sp_sheet_html(const SpSheetItem *items, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, describe(&items[i], i < MOST_PRELOADED));
    g_autoptr(json_t) values = json_pack("{s:o}", "items", list);
    return sp_template_fill("templates/sheet.html", values);
}
