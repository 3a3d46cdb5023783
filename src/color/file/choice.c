// Choosing among a file's items by name, and joining swatches into one palette.
#include <string.h>

#include "base/error.h"
#include "color/file/reader.h"

enum { MOST_NAMES_SHOWN = 8 };

static const SpPaletteItem *item_at(const GArray *items, guint index)
{
    return &g_array_index(items, SpPaletteItem, index);
}

// Advice on choosing, with the first names in `items`. A scale such as red-50, red-100 is "red".
static char *offer_names(const GArray *items, const char *path, bool by_scale)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, true);
    for (guint i = 0; i < items->len && names->len <= MOST_NAMES_SHOWN; i++) {
        g_autofree char *name = sp_name_key(item_at(items, i)->name);
        char *dash = strrchr(name, '-');
        if (by_scale && dash && g_ascii_isdigit(dash[1]))
            *dash = '\0';
        if (*name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_strdup(names->len < MOST_NAMES_SHOWN ? name : "..."));
    }
    if (by_scale && names->len == 1)
        return offer_names(items, path, false);
    if (names->len == 0)
        return g_strdup("they have no names to choose by, so edit the file");
    g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
    return g_strdup_printf("choose by name, as in '%s#%s', from: %s", path, (char *)names->pdata[0],
                           list);
}

bool sp_fail_several(const GArray *items, const char *path, GError **error)
{
    g_autofree char *advice = offer_names(items, path, false);
    return sp_fail_input(error, "%s gives %u palettes where one is needed; %s", path, items->len,
                         advice);
}

static void append_copy(GArray *items, const SpPaletteItem *item)
{
    SpPaletteItem copy = *item;
    copy.name = g_strdup(item->name);
    copy.place = g_strdup(item->place);
    copy.fault = g_strdup(item->fault);
    json_incref(copy.fields);
    g_array_append_val(items, copy);
}

static bool has_color(const GArray *items, guint from, const SpPaletteItem *item)
{
    // Only the first 1000 are compared, to bound the time. So many are an error in any case.
    for (guint i = from; i < MIN(items->len, from + 1000) && !item->fault; i++)
        if (!item_at(items, i)->fault &&
            memcmp(item_at(items, i)->palette.colors, item->palette.colors, sizeof(SpColor)) == 0)
            return true;
    return false;
}

enum { NO_MATCH = 5 };

// How well the name `own` matches `key`, which may have wildcards. From 0, the best: the whole
// name, its start, all but its first word, its end, its middle.
static int rank_match(const char *key, const char *own)
{
    static const char *const ends[][2] = {{"", ""}, {"", "-*"}, {"", ""}, {"*-", ""}, {"*-", "-*"}};
    // "primary" is nearer to "bs-primary", with its one word of prefix, than to "bs-text-primary".
    const char *dash = strchr(own, '-'), *unprefixed = dash ? dash + 1 : own;
    int rank = 0;
    for (; rank < NO_MATCH; rank++) {
        g_autofree char *pattern = g_strconcat(ends[rank][0], key, ends[rank][1], NULL);
        if (g_pattern_match_simple(pattern, rank == 2 ? unprefixed : own))
            break;
    }
    return rank;
}

// Adds the items that match `name` best. A theme's aliases repeat its colours, so a theme's colours
// are added once each.
static bool add_matches(const SpPaletteReader *reader, const char *name, GArray *chosen)
{
    g_autofree char *key = sp_name_key(name);
    guint before = chosen->len;
    int best = NO_MATCH - 1;
    for (guint i = 0; i < reader->items->len; i++) {
        const SpPaletteItem *item = item_at(reader->items, i);
        g_autofree char *own = sp_name_key(item->name);
        int rank = rank_match(key, own);
        if (rank < best)
            g_array_set_size(chosen, before);
        best = MIN(best, rank);
        if (rank == best && !(reader->content == SP_THEME && has_color(chosen, before, item)))
            append_copy(chosen, item);
    }
    return chosen->len > before;
}

static GArray *join_swatches(const GArray *swatches, const char *path, GError **error)
{
    if (swatches->len > SP_PALETTE_MAX) {
        g_autofree char *advice = offer_names(swatches, path, true);
        sp_fail_input(error, "%s gives %u colours, and a palette has at most %d; %s", path,
                      swatches->len, SP_PALETTE_MAX, advice);
        return NULL;
    }
    SpPaletteItem whole = {.name = "", .place = item_at(swatches, 0)->place};
    for (guint i = 0; i < swatches->len; i++) {
        const SpPaletteItem *swatch = item_at(swatches, i);
        if (swatch->fault) {
            sp_fail_input(error, "%s: %.80s: %s", swatch->place, swatch->name, swatch->fault);
            return NULL;
        }
        whole.palette.colors[whole.palette.count++] = swatch->palette.colors[0];
    }
    GArray *items = sp_palette_items_new();
    append_copy(items, &whole);
    return items;
}

GArray *sp_reader_choose(const SpPaletteReader *reader, GError **error)
{
    bool is_whole = *reader->choice == '\0';
    if (is_whole && reader->content == SP_PALETTES)
        return g_array_ref(reader->items);
    g_autoptr(GArray) chosen = sp_palette_items_new();
    g_auto(GStrv) names = g_strsplit(is_whole ? "*" : reader->choice, ",", -1);
    for (char **name = names; *name && chosen->len <= SP_MAX_PALETTE_ITEMS; name++) {
        if (!add_matches(reader, *name, chosen)) {
            g_autofree char *advice =
                offer_names(reader->items, reader->path, reader->content != SP_PALETTES);
            sp_fail_input(error, "%s has nothing named '%.80s'; %s", reader->path, *name, advice);
            return NULL;
        }
    }
    return reader->content == SP_PALETTES ? g_steal_pointer(&chosen)
                                          : join_swatches(chosen, reader->path, error);
}
