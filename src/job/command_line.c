#include "job/command_line.h"

#include <string.h>

#include "job/options.h"

static void append_quoted(GString *line, char separator, const char *word)
{
    bool is_plain =
        *word && word[strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_.,/=%+:")] == '\0';
    g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(line, "%c%s", separator, quoted);
}

static void append_option(GString *line, const char *name, const char *value)
{
    g_string_append_printf(line, " --%s", name);
    // As a word of its own, such a value would be read as the next option.
    append_quoted(line, g_str_has_prefix(value, "--") ? '=' : ' ', value);
}

// Whether an option's value is written from the job, since each item may have its own.
static bool is_per_job(const SpRequest *request, const char *name)
{
    static const char *const always[] = {"seed",     "size", "dpr",  "title",
                                         "subtitle", "logo", "font", NULL};
    static const char *const with_palettes[] = {"colors", "palette", NULL};
    return g_strv_contains(always, name) ||
           (request->palettes && g_strv_contains(with_palettes, name));
}

static void append_setting(GString *line, const SpRequest *request, SpSetting setting)
{
    const SpOption *option = setting.option;
    if (option->affects == SP_AFFECTS_RUN || is_per_job(request, option->name))
        return;
    if (!setting.value)
        g_string_append_printf(line, " --%s", option->name);
    else if (option->value_name)
        append_option(line, option->name, setting.value);
    else
        g_string_append_printf(line, " --%s=%s", option->name, setting.value);
}

static void append_card(GString *line, const SpCardOptions *card)
{
    const char *names[] = {"title", "subtitle", "logo", "font"};
    const char *values[] = {card->title, card->subtitle, card->logo, card->font};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (values[i] && *values[i]) // a post may lack the field
            append_option(line, names[i], values[i]);
}

char *sp_command_line(const SpRequest *request, const SpJob *job, const char *path)
{
    GString *line = g_string_new("shaderpress render");
    append_quoted(line, ' ', request->look_name);
    for (int i = 0; is_per_job(request, "colors") && i < job->colors.count; i++)
        g_string_append_printf(line, "%s%s%s", i == 0 ? " --colors '" : ",",
                               sp_color_hex(job->colors.colors[i]).text,
                               i + 1 == job->colors.count ? "'" : "");
    g_string_append_printf(line, " --seed %u", job->seed);
    if (request->sizes->len > 0)
        g_string_append_printf(line, " --size %dx%d", job->css_size.width, job->css_size.height);
    if (request->dprs->len > 0)
        g_string_append_printf(line, " --dpr %.15g", job->dpr);
    for (guint i = 0; i < request->settings->len; i++)
        append_setting(line, request, g_array_index(request->settings, SpSetting, i));
    append_card(line, &job->card_options);
    g_string_append(line, " -o");
    append_quoted(line, ' ', path);
    return g_string_free(line, false);
}
