#include "run/namesakes.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "run/stamp.h"

// A frame that a name could stand for.
typedef struct {
    SpOutput *sequence;
    int index;
} Reading;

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
static GArray *readings_of(GHashTable *index, const char *path)
{
    GArray *readings = g_array_new(false, false, sizeof(Reading));
    g_autofree char *base_name = g_path_get_basename(path);
    for (size_t start = strlen(path) - strlen(base_name); path[start]; start++) {
        for (size_t end = start; g_ascii_isdigit(path[end]); end++) {
            g_autofree char *key = key_around(path, start, end + 1);
            SpOutput *found = g_hash_table_lookup(index, key);
            Reading reading = {found, found ? sp_sequence_name_match(&found->name, base_name) : -1};
            if (reading.index >= 0)
                g_array_append_val(readings, reading);
        }
    }
    return readings;
}

// Another output that writes this one's first file.
static const SpOutput *find_rival(GHashTable *index, const SpOutput *output)
{
    g_autofree char *key = key_of(output), *first = sp_sequence_name_at(&output->name, 0);
    const SpOutput *rival = g_hash_table_lookup(index, key);
    g_autoptr(GArray) readings = readings_of(index, first);
    for (guint i = 0; rival == output && i < readings->len; i++) {
        Reading reading = g_array_index(readings, Reading, i);
        int frames = sp_output_frames(reading.sequence);
        if (frames == 0 || reading.index < frames)
            rival = reading.sequence;
    }
    return rival == output ? NULL : rival;
}

bool sp_outputs_check_names(const GArray *outputs, guint clash[2], GError **error)
{
    g_autoptr(GHashTable) index = index_outputs(outputs);
    for (guint i = 0; i < outputs->len; i++) {
        const SpOutput *output = sp_output_at(outputs, i), *rival = find_rival(index, output);
        if (rival) {
            clash[0] = rival - sp_output_at(outputs, 0);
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

static void consider(GHashTable *index, const char *path, GArray *leftovers)
{
    g_autoptr(GArray) readings = readings_of(index, path);
    for (guint i = 0; i < readings->len; i++) {
        Reading reading = g_array_index(readings, Reading, i);
        SpOutput *sequence = reading.sequence;
        if (reading.index < sp_output_frames(sequence))
            continue;
        SpStamped found = sp_stamp_read(path, sequence->format);
        if (sp_stamp_is_frame(&found.stamp, reading.index) && sp_may_remove(path, found.origin)) {
            SpLeftover leftover = {sequence, sp_sequence_name_at(&sequence->name, reading.index)};
            g_array_append_val(leftovers, leftover);
        }
    }
}

GArray *sp_outputs_find_leftovers(const GArray *outputs)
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
            consider(index, path, leftovers);
        }
    }
    return leftovers;
}
