#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static GArray *files_read; // of struct stat

GBytes *sp_read_bytes(const char *path, size_t limit_bytes, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "rbe");
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0) {
        sp_fail_input(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    if (!files_read)
        files_read = g_array_new(false, false, sizeof status);
    g_array_append_val(files_read, status);

    g_autoptr(GByteArray) bytes = g_byte_array_new();
    guint8 block[1 << 16];
    size_t size = (size_t)status.st_size;
    for (size_t got; size <= limit_bytes && (got = fread(block, 1, sizeof block, file)) > 0;)
        size = g_byte_array_append(bytes, block, got)->len;
    if (ferror(file)) {
        sp_fail_input(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    if (size > limit_bytes) {
        sp_fail_input(error, "%s is over the limit of %zu MiB", path, limit_bytes >> 20);
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

bool sp_was_read(const char *path)
{
    struct stat status;
    if (!files_read || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    for (guint i = 0; i < files_read->len; i++) {
        const struct stat *input = &g_array_index(files_read, struct stat, i);
        if (input->st_dev == status.st_dev && input->st_ino == status.st_ino)
            return true;
    }
    return false;
}

static char *read_text(const char *path, bool allows_latin1, GError **error)
{
    g_autoptr(GBytes) bytes = sp_read_bytes(path, SP_MAX_TEXT_BYTES, error);
    if (!bytes)
        return NULL;
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size), *invalid;
    g_autoptr(GString) text = g_string_sized_new(size);
    for (size_t i = size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < size; i++) {
        bool is_valid = g_utf8_validate_len(data + i, size - i, &invalid);
        for (; data + i < invalid; i++)
            if (data[i] != '\n' || i == 0 || data[i - 1] != '\r')
                g_string_append_c(text, data[i] == '\r' ? '\n' : data[i]);
        if (is_valid)
            break;
        // A zero byte is never taken as Latin-1: it shows that the file is binary or UTF-16.
        if (!allows_latin1 || *invalid == '\0') {
            sp_fail_input(error, "%s:%d: this is not UTF-8 text; save the file as UTF-8", path,
                          1 + sp_count_lines(data, i));
            return NULL;
        }
        g_string_append_unichar(text, (guchar)*invalid);
    }
    return g_string_free(g_steal_pointer(&text), false);
}

char *sp_read_text(const char *path, GError **error)
{
    return read_text(path, false, error);
}

char *sp_read_source(const char *path, GError **error)
{
    return read_text(path, true, error);
}

int sp_count_lines(const char *text, size_t length)
{
    int count = 0;
    for (size_t i = 0; i < length; i++)
        count += text[i] == '\n';
    return count;
}

bool sp_check_count(const char *name, size_t count, size_t limit, const char *noun, GError **error)
{
    return count <= limit || sp_fail_input(error, "%s is past the limit of %zu %s; split the file",
                                           name, limit, noun);
}

static bool is_nested_within(json_t *json, int depth)
{
    const char *key;
    size_t index;
    json_t *child;
    json_array_foreach (json, index, child)
        if (depth == 0 || !is_nested_within(child, depth - 1))
            return false;
    json_object_foreach (json, key, child)
        if (depth == 0 || !is_nested_within(child, depth - 1))
            return false;
    return true;
}

static const char *hint_for(const char *fault)
{
    if (g_str_has_suffix(fault, "near '/'"))
        return "; JSON allows no comments";
    if (strstr(fault, "string or '}' expected near '}'") || strstr(fault, "token near ']'"))
        return "; JSON allows no comma after the last item";
    return "";
}

json_t *sp_parse_json(const char *text, const char *name, GError **error)
{
    // A parsed value takes up to a hundred times the memory of its text.
    size_t values = 0;
    for (const char *c = text; *c; c++)
        values += *c == ',' || *c == '[' || *c == '{';
    if (!sp_check_count(name, values, SP_MAX_FILE_VALUES, "values", error))
        return NULL;
    json_error_t fault;
    g_autoptr(json_t) json = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (!json) {
        sp_fail_input(error, "%s:%d: invalid JSON: %s%s", name, MAX(fault.line, 1), fault.text,
                      hint_for(fault.text));
        return NULL;
    }
    if (!is_nested_within(json, SP_MAX_JSON_DEPTH)) {
        sp_fail_input(error, "%s: JSON is nested past the limit of %d", name, SP_MAX_JSON_DEPTH);
        return NULL;
    }
    return g_steal_pointer(&json);
}

json_t *sp_json_from_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *sp_json_from_texts(const GPtrArray *texts)
{
    json_t *list = json_array();
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(list, sp_json_from_text(texts->pdata[i]));
    return list;
}

bool sp_json_append_typed(GString *text, const json_t *value)
{
    if (json_is_string(value))
        g_string_append(text, json_string_value(value));
    else if (json_is_number(value))
        g_string_append_printf(text, "%.15g", json_number_value(value));
    else if (json_is_boolean(value))
        g_string_append(text, json_is_true(value) ? "true" : "false");
    else if (!json_is_array(value))
        return false;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!sp_json_append_typed(g_string_append(text, i > 0 ? "," : ""),
                                  json_array_get(value, i)))
            return false;
    return true;
}

bool sp_parse_number(const char *text, double min, double max, double *number, GError **error)
{
    char *end;
    double value = g_ascii_strtod(text, &end);
    if (end == text || end[strspn(end, " \t")] != '\0' || !isfinite(value))
        return sp_fail_input(error, "'%.80s' is not a number", text);
    if (value < min || value > max)
        return sp_fail_input(error, "%.80s is outside the range %.10g to %.10g", text, min, max);
    *number = value + 0.0; // -0 becomes 0
    return true;
}

bool sp_parse_whole(const char *text, double min, double max, double *number, GError **error)
{
    if (!sp_parse_number(text, min, max, number, error))
        return false;
    return *number == floor(*number) || sp_fail_input(error, "%.80s is not a whole number", text);
}

bool sp_parse_choice(const char *text, const char *noun, const char *const *names, int *place,
                     GError **error)
{
    for (*place = 0; names[*place]; ++*place)
        if (g_ascii_strcasecmp(text, names[*place]) == 0)
            return true;
    return sp_fail_unknown(error, noun, text, names);
}
