// Any text is refused with a message, or gives edited code whose every line has an origin.
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "glsl/formula.h"
#include "glsl/plan.h"
#include "glsl/preprocess.h"
#include "glsl/rewrite.h"
#include "glsl/value.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void edit(const SpPass *pass)
{
    g_autoptr(SpCode) expanded = sp_preprocess(pass->code, 300);
    g_autoptr(SpCode) edited = sp_code_new();
    g_autoptr(GPtrArray) relayed = g_ptr_array_new_with_free_func(g_free);
    sp_rewrite(expanded, (SpRewrite){true, NULL, true, relayed}, edited);
    guint lines = 0;
    for (const char *c = edited->text->str; *c; c++)
        lines += *c == '\n';
    g_assert_cmpuint(lines, ==, edited->origins->len);
}

static void load(const char *text)
{
    int file = memfd_create("shader", 0);
    g_assert_cmpint(write(file, text, strlen(text)), ==, strlen(text));
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    g_autoptr(GError) error = NULL;
    g_autoptr(SpShader) shader = sp_shader_load(&(SpShaderRequest){.path = path}, &error);
    close(file);
    g_assert_true(!shader != !error);
    if (shader)
        edit(shader->passes->pdata[0]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    // Paths that leave the folder are skipped, to keep the fuzzer away from the machine's files.
    if (!g_regex_match_simple("include.*(/|\\\\|\\.\\.)|\"PATH\"", text, G_REGEX_RAW, 0))
        load(text);

    bool has_colors;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) numbers =
        sp_value_parse(text, (SpValueType){SP_SCALAR_FLOAT, 3, true}, &has_colors, &error);
    g_assert_true(!numbers != !error);
    sp_formula_evaluate(text, NULL, &(double){0});
    return 0;
}
