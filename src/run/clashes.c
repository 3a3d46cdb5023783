#include "run/clashes.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "run/stamp.h"

// A frame that a name could stand for.
typedef struct {
    SpOutput *sequence;
    int index;
} Match;

// `path` with the characters from `start` to `end` replaced by a mark that no name holds.
static char *key_around(const char *path, size_t start, size_t end)
{
    g_autofree char *marked =
        g_strdup_printf("%.*s%s%s", (int)start, path, start < end ? "\1" : "", path + end);
    return g_canonicalize_filename(marked, NULL);
}

static char *key_of(const SpOutput *output)
{
    if (output->is_stream && sp_file_is_standard_output(output->path))
        return g_strdup("-");
    return key_around(output->path, output->name.start, output->name.end);
}

// Each output under its key; the first of those that share one.
static GHashTable *index_outputs(const GArray *outputs)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = outputs->len; i-- > 0;)
        g_hash_table_insert(index, key_of(sp_output_at(outputs, i)), sp_output_at(outputs, i));
    return index;
}

// Any run of digits in a name may be a frame's number.
static GArray *find_matches(GHashTable *index, const char *path)
{
    GArray *matches = g_array_new(false, false, sizeof(Match));
    g_autofree char *base_name = g_path_get_basename(path);
    for (size_t start = strlen(path) - strlen(base_name); path[start]; start++) {
        for (size_t end = start; g_ascii_isdigit(path[end]); end++) {
            g_autofree char *key = key_around(path, start, end + 1);
            SpOutput *found = g_hash_table_lookup(index, key);
            Match match = {found, found ? sp_sequence_name_match(&found->name, base_name) : -1};
            if (match.index >= 0)
                g_array_append_val(matches, match);
        }
    }
    return matches;
}

// Another output that writes this one's first file.
static const SpOutput *find_clash(GHashTable *index, const SpOutput *output)
{
    g_autofree char *key = key_of(output), *first = sp_sequence_name_at(&output->name, 0);
    const SpOutput *other = g_hash_table_lookup(index, key);
    g_autoptr(GArray) matches = find_matches(index, first);
    for (guint i = 0; other == output && i < matches->len; i++) {
        Match match = g_array_index(matches, Match, i);
        int frames = sp_output_frames(match.sequence, NULL);
        if (frames == 0 || match.index < frames)
            other = match.sequence;
    }
    return other == output ? NULL : other;
}

bool sp_outputs_check_names(const GArray *outputs, guint clash[2], GError **error)
{
    g_autoptr(GHashTable) index = index_outputs(outputs);
    for (guint i = 0; i < outputs->len; i++) {
        const SpOutput *output = sp_output_at(outputs, i), *other = find_clash(index, output);
        if (other) {
            clash[0] = other - sp_output_at(outputs, 0);
            clash[1] = i;
            return sp_fail_input(error, "%s would be written twice", output->path);
        }
    }
    return true;
}

static void leftover_clear(void *leftover)
{
    g_free(((SpLeftover *)leftover)->path);
}

static void add_if_left_over(GHashTable *index, const GArray *outputs, const GArray *results,
                             const char *path, GArray *leftovers)
{
    g_autoptr(GArray) matches = find_matches(index, path);
    for (guint i = 0; i < matches->len; i++) {
        Match match = g_array_index(matches, Match, i);
        SpOutput *sequence = match.sequence;
        SpResult *result = sp_result_at(results, sequence - sp_output_at(outputs, 0));
        if (match.index < sp_output_frames(sequence, &result->loop))
            continue;
        SpStamped found = sp_stamp_read(path, sequence->format);
        if (sp_stamp_is_frame(&found.stamp, match.index) && sp_may_remove(path, found.origin)) {
            SpLeftover leftover = {result, sp_sequence_name_at(&sequence->name, match.index)};
            g_array_append_val(leftovers, leftover);
        }
    }
}

GArray *sp_outputs_find_leftovers(const GArray *outputs, const GArray *results)
{
    GArray *leftovers = g_array_new(false, false, sizeof(SpLeftover));
    g_array_set_clear_func(leftovers, leftover_clear);
    g_autoptr(GHashTable) index = index_outputs(outputs);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < outputs->len; i++) {
        const SpOutput *output = sp_output_at(outputs, i);
        g_autofree char *folder = g_path_get_dirname(output->path);
        if (output->name.end == 0 || !g_hash_table_add(listed, g_strdup(folder)))
            continue;
        g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
        for (const char *name; dir && (name = g_dir_read_name(dir));) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            add_if_left_over(index, outputs, results, path, leftovers);
        }
    }
    return leftovers;
}
