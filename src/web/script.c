#include "web/script.h"

#include "base/assets.h"
#include "web/template.h"

// The scripts are written as parts of one file, which share its top level.
static json_t *template_text(const char *name)
{
    g_autofree char *path = g_strconcat("templates/bundle/", name, NULL);
    return json_string(sp_asset_find(path)->text);
}

char *sp_script_video(void)
{
    g_autoptr(json_t) values = json_pack("{s:o, s:o}", "stage", template_text("stage.js"), "player",
                                         template_text("video.js"));
    return sp_template_fill("templates/bundle/hero.js.in", values);
}
