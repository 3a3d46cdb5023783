#include "import/local.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 64 << 20 };

// The page is not trusted with the user's files. Outside its own folder it gets only its site's
// assets: scripts, style sheets and images, which a site often keeps beside that folder.
static const struct {
    const char *extension, *type;
    bool is_asset;
} kinds[] = {
    {".html", "text/html", false},
    {".htm", "text/html", false},
    {".json", "application/json", false},
    {".wasm", "application/wasm", false},
    {".js", "text/javascript", true},
    {".mjs", "text/javascript", true},
    {".css", "text/css", true},
    {".svg", "image/svg+xml", true},
    {".png", "image/png", true},
    {".jpg", "image/jpeg", true},
    {".jpeg", "image/jpeg", true},
    {".webp", "image/webp", true},
    {".avif", "image/avif", true},
    {".gif", "image/gif", true},
    {"", "text/plain", false},
};

char *sp_local_address(const char *path)
{
    g_autofree char *escaped = g_uri_escape_string(path, "/", false);
    return g_strconcat(SP_LOCAL_ORIGIN, escaped, NULL);
}

static size_t kind_of(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    size_t kind = 0;
    while (!g_str_has_suffix(lower, kinds[kind].extension))
        kind++;
    return kind;
}

// The nearest folder at or above `folder` that holds a package.json or a git repository, short of
// the home folder; or else `folder` itself.
static char *find_site(const char *folder)
{
    g_autofree char *home = realpath(g_get_home_dir(), NULL), *above = g_strdup(folder);
    while (strlen(above) > 1 && g_strcmp0(above, home) != 0) {
        g_autofree char *package = g_build_filename(above, "package.json", NULL);
        g_autofree char *repository = g_build_filename(above, ".git", NULL);
        if (g_file_test(package, G_FILE_TEST_EXISTS) || g_file_test(repository, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&above);
        *strrchr(above, '/') = '\0';
    }
    return g_strdup(folder);
}

static bool is_within(const char *path, const char *folder)
{
    return g_str_has_prefix(path, folder) && path[strlen(folder)] == '/';
}

// The real path of a file that the page may have, or NULL.
static char *allow(const char *path, const char *page_path)
{
    g_autofree char *real = realpath(path, NULL);
    if (!real || !g_file_test(real, G_FILE_TEST_IS_REGULAR))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(page_path), *site = find_site(folder);
    bool is_beside = is_within(real, folder) && !strstr(real + strlen(folder), "/.");
    // Package managers link node_modules to stores elsewhere.
    bool is_of_site = is_within(real, site) || strstr(real, "/node_modules/");
    bool is_allowed =
        is_beside || (is_of_site && kinds[kind_of(real)].is_asset) || g_str_equal(real, page_path);
    return is_allowed ? g_steal_pointer(&real) : NULL;
}

// A site writes "/main.js" for a file at its top, which is taken to be the page's folder.
static char *find_file(const char *address, const char *page_path)
{
    g_autofree char *path = NULL;
    if (!address || !g_uri_split(address, G_URI_FLAGS_PARSE_RELAXED, NULL, NULL, NULL, NULL, &path,
                                 NULL, NULL, NULL))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(page_path);
    g_autofree char *from_top = g_build_filename(folder, path, NULL);
    char *found = allow(path, page_path);
    return found ? found : allow(from_top, page_path);
}

void sp_local_serve(SpBrowser *browser, const json_t *event, void *page_path)
{
    if (g_strcmp0(sp_json_string(event, "method"), "Fetch.requestPaused") != 0)
        return;
    const json_t *params = json_object_get(event, "params");
    g_autofree char *path =
        find_file(sp_json_string(json_object_get(params, "request"), "url"), page_path);
    g_autoptr(GBytes) bytes = path ? sp_read_bytes(path, LARGEST_FILE, NULL) : NULL;
    size_t size = 0;
    const guchar *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    g_autofree char *body = g_base64_encode(data, size);
    bool is_page = g_strcmp0(path, page_path) == 0;
    const char *type = is_page ? "text/html" : kinds[kind_of(path ? path : "")].type;
    sp_browser_send(browser, sp_json_string(event, "sessionId"), "Fetch.fulfillRequest",
                    json_pack("{sO si s[{ss ss}] ss}", "requestId",
                              json_object_get(params, "requestId"), "responseCode",
                              bytes ? 200 : 404, "responseHeaders", "name", "Content-Type", "value",
                              type, "body", body));
}
