#include "import/import.h"

#include <ftw.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "file/claim.h"
#include "file/file.h"
#include "import/browser.h"
#include "import/record.h"
#include "render/frame.h"

// If only the larger blocks match, grain or thin lines differ but the picture is the same.
enum { BLOCK = 4, LARGE_BLOCK = 16, EXACT_DB = 99 };

static const SpDraftFile *file_at(const SpDraft *draft, guint index)
{
    return &g_array_index(draft->files, SpDraftFile, index);
}

// `ours` is RGBA with the size of `theirs`.
static double block_psnr(const uint8_t *ours, const SpPlane *theirs, int block)
{
    int columns = sp_divide_up(theirs->rect.width, block);
    int count = columns * sp_divide_up(theirs->rect.height, block) * 3;
    g_autofree int *differences = g_new0(int, count);
    for (int y = 0; y < theirs->rect.height; y++)
        for (int x = 0; x < theirs->rect.width; x++)
            for (int channel = 0; channel < 3; channel++) {
                size_t at = y * theirs->stride + x * 4 + channel;
                differences[(y / block * columns + x / block) * 3 + channel] +=
                    ours[at] - theirs->data[at];
            }
    double squares = 0;
    for (int i = 0; i < count; i++)
        squares += pow(differences[i] / (255.0 * block * block), 2);
    return squares > 0 ? MIN(10 * log10(count / squares), EXACT_DB) : EXACT_DB;
}

static bool is_flat(const SpPlane *picture)
{
    return memcmp(picture->data, picture->data + 4, picture->stride * picture->rect.height - 4) ==
           0;
}

static bool compare(const SpRequest *given, const char *preset_path, const SpDraft *draft,
                    SpImport *import, GError **error)
{
    g_autoptr(GArray) no_settings = g_array_new(false, false, sizeof(SpSetting));
    g_autoptr(SpRequest) request = sp_request_new(preset_path, no_settings, error);
    if (!request)
        return false;
    request->device = given->device;
    request->time_limit_s = given->time_limit_s;
    SpJob *job = &request->job;
    job->css_size = import->size_px =
        (SpSize){draft->picture->rect.width, draft->picture->rect.height};
    job->start_s = import->time_s = draft->picture_time_s;
    sp_job_resolve(job);

    SpLoop loop = {.method = SP_METHOD_NONE, .frames = 1};
    SpFrame frame = {.job = job, .loop = &loop, .bottom_px = import->size_px.height};
    g_autoptr(SpRenderer) renderer = sp_renderer_new(request, NULL);
    g_autoptr(SpPlane) shaded = sp_frame_shade(renderer, &frame, error);
    if (!shaded)
        return false;
    import->match_db = block_psnr(shaded->data, draft->picture, BLOCK);
    import->is_near = block_psnr(shaded->data, draft->picture, LARGE_BLOCK) >= SP_MATCH_DB;
    if (is_flat(draft->picture))
        g_ptr_array_add(draft->notes, g_strdup("the page's canvas shows one flat colour; it may be "
                                               "waiting for an image or the pointer"));
    import->has_sine_hash = sp_shader_has_sine_hash(request->look->shader);
    return true;
}

// The preset is tried in the scratch folder, so that a failure leaves nothing behind.
static bool try_draft(const SpRequest *request, const char *page, const char *scratch_dir,
                      const SpDraft *draft, SpImport *import, GError **error)
{
    g_autofree char *path = NULL;
    for (guint i = 0; i < draft->files->len; i++) {
        g_free(path);
        path = g_build_filename(scratch_dir, "draft", file_at(draft, i)->name, NULL);
        size_t size;
        const void *data = g_bytes_get_data(file_at(draft, i)->contents, &size);
        if (!sp_file_write(path, data, size, error))
            return false;
    }
    if (!compare(request, path, draft, import, error)) {
        g_prefix_error(error, "cannot import %s: ", page);
        return false;
    }
    if (import->match_db >= SP_MATCH_DB ||
        (!draft->has_obstacle && (import->has_sine_hash || import->is_near)))
        return true;
    return sp_fail_input(
        error, "cannot import %s: %.300s, and a preset would match it at only %.0f dB", page,
        draft->doubt ? draft->doubt : "it draws in a way that was not recorded", import->match_db);
}

static bool holds(const char *path, GBytes *contents)
{
    g_autoptr(GMappedFile) file = sp_file_map(path);
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    return bytes && g_bytes_equal(bytes, contents);
}

// These files are meant to be edited, so one that differs is taken for the user's.
static bool place_files(const SpDraft *draft, const char *dir, bool force, GPtrArray *paths,
                        GError **error)
{
    g_autoptr(SpClaims) claims = sp_claims_new(force);
    for (guint i = 0; i < draft->files->len; i++) {
        const SpDraftFile *file = file_at(draft, i);
        char *path =
            g_str_equal(dir, ".") ? g_strdup(file->name) : g_build_filename(dir, file->name, NULL);
        g_ptr_array_add(paths, path);
        if (!sp_file_check_path(path, error))
            return false;
        sp_claim(claims, path, holds(path, file->contents) ? SP_ORIGIN_OURS : SP_ORIGIN_STRANGER);
    }
    if (!sp_claims_settle(claims, error))
        return false;
    g_autoptr(GPtrArray) staged = g_ptr_array_new_with_free_func((GDestroyNotify)sp_file_free);
    for (guint i = 0; i < paths->len; i++) {
        size_t size;
        const void *data = g_bytes_get_data(file_at(draft, i)->contents, &size);
        g_ptr_array_add(staged, sp_file_draft(paths->pdata[i], data, size, error));
        if (!staged->pdata[i])
            return false;
    }
    for (guint i = 0; i < staged->len; i++)
        if (!sp_file_commit(staged->pdata[i], error))
            return false;
    return true;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    remove(path);
    return 0;
}

static char *scratch_in_use;
G_LOCK_DEFINE_STATIC(scratch);

void sp_import_abandon(void)
{
    // The main thread must not report the browser's end as a failure while this one tidies up.
    G_LOCK(scratch);
    sp_browser_abandon();
    if (scratch_in_use)
        nftw(scratch_in_use, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

bool sp_import_page(const SpRequest *request, const char *page, const char *preset_path,
                    SpImport *import, GError **error)
{
    *import = (SpImport){.paths = g_ptr_array_new_with_free_func(g_free)};
    if (!g_str_has_suffix(preset_path, ".json"))
        return sp_fail_input(error, "import writes a preset, whose name ends in .json, as in -o "
                                    "hero/look.json");
    g_autofree char *dir = g_path_get_dirname(preset_path);
    g_autofree char *stem = g_path_get_basename(preset_path);
    *strrchr(stem, '.') = '\0';
    g_autofree char *scratch_dir = g_dir_make_tmp("shaderpress-XXXXXX", error);
    if (!scratch_dir)
        return false;
    scratch_in_use = scratch_dir;
    SpRecordRequest order = {page, request->canvas, request->browser,
                             stem, scratch_dir,     request->time_limit_s};
    g_auto(SpDraft) draft = {0};
    bool is_done = sp_record_page(&order, &draft, error) &&
                   try_draft(request, page, scratch_dir, &draft, import, error) &&
                   place_files(&draft, dir, request->force, import->paths, error);
    sp_import_abandon();
    scratch_in_use = NULL;
    G_UNLOCK(scratch);
    import->notes = g_steal_pointer(&draft.notes);
    return is_done;
}

void sp_import_clear(SpImport *import)
{
    g_clear_pointer(&import->paths, g_ptr_array_unref);
    g_clear_pointer(&import->notes, g_ptr_array_unref);
}
