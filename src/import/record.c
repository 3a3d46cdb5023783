#include "import/record.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/error.h"
#include "glsl/preprocess/include.h"
#include "image/image.h"
#include "import/local.h"

enum { MOST_FILES = 128, MOST_BYTES = 256 << 20, MOST_TRIES = 3 };

// One load of the page. See Order in templates/import/recording.d.ts.
typedef struct {
    SpSize css_size;
    double dpr;
    int frames;
    const char *paints;
} Visit;

// No two of these have a side, a shape or an area in common, so that a uniform shows which it
// follows. The last gives the course in time, and stays open to give its images.
static const Visit visits[] = {
    {{790, 330}, 3, 72, "nothing"},
    {{610, 370}, 2, 72, "nothing"},
    {{830, 1010}, 1, 72, "nothing"},
    {{1280, 720}, 1, 1200, "buffers"},
};

// The preset is checked at a width that pages do not take for a phone's. Feedback needs every frame
// painted, so it is compared sooner.
static const Visit check = {{784, 248}, 1, 137, "last"},
                   feedback_check = {{784, 248}, 1, 23, "all"};

typedef struct {
    const SpRecordRequest *request;
    SpBrowser *browser;
    char *address;
    char *page_tab;
    char *own_tab;    // where the page's scripts cannot reach
    json_t *injected; // names the recorder's script, or is NULL
} Session;

static const char *script(const char *name)
{
    g_autofree char *path = g_strconcat("templates/import/", name, NULL);
    return sp_asset_find(path)->text;
}

static bool command(const Session *self, const char *method, json_t *params, GError **error)
{
    g_autoptr(json_t) result =
        sp_browser_call(self->browser, self->page_tab, method, params, error);
    return result != NULL;
}

// Calls a function with the `arguments` that it takes. The function may answer with a refusal.
static json_t *call(const Session *self, const char *tab, const char *function, json_t *arguments,
                    GError **error)
{
    g_autofree char *list = json_dumps(arguments, JSON_COMPACT);
    json_decref(arguments);
    g_autofree char *text = g_strdup_printf("%s(...%s)", function, list);
    g_autoptr(json_t) value = sp_browser_evaluate(self->browser, tab, text, error);
    const char *refusal = sp_json_string(value, "refusal");
    if (refusal)
        sp_fail_input(error, "cannot import %s: %.400s", self->request->page, refusal);
    return refusal ? NULL : g_steal_pointer(&value);
}

static bool navigate(const Session *self, GError **error)
{
    // Going to an address with a #fragment from itself would not load it again.
    if (strchr(self->address, '#') &&
        !command(self, "Page.navigate", json_pack("{ss}", "url", "about:blank"), error))
        return false;
    g_autoptr(json_t) result = sp_browser_call(self->browser, self->page_tab, "Page.navigate",
                                               json_pack("{ss}", "url", self->address), error);
    const char *fault = sp_json_string(result, "errorText");
    if (fault && *fault)
        return sp_fail_input(error,
                             "cannot open %s: %s; check the address, and that its server runs",
                             self->request->page, fault);
    return result != NULL;
}

// Has the recorder run in the next page that loads, in place of the last one's.
static bool inject_recorder(Session *self, const json_t *order, GError **error)
{
    if (self->injected)
        sp_browser_send(self->browser, self->page_tab, "Page.removeScriptToEvaluateOnNewDocument",
                        g_steal_pointer(&self->injected));
    g_autofree char *text = json_dumps(order, JSON_COMPACT);
    g_autofree char *source =
        g_strdup_printf("window.shaderpressOrder = %s;\n%s", text, script("recorder.js"));
    self->injected =
        sp_browser_call(self->browser, self->page_tab, "Page.addScriptToEvaluateOnNewDocument",
                        json_pack("{ss}", "source", source), error);
    return self->injected != NULL;
}

static json_t *record_once(Session *self, const Visit *visit, bool is_fixed, GError **error)
{
    json_t *metrics =
        json_pack("{si si sf sb}", "width", visit->css_size.width, "height", visit->css_size.height,
                  "deviceScaleFactor", visit->dpr, "mobile", false);
    g_autoptr(json_t) order =
        json_pack("{ss? si ss sb s[ss]}", "selector", self->request->selector, "frames",
                  visit->frames, "paints", visit->paints, "isFixed", is_fixed, "copyShaders",
                  script("copy.vert"), script("copy.frag"));
    if (!command(self, "Emulation.setDeviceMetricsOverride", metrics, error) ||
        !inject_recorder(self, order, error) || !navigate(self, error))
        return NULL;
    return call(self, self->page_tab, "shaderpress.record", json_array(), error);
}

