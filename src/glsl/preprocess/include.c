#include "glsl/preprocess/include.h"

#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/error.h"
#include "base/text.h"

typedef struct {
    SpCode *code;
    SpIncluder includer;
    GHashTable *open, *done; // of file identities
    bool adds_guards;
    int includes;
    size_t bytes;
    int conditions, brackets; // how deep the current line lies in each
} Expansion;

static bool expand(Expansion *expansion, SpGlslFile file, GError **error);

bool sp_glsl_check_size(const char *name, size_t bytes, GError **error)
{
    return bytes <= SP_MAX_GLSL_BYTES ||
           sp_fail_input(error, "%s: a shader and its includes are limited to %d MiB", name,
                         SP_MAX_GLSL_BYTES >> 20);
}

char *sp_path_within(const char *dir, const char *path)
{
    bool stands_alone = !dir || g_str_equal(dir, ".") || g_path_is_absolute(path);
    return stands_alone ? g_strdup(path) : g_build_filename(dir, path, NULL);
}

SpGlslFile sp_glsl_file_read(GStringChunk *strings, const char *path, GError **error)
{
    g_autofree char *text = sp_read_source(path, error);
    return (SpGlslFile){.name = g_string_chunk_insert(strings, path),
                        .text = text ? g_string_chunk_insert(strings, text) : NULL};
}

SpGlslFile sp_glsl_file_builtin(const char *name)
{
    g_autofree char *path = g_strconcat("shaders/", name, NULL);
    const SpAsset *asset = sp_asset_find(path);
    return asset ? (SpGlslFile){strchr(asset->path, '/') + 1, asset->text, true} : (SpGlslFile){0};
}

// A key that is the same for every path to one file.
static char *identify(SpGlslFile file)
{
    char *path = file.is_builtin ? NULL : realpath(file.name, NULL);
    return path ? path : g_strdup(file.name);
}

static char *find_on_disk(const Expansion *expansion, SpGlslFile from, const char *name)
{
    g_autofree char *beside = g_path_get_dirname(from.name);
    const GPtrArray *dirs = expansion->includer.dirs;
    guint dir_count = dirs ? dirs->len : 0;
    for (guint i = 0; i <= dir_count && !from.is_builtin; i++) {
        g_autofree char *path = sp_path_within(i == 0 ? beside : dirs->pdata[i - 1], name);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static SpGlslFile find_builtin(SpGlslFile from, const char *name)
{
    g_autofree char *beside = g_path_get_dirname(from.is_builtin ? from.name : "");
    g_autofree char *root = g_strconcat("/", beside, NULL);
    g_autofree char *relative = g_canonicalize_filename(name, root);
    g_autofree char *chunk = g_strdup_printf("webgl/three/%s.glsl", name);
    const char *candidates[] = {relative + 1, name, chunk};
    SpGlslFile file = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(candidates) && !file.text; i++)
        file = sp_glsl_file_builtin(candidates[i]);
    return file;
}

// If `line` starts with `word` after any spaces, what follows it; else NULL.
static const char *after(const char *line, const char *word)
{
    if (!line)
        return NULL;
    line += strspn(line, " \t");
    return g_str_has_prefix(line, word) ? line + strlen(word) : NULL;
}

static char *included_name(const char *argument)
{
    argument += strspn(argument, " \t");
    const char *end = NULL;
    if (*argument && strchr("\"'<", *argument))
        end = strchr(argument + 1, *argument == '<' ? '>' : *argument);
    return end ? g_strndup(argument + 1, (size_t)(end - argument - 1)) : NULL;
}

// A file with an include guard may be included again by one of its own includes.
static bool has_guard(SpGlslFile file)
{
    g_autofree char *code = sp_glsl_strip(file.text);
    return g_regex_match_simple(
        "\\A\\s*#\\s*(pragma\\s+once|ifndef\\s+(\\w+)\\s*#\\s*define\\s+\\2)", code, G_REGEX_RAW,
        0);
}

static bool report(Expansion *expansion, SpOrigin at, const char *what, GError **error)
{
    if (expansion->conditions == 0)
        return sp_fail_input(error, "%s:%d: %s", at.file.name, at.line, what);
    // Only the preprocessor knows whether this branch is taken.
    g_autofree char *line = g_strconcat("#error ", what, NULL);
    sp_code_add_line(expansion->code, line, at);
    return true;
}

// An earlier #include of this file may be under an #if or in common code. An include guard leaves
// it to the preprocessor to drop the second copy.
static void open_guard(SpCode *code, const char *identity)
{
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_MD5, identity, -1);
    sp_code_printf(code, "#ifndef SP_HAS_%s", key);
    sp_code_printf(code, "#define SP_HAS_%s", key);
}

