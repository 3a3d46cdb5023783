#include "run/fields.h"

#include "base/error.h"
#include "base/text.h"
#include "glsl/plan.h"
#include "job/names.h"

char *sp_fields_find_first(const SpRequest *request)
{
    const SpCardOptions *card = &request->job.card_options;
    const char *patterns[] = {card->title, card->subtitle, card->logo, card->font};
    char *field = NULL;
    for (size_t i = 0; !field && i < G_N_ELEMENTS(patterns); i++)
        field = patterns[i] ? sp_placeholders_find_field(patterns[i]) : NULL;
    for (guint i = 0; !field && i < request->outputs->len; i++)
        field = sp_placeholders_find_field(request->outputs->pdata[i]);
    return field;
}

GHashTable *sp_fields_list(const GArray *items)
{
    GHashTable *known = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char *const *name = sp_own_placeholders; *name; name++)
        g_hash_table_add(known, (char *)*name);
    for (guint i = 0; i < items->len; i++) {
        const char *name;
        json_t *value;
        json_object_foreach (g_array_index(items, SpPaletteItem, i).fields, name, value)
            g_hash_table_add(known, (char *)name);
    }
    return known;
}

// A field that only other items have is empty.
static char *text_value(const char *name, void *data, GError **error)
{
    const SpFilling *self = data;
    const SpJob *job = self->job;
    if (!g_hash_table_contains(self->known, name)) {
        sp_fail_unknown_in("placeholder", name, self->known, error);
        return NULL;
    }
    if (g_str_equal(name, "index"))
        return g_strdup_printf("%u", self->index + 1);
    if (g_str_equal(name, "seed"))
        return g_strdup_printf("%u", job->seed);
    if (g_str_equal(name, "size"))
        return g_strdup_printf("%dx%d", job->css_size.width, job->css_size.height);
    if (g_str_equal(name, "dpr"))
        return g_strdup_printf("%g", job->dpr);
    const char *field = sp_json_string(self->item->fields, name);
    return g_strdup(field ? field : g_str_equal(name, "name") ? self->item->name : "");
}

static char *name_value(const char *name, void *data, GError **error)
{
    const SpFilling *self = data;
    if (g_str_equal(name, "name"))
        return g_strdup(self->slug);
    g_autofree char *text = text_value(name, data, error);
    g_autofree char *part = text ? sp_name_part(text) : NULL;
    if (part && !*part)
        sp_fail_input(error, "%s: {%s} has no letters or digits here to name a file by",
                      self->item->place, name);
    return part && *part ? g_steal_pointer(&part) : NULL;
}

char *sp_fields_fill_name(const SpFilling *filling, const char *pattern, GError **error)
{
    return sp_placeholders_fill(pattern, name_value, (void *)filling, error);
}

bool sp_fields_fill_card(const SpFilling *filling, SpCardOptions *options, GStringChunk *texts,
                         GError **error)
{
    const char *title = options->title;
    char **patterns[] = {&options->title, &options->subtitle, &options->logo, &options->font};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        if (!*patterns[i])
            continue;
        g_autofree char *text =
            sp_placeholders_fill(*patterns[i], text_value, (void *)filling, error);
        if (!text)
            return false;
        *patterns[i] = g_string_chunk_insert_const(texts, text);
    }
    return !title || !*title || *options->title ||
           sp_fail_input(error, "%s: --title '%.80s' comes out empty here", filling->item->place,
                         title);
}
