// Any shader, export or ISF file is refused with a message, or gives code whose every line has an
// origin.
#include "glsl/webgl/diagnostic.h"
#include "glsl/webgl/dialect.h"
#include "memory_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void assemble(const SpPass *pass, size_t choice, const char *log)
{
    SpBuildOptions options = {.defines_undefined = choice % 5 > 0, .relays_uniforms = true};
    const SpVariant *variant = sp_dialect_variant(pass, (int)(choice % 4));
    g_auto(SpStages) stages =
        sp_dialect_assemble(pass, variant ? variant : sp_dialect_variant(pass, 0), options);
    guint lines = 0;
    for (const char *c = stages.fragment->text->str; *c; c++)
        lines += *c == '\n';
    g_assert_cmpuint(lines, ==, stages.fragment->origins->len);
    g_autoptr(SpCode) prefix = sp_code_prefix(stages.fragment, choice * 8);
    g_auto(SpDiagnostic) diagnostic = sp_diagnostic_from_log(prefix, log, "name");
    g_assert_nonnull(diagnostic.message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    // Paths that leave the folder are skipped, to keep the fuzzer away from the machine's files.
    if (g_regex_match_simple("include.*(/|\\\\|\\.\\.)|\"PATH\"", text, G_REGEX_RAW, 0))
        return 0;
    g_autoptr(GError) error = NULL;
    g_autoptr(SpShader) shader =
        sp_shader_load(&(SpShaderRequest){.path = memory_file(text)}, &error);
    g_assert_true(!shader != !error);
    g_autofree char *log = g_strdup_printf("0:%zu(1): error: what\n%s", size % 300, text);
    if (shader)
        assemble(shader->passes->pdata[0], size, log);
    return 0;
}
