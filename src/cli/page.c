#include "cli/page.h"

#include "base/error.h"
#include "file/file.h"
#include "web/document.h"

bool sp_page_check_path(const char *path, const char *writer, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (!g_str_has_suffix(lower, ".html") && !g_str_has_suffix(lower, ".htm"))
        return sp_fail_input(error, "%s writes a web page; end its name in .html", writer);
    return sp_file_check_path(path, error);
}

bool sp_page_claim(SpReport *report, const char *path, const char *html,
                   SpOrigin (*origin_of)(const char *earlier))
{
    const SpRequest *request = report->request;
    g_autofree char *earlier = sp_document_read(path);
    if (sp_document_began_as(earlier, html) && (request->check || !request->force))
        return false;
    if (request->check)
        g_ptr_array_add(report->faults,
                        g_strdup_printf("%s: %s", path, earlier ? "stale" : "missing"));
    else
        sp_claim(report->run_options.claims, path, origin_of(earlier));
    return !request->check;
}
