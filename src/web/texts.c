#include "web/texts.h"

#include <string.h>

#include "web/document.h"
#include "web/markup.h"
#include "web/script.h"
#include "web/style.h"

typedef enum { SCRIPT, SNIPPET, PREVIEW, LIVE_SCRIPT, LIVE_SNIPPET, OFFLINE, STYLE, TEXTS } Text;

static const struct {
    const char *name, *type, *role;
} TEXT_FILES[TEXTS] = {
    [SCRIPT] = {"hero.js", "text/javascript", "script"},
    [SNIPPET] = {SP_SNIPPET_NAME, "text/html", "snippet"},
    [PREVIEW] = {"index.html", "text/html", "preview"},
    [LIVE_SCRIPT] = {"hero-live.js", "text/javascript", "live-script"},
    [LIVE_SNIPPET] = {"hero-live.html", "text/html", "live-snippet"},
    [OFFLINE] = {"hero-offline.js", "text/javascript", "offline-script"},
    [STYLE] = {SP_STYLE_NAME, "text/css", "style"},
};

GStrv sp_texts_paths(const SpHero *hero)
{
    GStrv paths = g_new0(char *, TEXTS + 1);
    for (Text i = 0; i < TEXTS; i++)
        paths[i] = g_build_filename(hero->folder, TEXT_FILES[i].name, NULL);
    return paths;
}

// Takes `text`.
static bool stage(Text which, char *text, SpFolder *folder, bool force, json_t *files,
                  GError **error)
{
    g_autofree char *owned = text;
    const char *name = TEXT_FILES[which].name;
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    json_t *entry = json_pack("{s:s, s:s, s:I, s:s, s:s}", "name", name, "type",
                              TEXT_FILES[which].type, "bytes", (json_int_t)strlen(text), "sha256",
                              checksum, "role", TEXT_FILES[which].role);
    json_array_append_new(files, entry);
    g_autofree char *path = sp_folder_path(folder, entry);
    bool stays = !force && json_equal(entry, sp_folder_find(folder, "name", name)) &&
                 g_file_test(path, G_FILE_TEST_IS_REGULAR);
    return stays ||
           sp_folder_stage_text(folder, path, sp_folder_origin(folder, name), owned, error);
}

// A component speaks for itself, since it is often committed where the folder is not.
static SpOrigin component_origin(const char *text)
{
    SpOrigin origin = sp_document_origin(text);
    if (origin != SP_ORIGIN_STRANGER || !text || !strstr(text, "shaderpress bundle"))
        return origin;
    // Version 0.1.0 wrote no checksum, and this warning.
    return strstr(text, "which replaces this file") ? SP_ORIGIN_OURS : SP_ORIGIN_EDITED;
}

static bool stage_component(const SpHero *hero, SpFolder *folder, bool force, GError **error)
{
    const char *path = hero->options->component;
    g_autofree char *earlier = sp_document_read(path), *text = sp_markup_component(hero);
    return (!force && sp_document_began_as(earlier, text)) ||
           sp_folder_stage_text(folder, path, component_origin(earlier), text, error);
}

bool sp_texts_stage_early(const SpHero *hero, const char *version, SpFolder *folder, bool force,
                          json_t *files, GError **error)
{
    if (hero->options->live &&
        (!stage(LIVE_SCRIPT, sp_script_live(hero, version), folder, force, files, error) ||
         !stage(LIVE_SNIPPET, sp_markup_snippet(hero, true), folder, force, files, error)))
        return false;
    return stage(SCRIPT, sp_script_player(), folder, force, files, error) &&
           stage(SNIPPET, sp_markup_snippet(hero, false), folder, force, files, error) &&
           stage(PREVIEW, sp_markup_preview(hero), folder, force, files, error) &&
           (!hero->options->component || stage_component(hero, folder, force, error));
}

bool sp_texts_stage_late(const SpHero *hero, const char *version, const SpAudit *audit,
                         const SpMedia *media, SpFolder *folder, bool force, json_t *files,
                         GError **error)
{
    if (json_object_size(media->streams) > 0) {
        char *offline = sp_script_offline(media->streams, error);
        if (!offline || !stage(OFFLINE, offline, folder, force, files, error))
            return false;
    }
    return stage(STYLE, sp_style_sheet(hero, version, audit, media), folder, force, files, error);
}

bool sp_text_still_fits(const SpHero *hero, const char *version, const char *name, const char *text)
{
    const char *const marks[TEXTS] = {
        [SCRIPT] = "customElements", [SNIPPET] = hero->id,      [PREVIEW] = hero->id,
        [LIVE_SCRIPT] = version,     [LIVE_SNIPPET] = hero->id, [OFFLINE] = "currentScript",
        [STYLE] = version,
    };
    for (Text i = 0; text && i < TEXTS; i++)
        if (g_str_equal(name, TEXT_FILES[i].name))
            return strstr(text, marks[i]);
    return false;
}

json_t *sp_component_name(const SpHero *hero)
{
    if (!hero->options->component)
        return json_null();
    g_autofree char *name = g_filename_display_basename(hero->options->component);
    return json_string(name);
}
