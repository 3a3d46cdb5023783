#include "import/import.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "job/placeholders.h"

static void print_summary(const SpImport *import)
{
    for (guint i = 0; i < import->paths->len; i++)
        sp_console_say("wrote %s", (const char *)import->paths->pdata[i]);
    sp_console_say("%s the browser's picture: %.1f dB at %dx%d and time %.2f",
                   import->match_db >= SP_MATCH_DB ? "matches" : "differs in its details from",
                   import->match_db, import->size_px.width, import->size_px.height, import->time_s);
    for (guint i = 0; i < import->notes->len; i++)
        sp_console_say("note: %s", (const char *)import->notes->pdata[i]);
}

bool sp_import_command(const SpRequest *request, GError **error)
{
    if (request->outputs->len != 1)
        return sp_fail_input(error, "import needs one output, as in -o hero/look.json");
    g_auto(SpImport) import = {0};
    if (!sp_name_check_plain(request->outputs->pdata[0], error) ||
        !sp_import_page(request, request->operand, request->outputs->pdata[0], &import, error))
        return false;
    if (import.has_sine_hash)
        g_ptr_array_add(
            import.notes,
            g_strdup("the shader has a sine hash, which gives other random values on "
                     "each driver and browser, so its details vary among visitors too"));
    if (request->json) {
        g_autoptr(json_t) report =
            json_pack("{so s{sf sf si si} sb so}", "files", sp_json_from_texts(import.paths),
                      "match", "db", import.match_db, "time", import.time_s, "width",
                      import.size_px.width, "height", import.size_px.height, "sine_hash",
                      import.has_sine_hash, "notes", sp_json_from_texts(import.notes));
        sp_console_json(report);
    } else if (!request->quiet) {
        print_summary(&import);
    }
    return true;
}
