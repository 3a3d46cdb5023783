#include "web/media.h"

#include <string.h>

#include "run/stamp.h"

enum { FORMS = 4, HASH_DIGITS = 10 };

typedef struct {
    const char *extension;
    const char *codec; // NULL for a poster
    int quality;
} Form;

static const Form INK_FORMS[FORMS] = {
    {"webp", NULL, SP_QUALITY_DEFAULT},
    {"png", NULL, SP_QUALITY_DEFAULT},
    {"webm", "av1", SP_QUALITY_DEFAULT},
    {"mp4", "h264", SP_QUALITY_DEFAULT},
};

static const Form FULL_COLOR_FORMS[FORMS] = {
    {"avif", NULL, SP_QUALITY_DEFAULT},
    {"jpg", NULL, SP_QUALITY_DEFAULT},
    {"webm", "av1", SP_QUALITY_DEFAULT},
    {"mp4", "h264", SP_QUALITY_DEFAULT},
};

static bool add_medium(GArray *media, const SpHero *hero, int place, Form form, GError **error)
{
    const SpVariant *variant = sp_hero_variant(hero, place);
    SpJob job = variant->job;
    job.has_duration = job.has_duration && form.codec;
    // H.264 goes unnamed, so that a size which some browsers could not play is refused.
    job.codec = g_strcmp0(form.codec, "h264") ? form.codec : NULL;
    if (!form.codec || job.quality == SP_QUALITY_DEFAULT)
        job.quality = form.quality;
    g_autofree char *name = g_strdup_printf(
        "%s%s%s-%gx.%s", form.codec ? "loop" : "poster", variant->is_dark ? "-dark" : "",
        variant->is_portrait ? "-portrait" : "", job.dpr, form.extension);
    g_autofree char *path = g_build_filename(hero->folder, name, NULL);
    if (!sp_outputs_add(media, &job, path, (SpNaming){0}, error))
        return false;
    sp_output_at(media, media->len - 1)->item = place;
    return true;
}

GArray *sp_media_plan(const SpHero *hero, GError **error)
{
    g_autoptr(GArray) media = sp_outputs_new();
    for (int place = 0; place < (int)hero->variants->len; place++) {
        SpPictureKind kind = sp_job_blank_picture(&sp_hero_variant(hero, place)->job).kind;
        const Form *forms = kind == SP_PICTURE_INKS ? INK_FORMS : FULL_COLOR_FORMS;
        for (int i = 0; i < FORMS; i++)
            if (!add_medium(media, hero, place, forms[i], error))
                return NULL;
    }
    return g_steal_pointer(&media);
}

// Two themes or cuts can ask for the same picture, and each still has its own file.
char *sp_media_fingerprint(const SpOutput *medium)
{
    g_autofree char *name = g_path_get_basename(medium->path);
    g_autofree char *text = g_strconcat(name, sp_stamp_of(medium, 0).request, NULL);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strndup(checksum, SP_REQUEST_DIGITS);
}

// Sets `entry` to the earlier bundle's, if making the file again would change nothing.
static bool find_current(SpStudio *studio, const SpOutput *medium, const SpFolder *folder,
                         json_t **entry, GError **error)
{
    g_autofree char *fingerprint = sp_media_fingerprint(medium);
    json_t *earlier = sp_folder_find(folder, "fingerprint", fingerprint);
    if (!earlier || !sp_folder_holds(folder, earlier))
        return true;
    SpTools tools;
    if (!sp_tools_find(studio, medium->format, &tools, error))
        return false;
    g_autofree char *path = sp_folder_path(folder, earlier);
    SpStamped found = sp_stamp_read(path, medium->format);
    if (found.is_intact && g_str_equal(found.stamp.tools.digits, tools.digits))
        *entry = earlier;
    return true;
}

static bool add_draft(GArray *drafts, const SpOutput *medium, double max_bytes, GError **error)
{
    SpJob job = medium->job;
    job.max_bytes = max_bytes;
    if (!sp_outputs_add(drafts, &job, medium->path, (SpNaming){0}, error))
        return false;
    sp_output_at(drafts, drafts->len - 1)->is_draft = true;
    return true;
}

