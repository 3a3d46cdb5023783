// Any text is refused with a message, or gives complete shaders whose every line has an origin.
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "glsl/dialect.h"
#include "glsl/formula.h"
#include "glsl/value.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void assemble(const SpPass *pass)
{
    for (int attempt = 0;; attempt++) {
        g_auto(SpStages) stages = {0};
        if (!sp_dialect_assemble(pass, (SpTrimmings){.relays_uniforms = true}, attempt, &stages))
            return;
        guint lines = 0;
        for (const char *c = stages.fragment->text->str; *c; c++)
            lines += *c == '\n';
        g_assert_cmpuint(lines, ==, stages.fragment->origins->len);
    }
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
        assemble(shader->passes->pdata[0]);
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
