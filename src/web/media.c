#include "web/media.h"

#include <string.h>

#include "run/stamp.h"

enum { FORMS = 4, HASH_DIGITS = 10 };

typedef struct {
    const char *extension;
    const char *codec; // NULL for a poster
} Form;

static const Form INK_FORMS[FORMS] = {
    {"webp", NULL},
    {"png", NULL},
    {"webm", "av1"},
    {"mp4", "h264"},
};

static const Form FULL_COLOR_FORMS[FORMS] = {
    {"avif", NULL},
    {"jpg", NULL},
    {"webm", "av1"},
    {"mp4", "h264"},
};

static bool add_medium(GArray *media, const SpHero *hero, int place, Form form, GError **error)
{
    const SpVariant *variant = sp_hero_variant(hero, place);
    SpJob job = variant->job;
    job.has_duration = job.has_duration && form.codec;
    // H.264 goes unnamed, so that a size which some browsers could not play is refused.
    job.codec = g_strcmp0(form.codec, "h264") ? form.codec : NULL;
    if (!form.codec)
        job.quality = SP_QUALITY_DEFAULT;
    // A budget is only a ceiling here: a file that fits at its usual quality is not made larger.
    if (job.max_bytes > 0 && job.quality == SP_QUALITY_DEFAULT)
        job.quality = SP_QUALITY_USUAL;
    g_autofree char *name = g_strdup_printf(
        "%s%s%s-%gx.%s", form.codec ? "loop" : "poster", variant->is_dark ? "-dark" : "",
        variant->is_portrait ? "-portrait" : "", job.dpr, form.extension);
    g_autofree char *path = g_build_filename(hero->folder, name, NULL);
    if (!sp_outputs_add(media, &job, path, (SpNaming){0}, error))
        return false;
    SpOutput *medium = sp_output_at(media, media->len - 1);
    medium->item = place;
    medium->is_measured = variant->above_dpr == 0 && !g_strcmp0(form.codec, "h264");
    return true;
}

GArray *sp_media_plan(const SpHero *hero, GError **error)
{
    g_autoptr(GArray) media = sp_outputs_new();
    for (int place = 0; place < (int)hero->variants->len; place++) {
        SpPictureKind kind = sp_finish_blank(&sp_hero_variant(hero, place)->job.finish).kind;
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

typedef struct {
    const SpHero *hero;
    const GArray *media;
    SpFolder *folder;
    SpAudit *audit;
} Making;

static json_t *earlier_entry(const Making *self, guint index)
{
    g_autofree char *fingerprint = sp_media_fingerprint(sp_output_at(self->media, index));
    return sp_folder_find(self->folder, "fingerprint", fingerprint);
}

static char *find_earlier(void *data, guint index)
{
    const Making *self = data;
    const json_t *entry = earlier_entry(self, index);
    return entry && sp_folder_holds(self->folder, entry) ? sp_folder_path(self->folder, entry)
                                                         : NULL;
}

static SpSink *open_meter(void *data, guint index, const SpLoop *loop)
{
    const Making *self = data;
    const SpVariant *variant = sp_hero_variant(self->hero, sp_output_at(self->media, index)->item);
    return sp_audit_open(self->audit, self->hero, variant, loop);
}

// What the content decides: the name, with its hash before the extension, the type and the size.
static json_t *describe_content(const SpOutput *medium, const SpResult *made, GError **error)
{
    const char *draft = sp_file_draft_path(made->draft);
    g_autofree char *type = sp_format_media_type(medium->format, draft, error);
    if (!type)
        return NULL;
    g_autofree char *checksum = sp_checksum_of_file(draft);
    g_autofree char *plain = g_path_get_basename(medium->path);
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

static bool stage(SpFolder *folder, const json_t *entry, SpResult *made, GError **error)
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

bool sp_media_make(SpRenderer *renderer, const SpHero *hero, const GArray *media, SpFolder *folder,
                   SpAudit *audit, SpRunOptions options, json_t *files, GError **error)
{
    Making self = {hero, media, folder, audit};
    options.drafting = &(SpDrafting){find_earlier, open_meter, &self};
    g_autoptr(GArray) results = sp_run_make(renderer, media, options, error);
    for (guint i = 0; results && i < media->len; i++) {
        const SpOutput *medium = sp_output_at(media, i);
        SpResult *result = sp_result_at(results, i);
        g_autoptr(json_t) entry = result->draft ? describe_content(medium, result, error)
                                                : json_copy(earlier_entry(&self, i));
        if (!entry || !stage(folder, entry, result, error))
            return false;
        describe_purpose(entry, medium, sp_hero_variant(hero, medium->item));
        json_array_append(files, entry);
    }
    return results != NULL;
}