// A page may load anew by itself, as a dev server's does once it has bundled its dependencies.
static json_t *record(Session *self, const Visit *visit, bool is_fixed, GError **error)
{
    for (int tries = 1;; tries++) {
        g_autoptr(GError) fault = NULL;
        json_t *recording = record_once(self, visit, is_fixed, &fault);
        if (recording)
            return recording;
        if (tries == MOST_TRIES || fault->code == SP_ERROR_INPUT ||
            !sp_browser_is_usable(self->browser)) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return NULL;
        }
    }
}

static json_t *draft_preset(const Session *self, json_t *recordings, GError **error)
{
    g_autofree char *function = g_strdup_printf("(() => {%s\n%s\nreturn draftPreset; })()",
                                                script("formulas.js"), script("preset.js"));
    return call(self, self->own_tab, function,
                json_pack("[Oo]", recordings, sp_json_from_text(self->request->stem)), error);
}

static json_t *record_and_draft(Session *self, GError **error)
{
    g_autoptr(json_t) recordings = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(visits); i++) {
        if (json_array_insert_new(recordings, 0, record(self, &visits[i], false, error)) != 0)
            return NULL;
        g_autoptr(json_t) accepted = i == 0 ? draft_preset(self, recordings, error) : json_true();
        if (!accepted)
            return NULL;
    }
    return draft_preset(self, recordings, error);
}

static SpPlane *unpack_pixels(const json_t *packed, GError **error)
{
    json_int_t width = json_integer_value(json_object_get(packed, "width"));
    json_int_t height = json_integer_value(json_object_get(packed, "height"));
    const char *base64 = sp_json_string(packed, "rgba");
    size_t size = 0;
    g_autofree guchar *bytes = base64 ? g_base64_decode(base64, &size) : NULL;
    if (!bytes || MIN(width, height) < 1 || MAX(width, height) > SP_MAX_IMAGE_SIDE ||
        size != (size_t)(width * height * 4)) {
        sp_fail_run(error, "the browser gave no picture of the canvas or of one of its textures");
        return NULL;
    }
    SpPlane *plane = sp_plane_new(SP_PLANE_RGBA8, (SpRect){0, 0, (int)width, (int)height});
    memcpy(plane->data, bytes, size);
    return plane;
}

static GBytes *fetch_image(const Session *self, json_t *id, GError **error)
{
    g_autoptr(json_t) packed =
        call(self, self->page_tab, "shaderpress.readImage", json_pack("[O]", id), error);
    g_autoptr(SpPlane) plane = packed ? unpack_pixels(packed, error) : NULL;
    if (!plane)
        return NULL;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)plane->rect.width,
                       .height = (png_uint_32)plane->rect.height,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *png = g_malloc(size);
    if (png_image_write_to_memory(&image, png, &size, false, plane->data, 0, NULL))
        return g_bytes_new(png, size);
    sp_fail_run(error, "cannot make a PNG of a texture: %s", image.message);
    return NULL;
}

// Takes `contents`, which is NULL after an error. `ending` is one of preset.js's, never the page's.
static bool add_file(const Session *self, SpDraft *draft, const char *ending, GBytes *contents,
                     GError **error)
{
    if (!contents)
        return false;
    SpDraftFile file = {g_strconcat(self->request->stem, ending, NULL), contents};
    g_array_append_val(draft->files, file);
    size_t bytes = 0;
    for (guint i = 0; i < draft->files->len; i++)
        bytes += g_bytes_get_size(g_array_index(draft->files, SpDraftFile, i).contents);
    return (draft->files->len <= MOST_FILES && bytes <= MOST_BYTES) ||
           sp_fail_input(error, "cannot import %s: it is over the limit of %d files or %d MiB",
                         self->request->page, MOST_FILES, MOST_BYTES >> 20);
}

// WebGL has no directive that reads a file. The renderer has, and a page must not get to use it.
static GBytes *take_text(const Session *self, const json_t *json, GError **error)
{
    const char *text = json_is_string(json) ? json_string_value(json) : "";
    if (!sp_glsl_names_files(text))
        return g_bytes_new(text, strlen(text));
    sp_fail_input(error, "cannot import %s: its shader has an #include, which WebGL does not allow",
                  self->request->page);
    return NULL;
}