// A budget is a ceiling here: a file that fits at its usual quality is not made larger.
static bool fit_budget(SpStudio *studio, const SpOutput *medium, SpOutput *made,
                       SpRunOptions options, GError **error)
{
    double budget = medium->job.max_bytes;
    if (budget == 0 || (double)made->bytes <= budget)
        return true;
    g_autoptr(GArray) retry = sp_outputs_new();
    if (!add_draft(retry, medium, budget, error) || !sp_run_make(studio, retry, options, error))
        return false;
    SpOutput fitted = *sp_output_at(retry, 0);
    *sp_output_at(retry, 0) = *made;
    *made = fitted;
    return true;
}

// What the content decides: the name, with its hash before the extension, the type and the size.
static json_t *describe_content(const SpOutput *made, GError **error)
{
    const char *draft = sp_file_draft_path(made->draft);
    g_autofree char *type = sp_format_media_type(made->format, draft, error);
    if (!type)
        return NULL;
    g_autofree char *checksum = sp_checksum_of_file(draft);
    g_autofree char *plain = g_path_get_basename(made->path);
    const char *extension = strrchr(plain, '.');
    g_autofree char *name = g_strdup_printf("%.*s.%.*s%s", (int)(extension - plain), plain,
                                            HASH_DIGITS, checksum, extension);
    return json_pack("{s:s, s:s, s:I, s:s}", "name", name, "type", type, "bytes",
                     (json_int_t)made->bytes, "sha256", checksum);
}

static void describe_purpose(json_t *entry, const SpOutput *medium, const SpVariant *variant)
{
    bool is_video = medium->shape == SP_SHAPE_ANIMATION;
    SpSize size = is_video ? sp_variant_video_size(variant) : sp_job_size_px(&variant->job);
    g_autofree char *fingerprint = sp_media_fingerprint(medium);
    json_object_update_new(
        entry, json_pack("{s:s, s:s, s:s, s:f, s:i, s:i, s:s}", "role",
                         is_video ? "video" : "poster", "theme", sp_variant_theme(variant), "cut",
                         sp_variant_cut(variant), "dpr", variant->job.dpr, "width", size.width,
                         "height", size.height, "fingerprint", fingerprint));
}

static bool stage(SpFolder *folder, const json_t *entry, SpOutput *made, GError **error)
{
    g_autofree char *path = sp_folder_path(folder, entry);
    if (sp_folder_holds(folder, entry))
        return true;
    if (!sp_folder_claim_name(folder, sp_json_string(entry, "name"), error))
        return false;
    sp_file_retarget(made->draft, path);
    sp_folder_stage(folder, g_steal_pointer(&made->draft));
    return true;
}

bool sp_media_make(SpStudio *studio, const SpHero *hero, GArray *media, SpFolder *folder,
                   SpRunOptions options, json_t *files, GError **error)
{
    g_autofree json_t **current = g_new0(json_t *, media->len);
    g_autoptr(GArray) drafts = sp_outputs_new();
    for (guint i = 0; i < media->len; i++) {
        const SpOutput *medium = sp_output_at(media, i);
        if ((!options.force && !find_current(studio, medium, folder, &current[i], error)) ||
            (!current[i] && !add_draft(drafts, medium, 0, error)))
            return false;
    }
    if (!sp_run_make(studio, drafts, options, error))
        return false;

    for (guint i = 0, next = 0; i < media->len; i++) {
        const SpOutput *medium = sp_output_at(media, i);
        g_autoptr(json_t) entry = json_copy(current[i]);
        if (!entry) {
            SpOutput *made = sp_output_at(drafts, next++);
            if (fit_budget(studio, medium, made, options, error))
                entry = describe_content(made, error);
            if (!entry || !stage(folder, entry, made, error))
                return false;
        }
        describe_purpose(entry, medium, sp_hero_variant(hero, medium->item));
        json_array_append(files, entry);
    }
    return true;
}
