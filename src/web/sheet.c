#include "web/sheet.h"

#include <string.h>

#include "encode/format.h"
#include "web/document.h"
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
    return json_pack("{s:i, s:i, s:o, s:s, s:I, s:o, s:s, s:o, s:s, s:b}", "width",
                     item->size_px.width, "height", item->size_px.height, "command",
                     sp_json_from_text(item->command), "name", item->name, "seed",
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
    return sp_document_sign(sp_template_fill("templates/sheet.html", values));
}

// Version 0.1.0 did not sign its sheets. They are known by what stands before and after the items.
static bool is_unsigned_sheet(const char *html)
{
    static const char head_checksum[] =
        "63c03bba797609003db7048b0af1b4f782ee66efb7f06b5638a99033fc218e02";
    const char *items = html ? strstr(html, "<main>") : NULL;
    if (!items || !g_str_has_suffix(html, "</figure>\n</main>\n</body>\n</html>\n"))
        return false;
    g_autofree char *checksum =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, html, items - html);
    return g_str_equal(checksum, head_checksum);
}

SpOrigin sp_sheet_origin(const char *html)
{
    return is_unsigned_sheet(html) ? SP_ORIGIN_OURS : sp_document_origin(html);
}
