#include "web/script.h"

#include "base/assets.h"
#include "base/error.h"
#include "web/template.h"

// The scripts are written as parts of one file, which share its top level.
static json_t *template_text(const char *name)
{
    g_autofree char *path = g_strconcat("templates/bundle/", name, NULL);
    return json_string(sp_asset_find(path)->text);
}

char *sp_script_player(void)
{
    g_autoptr(json_t) values =
        json_pack("{s:[o,o,o,o]}", "parts", template_text("stage.js"), template_text("inks.js"),
                  template_text("video.js"), template_text("element.js"));
    return sp_template_fill("templates/bundle/hero.js.in", values);
}

char *sp_script_offline(json_t *streams, GError **error)
{
    g_autoptr(json_t) loops = json_object();
    const char *name;
    json_t *path;
    json_object_foreach (streams, name, path) {
        g_autofree char *bytes = NULL;
        size_t size;
        if (!g_file_get_contents(json_string_value(path), &bytes, &size, NULL)) {
            sp_fail_run(error, "cannot read %s again", name);
            return NULL;
        }
        g_autofree char *text = g_base64_encode((const uint8_t *)bytes, size);
        json_object_set_new(loops, name, json_sprintf("data:;base64,%s", text));
    }
    g_autoptr(json_t) values = json_pack("{s:O}", "loops", loops);
    return sp_template_fill("templates/bundle/hero-offline.js.in", values);
}
