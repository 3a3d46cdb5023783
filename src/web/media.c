#include "web/media.h"

#include <string.h>

#include "encode/video.h"
#include "run/stamp.h"
#include "web/grain.h"
#include "web/sharing.h"

enum { HASH_DIGITS = 10 };

// The tile is the same for every request.
static const char GRAIN_FINGERPRINT[] = "grain";

typedef struct {
    const char *stem, *extension, *codec;
} Form;

// Safari plays AV1 only in MP4. H.264 goes unnamed, so that a size which some browsers could not
// play is refused.
static const Form INK_POSTERS[] = {{"poster", "webp", NULL}, {"poster", "png", NULL}, {0}};
static const Form POSTERS[] = {{"poster", "avif", NULL}, {"poster", "jpg", NULL}, {0}};
static const Form STREAMS[] = {{"loop", "cells", NULL}, {0}};
static const Form VIDEOS[] = {{"loop", "mp4", "av1"}, {"loop", "mp4", NULL}, {0}};
static const Form H264[] = {{"loop", "mp4", NULL}, {0}};

static const Form *loop_forms(const SpVariant *variant)
{
    if (sp_variant_is_streamed(variant))
        return STREAMS;
    // AV1 takes more bytes for specks than H.264 does, so it would be left out in any case.
    return sp_look_has_specks(variant->job.look) || sp_variant_is_still(variant) ? H264 : VIDEOS;
}

static bool add_medium(GArray *media, const SpHero *hero, int place, const Form *form,
                       GError **error)
{
    const SpVariant *variant = sp_hero_variant(hero, place);
    bool is_loop = g_str_equal(form->stem, "loop");
    SpJob job = variant->job;
    job.has_duration = job.has_duration && is_loop;
    if (is_loop && sp_variant_is_still(variant)) { // one frame is measured, and then left out
        job.has_duration = true;
        job.duration_s = 1 / sp_rate_value(job.fps);
        job.fade_s = 0;
    }
    job.cell_pixels = sp_variant_is_streamed(variant);
    job.codec = form->codec;
    if (!is_loop)
        job.quality = SP_QUALITY_DEFAULT;
    // A budget is only a ceiling here: a file that fits at its usual quality is not made larger.
    if (job.max_bytes > 0 && job.quality == SP_QUALITY_DEFAULT)
        job.quality = SP_QUALITY_USUAL;
    g_autofree char *name =
        g_strdup_printf("%s%s%s-%gx.%s", form->stem, variant->is_dark ? "-dark" : "",
                        variant->is_portrait ? "-portrait" : "", job.dpr, form->extension);
    g_autofree char *path = g_build_filename(hero->folder, name, NULL);
    if (!sp_outputs_add(media, &job, path, (SpNaming){0}, error))
        return false;
    SpOutput *medium = sp_output_at(media, media->len - 1);
    medium->item = place;
    medium->is_measured = variant->above_dpr == 0 && is_loop && !form->codec;
    return true;
}

GArray *sp_media_plan(const SpHero *hero, GError **error)
{
    g_autoptr(GArray) media = sp_outputs_new();
    for (int place = 0; place < (int)hero->variants->len; place++) {
        const SpVariant *variant = sp_hero_variant(hero, place);
        bool has_inks = sp_finish_blank(&variant->job.finish).kind == SP_PICTURE_INKS;
        const Form *lists[] = {has_inks ? INK_POSTERS : POSTERS, loop_forms(variant)};
        for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
            for (const Form *form = lists[i]; form->stem; form++)
                if (!add_medium(media, hero, place, form, error))
                    return NULL;
    }
    return g_steal_pointer(&media);
}

// Of a medium's request and its place in the bundle, since two themes can ask for the same picture.
static char *fingerprint_of(const SpOutput *medium)
{
    g_autofree char *name = g_path_get_basename(medium->path);
    g_autofree char *text = g_strconcat(name, sp_stamp_of(medium, 0).request, NULL);
    return sp_short_checksum(text);
}

bool sp_media_include(const GArray *media, const json_t *entry)
{
    const char *own = sp_json_string(entry, "fingerprint");
    for (guint i = 0; i < media->len; i++) {
        const SpOutput *medium = sp_output_at(media, i);
        g_autofree char *wanted = fingerprint_of(medium);
        if (g_str_equal(own, wanted) ||
            (g_str_equal(own, GRAIN_FINGERPRINT) && sp_grain_opacity(&medium->job) > 0))
            return true;
    }
    return false;
}

typedef struct {
    const SpHero *hero;
    const GArray *media;
    SpFolder *folder;
    SpAudit *audit;
    SpMedia *made;
} Making;