static bool gather_files(const Session *self, json_t *drafted, SpDraft *draft, GError **error)
{
    const char *ending;
    json_t *value;
    json_object_foreach (json_object_get(drafted, "texts"), ending, value)
        if (!add_file(self, draft, ending, take_text(self, value, error), error))
            return false;
    json_object_foreach (json_object_get(drafted, "images"), ending, value)
        if (!add_file(self, draft, ending, fetch_image(self, value, error), error))
            return false;
    return add_file(self, draft, ".json",
                    take_text(self, json_object_get(drafted, "preset"), error), error);
}

static bool run(Session *self, SpDraft *draft, GError **error)
{
    g_autoptr(json_t) drafted = record_and_draft(self, error);
    if (!drafted || !gather_files(self, drafted, draft, error))
        return false;
    size_t index;
    json_t *note;
    json_array_foreach (json_object_get(drafted, "notes"), index, note)
        g_ptr_array_add(draft->notes, g_strdup(json_string_value(note)));
    draft->doubt = g_strdup(sp_json_string(drafted, "doubt"));
    draft->has_obstacle = json_is_true(json_object_get(drafted, "hasObstacle"));

    g_autoptr(json_t) checked = record(
        self, json_is_true(json_object_get(drafted, "hasFeedback")) ? &feedback_check : &check,
        json_is_true(json_object_get(drafted, "isFixed")), error);
    const json_t *picture = json_object_get(checked, "picture");
    draft->picture_time_s = CLAMP(json_number_value(json_object_get(picture, "time")), 0, 60);
    draft->picture = checked ? unpack_pixels(picture, error) : NULL;
    return draft->picture != NULL;
}

static bool prepare_tab(const Session *self, char *path, GError **error)
{
    sp_browser_listen(self->browser, path ? sp_local_serve : NULL, path);
    return command(self, "Page.enable", NULL, error) &&
           command(self, "Inspector.enable", NULL, error) &&
           (!path ||
            command(self, "Fetch.enable",
                    json_pack("{s[{ss}]}", "patterns", "urlPattern", SP_LOCAL_ORIGIN "/*"), error));
}

// Gives the page's address, and for a file its real path too.
static char *locate(const char *page, char **path, GError **error)
{
    if (g_regex_match_simple("\\Ahttps?://", page, G_REGEX_CASELESS, 0))
        return g_strdup(page);
    if (g_regex_match_simple("\\A(localhost|[0-9.]+):[0-9]+(/|\\z)", page, 0, 0))
        return g_strconcat("http://", page, NULL);
    g_autofree char *from_uri = g_filename_from_uri(page, NULL, NULL);
    *path = realpath(from_uri ? from_uri : page, NULL);
    if (!*path)
        sp_fail_input(error, "cannot read %s: %s; PAGE is an HTML file or an http(s) address", page,
                      g_strerror(errno));
    else if (!g_regex_match_simple("\\.x?html?\\z", *path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        sp_fail_input(
            error,
            "%s is not an HTML file; start the site's dev server, and give the address of "
            "a page that shows the shader",
            page);
    else
        return sp_local_address(*path);
    return NULL;
}

static void clear_file(void *data)
{
    SpDraftFile *file = data;
    g_free(file->name);
    g_bytes_unref(file->contents);
}

bool sp_record_page(const SpRecordRequest *request, SpDraft *draft, GError **error)
{
    *draft = (SpDraft){.files = g_array_new(false, false, sizeof(SpDraftFile)),
                       .notes = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(draft->files, clear_file);
    g_autofree char *path = NULL;
    g_autofree char *address = locate(request->page, &path, error);
    g_autoptr(SpBrowser) browser =
        address
            ? sp_browser_start(request->browser, request->scratch_dir, request->time_limit_s, error)
            : NULL;
    // The tab that is opened last is the one in view, and only that one gets frames.
    g_autofree char *own_tab = browser ? sp_browser_open_tab(browser, error) : NULL;
    g_autofree char *page_tab = own_tab ? sp_browser_open_tab(browser, error) : NULL;
    Session session = {request, browser, address, page_tab, own_tab, NULL};
    bool is_done = page_tab && prepare_tab(&session, path, error) && run(&session, draft, error);
    json_decref(session.injected);
    return is_done;
}

void sp_draft_clear(SpDraft *draft)
{
    g_clear_pointer(&draft->files, g_array_unref);
    g_clear_pointer(&draft->notes, g_ptr_array_unref);
    g_clear_pointer(&draft->doubt, g_free);
    g_clear_pointer(&draft->picture, sp_plane_unref);
}