static bool include(Expansion *expansion, SpOrigin at, const char *argument, GError **error)
{
    const char *from = at.file.name;
    g_autofree char *name = included_name(argument);
    if (!name)
        return report(expansion, at, "#include takes \"FILE\" or <FILE>", error);
    if (++expansion->includes > SP_MAX_INCLUDES)
        return sp_fail_input(error, "%s:%d: a shader is limited to %d includes", from, at.line,
                             SP_MAX_INCLUDES);
    if (g_hash_table_size(expansion->open) > SP_MAX_INCLUDE_DEPTH)
        return sp_fail_input(error, "%s:%d: includes are nested past the limit of %d", from,
                             at.line, SP_MAX_INCLUDE_DEPTH);

    g_autofree char *path = find_on_disk(expansion, at.file, name);
    g_autofree char *real_path = path ? realpath(path, NULL) : NULL;
    bool is_once = expansion->brackets <= 0;
    if (is_once && real_path && g_hash_table_contains(expansion->done, real_path))
        return true;
    SpGlslFile file = path ? sp_glsl_file_read(expansion->includer.strings, path, error)
                           : find_builtin(at.file, name);
    if (!file.text) {
        g_autofree char *what = g_strdup_printf(
            "cannot find the include %.200s; give the folder that holds it with -I", name);
        return !path && report(expansion, at, what, error);
    }

    g_autofree char *identity = identify(file);
    if (!sp_glsl_check_size(file.name, expansion->bytes += strlen(file.text), error))
        return false;
    if (g_hash_table_contains(expansion->open, identity))
        return has_guard(file) ||
               sp_fail_input(error, "%s:%d: including %s here makes a cycle", from, at.line, name);
    if (is_once && g_hash_table_contains(expansion->done, identity))
        return true;
    bool is_guarded = is_once && expansion->adds_guards;
    if (is_guarded)
        open_guard(expansion->code, identity);
    if (!expand(expansion, file, error))
        return false;
    if (is_guarded)
        sp_code_printf(expansion->code, "#endif");
    if (expansion->conditions == 0)
        g_hash_table_add(expansion->done, g_steal_pointer(&identity));
    return true;
}

static bool expand_line(Expansion *expansion, const char *line, SpOrigin at, GError **error)
{
    const char *directive = after(line, "#"), *pragma = after(directive, "pragma");
    const char *argument = after(pragma ? pragma : directive, "include");
    if (argument)
        return include(expansion, at, argument, error);
    expansion->conditions += !!after(directive, "if") - !!after(directive, "endif");
    for (const char *c = line; *c && !directive; c++)
        expansion->brackets += (*c == '{' || *c == '(') - (*c == '}' || *c == ')');
    // #line would make the compiler's line numbers useless.
    if (line[strspn(line, " \t")] && !after(directive, "line") && !after(pragma, "once"))
        sp_code_add_line(expansion->code, line, at);
    return true;
}

static bool expand(Expansion *expansion, SpGlslFile file, GError **error)
{
    g_autofree char *text = sp_glsl_strip(file.text);
    char *identity = identify(file), *rest = text;
    g_hash_table_add(expansion->open, identity);
    if (expansion->includer.checksum)
        g_checksum_update(expansion->includer.checksum, (guchar *)file.text,
                          (gssize)strlen(file.text) + 1);
    for (SpOrigin at = {file, 1}; rest; at.line++)
        if (!expand_line(expansion, g_strchomp(strsep(&rest, "\n")), at, error))
            return false;
    g_hash_table_remove(expansion->open, identity);
    return true;
}

bool sp_code_include(SpCode *code, SpGlslFile file, SpIncluder includer, GError **error)
{
    g_autoptr(GHashTable) open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Expansion expansion = {code, includer,         open,
                           done, !file.is_builtin, .bytes = strlen(file.text)};
    return sp_glsl_check_size(file.name, expansion.bytes, error) && expand(&expansion, file, error);
}

bool sp_glsl_names_files(const char *text)
{
    // Reading a file makes every line end a line feed.
    g_autoptr(GString) lines = g_string_new(text);
    g_string_replace(lines, "\r\n", "\n", 0);
    g_autofree char *code = sp_glsl_strip(g_strdelimit(lines->str, "\r", '\n'));
    return g_regex_match_simple("#\\s*(pragma\\s*)?include", code, G_REGEX_RAW, 0);
}

void sp_code_add_webgl(SpCode *code, const char *name)
{
    g_autofree char *path = g_strdup_printf("webgl/%s.glsl", name);
    SpGlslFile file = sp_glsl_file_builtin(path);
    g_assert(file.text);
    sp_code_include(code, file, (SpIncluder){0}, NULL);
}