static json_t *earlier_entry(const Making *self, guint index)
{
    g_autofree char *fingerprint = fingerprint_of(sp_output_at(self->media, index));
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

// What the content decides: the name, with its hash before the extension, and the size.
static json_t *describe_draft(const SpFile *draft, const char *plain_name, const char *type,
                              size_t bytes)
{
    g_autofree char *checksum = sp_checksum_of_file(sp_file_draft_path(draft));
    const char *extension = strrchr(plain_name, '.');
    g_autofree char *name = g_strdup_printf("%.*s.%.*s%s", (int)(extension - plain_name),
                                            plain_name, HASH_DIGITS, checksum, extension);
    return json_pack("{s:s, s:s, s:I, s:s}", "name", name, "type", type, "bytes", (json_int_t)bytes,
                     "sha256", checksum);
}

static json_t *describe(const Making *self, guint index, const SpResult *result, GError **error)
{
    if (!result->draft)
        return json_copy(earlier_entry(self, index));
    const SpOutput *medium = sp_output_at(self->media, index);
    const SpVariant *variant = sp_hero_variant(self->hero, medium->item);
    g_autofree char *type =
        sp_format_media_type(medium->format, sp_file_draft_path(result->draft), error);
    if (!type)
        return NULL;
    bool is_loop = medium->shape == SP_SHAPE_ANIMATION;
    bool is_stream = is_loop && sp_variant_is_streamed(variant);
    // Equal streams get one name. Every server knows ".bin", and some would unpack ".gz".
    g_autofree char *name = is_stream ? g_strdup("loop.bin") : g_path_get_basename(medium->path);
    SpSize size = medium->job.finish.blank.size_px;
    if (medium->format->trims_odd_sizes)
        size = sp_video_size(size);
    const char *role = is_stream ? "stream" : is_loop ? "video" : "poster";
    g_autofree char *fingerprint = fingerprint_of(medium);
    json_t *entry = describe_draft(result->draft, name, type, result->bytes);
    json_object_update_new(entry,
                           json_pack("{s:s, s:s, s:s, s:f, s:i, s:i, s:s}", "role", role, "theme",
                                     sp_variant_theme(variant), "cut", sp_variant_cut(variant),
                                     "dpr", variant->job.dpr, "width", size.width, "height",
                                     size.height, "fingerprint", fingerprint));
    return entry;
}

// Lists a file, and takes its draft unless the folder has it already.
static bool stage(const Making *self, json_t *entry, SpFile **draft, GError **error)
{
    const char *name = sp_json_string(entry, "name");
    if (sp_entries_find(self->made->files, "name", name))
        return true;
    json_array_append(self->made->files, entry);
    g_autofree char *path = sp_folder_path(self->folder, entry);
    bool is_there = sp_folder_holds(self->folder, entry);
    if (!g_strcmp0(sp_json_string(entry, "role"), "stream"))
        json_object_set_new(self->made->streams, name,
                            json_string_nocheck(is_there ? path : sp_file_draft_path(*draft)));
    if (is_there)
        return true;
    if (!sp_folder_claim_name(self->folder, name, error))
        return false;
    sp_file_retarget(*draft, path);
    sp_folder_stage(self->folder, g_steal_pointer(draft));
    return true;
}

static bool make_grain(const Making *self, GError **error)
{
    g_autoptr(GBytes) png = sp_grain_tile(error);
    if (!png)
        return false;
    size_t bytes = g_bytes_get_size(png);
    g_autofree char *path = g_build_filename(self->hero->folder, "grain.png", NULL);
    g_autoptr(SpFile) draft = sp_file_draft(path, g_bytes_get_data(png, NULL), bytes, error);
    if (!draft)
        return false;
    json_t *entry = self->made->grain = describe_draft(draft, "grain.png", "image/png", bytes);
    json_object_update_new(entry, json_pack("{s:s, s:i, s:i, s:s}", "role", "grain", "width",
                                            SP_GRAIN_TILE_PX, "height", SP_GRAIN_TILE_PX,
                                            "fingerprint", GRAIN_FINGERPRINT));
    return stage(self, entry, &draft, error);
}

static bool is_needless(const Making *self, const GArray *results, guint index)
{
    const SpOutput *medium = sp_output_at(self->media, index);
    if (sp_variant_is_still(sp_hero_variant(self->hero, medium->item)))
        return medium->shape == SP_SHAPE_ANIMATION;
    // AV1 plays on fewer devices than the H.264 that follows it, so it has to be the smaller.
    return medium->job.codec &&
           sp_result_at(results, index)->bytes >= sp_result_at(results, index + 1)->bytes;
}

bool sp_media_make(SpRenderer *renderer, const SpHero *hero, const GArray *media, SpFolder *folder,
                   SpAudit *audit, SpRunOptions options, SpMedia *made, GError **error)
{
    *made = (SpMedia){json_array(), json_array(), json_object(), NULL};
    for (guint place = 0; place < hero->variants->len; place++)
        json_array_append_new(made->by_variant, json_array());
    Making self = {hero, media, folder, audit, made};
    options.drafting = &(SpDrafting){find_earlier, open_meter, &self};
    g_autoptr(GArray) shared = sp_media_share(renderer, media, error);
    g_autoptr(GArray) results = shared ? sp_run_make(renderer, shared, options, error) : NULL;
    if (!results)
        return false;

    bool has_grain = false;
    for (guint i = 0; i < media->len; i++) {
        if (is_needless(&self, results, i))
            continue;
        const SpOutput *medium = sp_output_at(media, i);
        SpResult *result = sp_result_at(results, i);
        g_autoptr(json_t) entry = describe(&self, i, result, error);
        if (!entry || !stage(&self, entry, &result->draft, error))
            return false;
        json_array_append(json_array_get(made->by_variant, medium->item), entry);
        has_grain |= sp_grain_opacity(&medium->job) > 0;
    }
    return !has_grain || make_grain(&self, error);
}

void sp_media_clear(SpMedia *made)
{
    json_decref(made->files);
    json_decref(made->by_variant);
    json_decref(made->streams);
    json_decref(made->grain);
}
