#include <string.h>

#include "base/error.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/page.h"
#include "file/file.h"
#include "job/options.h"
#include "job/placeholders.h"
#include "web/document.h"
#include "web/explore.h"

// With no look named, the page opens on one that has room for its headline.
static SpRequest *opening_request(const SpRequest *request, GArray *settings, GError **error)
{
    SpSetting room = {sp_option_find("clear", SP_IN_EXPLORE, "--", NULL), "left"};
    g_array_append_val(settings, room);
    g_array_append_vals(settings, request->settings->data, request->settings->len);
    return sp_request_new("ribbons", settings, error);
}

static bool has_more_than_is_drawn(const SpJob *job)
{
    return job->melt || job->pointer || job->scrim || job->cell_pixels || job->supersample > 1 ||
           job->motion_blur > 1;
}

static bool explore(const SpRequest *request, GError **error)
{
    const char *path = request->outputs->pdata[0];
    g_autofree char *html = sp_explore_html(request, error);
    if (!html || !sp_page_check_path(path, "explore", error))
        return false;
    g_auto(SpReport) report = sp_report_start(request);
    if (has_more_than_is_drawn(&request->job))
        g_ptr_array_add(report.notes,
                        g_strdup("the page and its commands leave out a preset's melt, pointer, "
                                 "scrim, cell-pixels, supersample and motion-blur"));
    bool writes = sp_page_claim(&report, path, html, sp_document_origin);
    if (!sp_claims_settle(report.run_options.claims, error) ||
        (writes && !sp_file_write(path, html, strlen(html), error)))
        return false;
    if (!request->quiet && !request->check)
        sp_console_say("Done in %.2f s. %s is %s; open it in a browser.",
                       (double)(g_get_monotonic_time() - report.start_us) / 1e6, path,
                       writes ? "ready" : "up to date");
    return sp_report_finish(&report, NULL, error);
}

bool sp_explore_command(const SpRequest *request, GError **error)
{
    if (request->outputs->len != 1)
        return sp_fail_input(error, "explore writes one page; name it as in -o explore.html");
    if (!sp_name_check_plain(request->outputs->pdata[0], error))
        return false;
    if (request->sizes->len > 1 || request->dprs->len > 1)
        return sp_fail_input(error, "explore takes one --size and --dpr; batch takes lists");
    if (request->look)
        return explore(request, error);
    g_autoptr(GArray) settings = g_array_new(false, false, sizeof(SpSetting));
    g_autoptr(SpRequest) opening = opening_request(request, settings, error);
    return opening && explore(opening, error);
}
