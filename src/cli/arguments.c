#include "cli/arguments.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "job/options.h"

static const SpCommand *find_command(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (const SpCommand *command = sp_commands; command->name; command++) {
        if (g_str_equal(command->name, name))
            return command;
        g_ptr_array_add(names, (char *)command->name);
    }
    sp_fail_unknown(error, "command", name, (const char *const *)names->pdata);
    return NULL;
}

// Splits "--name=value" or "-Xvalue". NULL if no option has that letter.
static char *split_option(const char *word, const char **value)
{
    if (word[1] == '-') {
        size_t length = strcspn(word, "=");
        *value = word[length] ? word + length + 1 : NULL;
        return g_strndup(word + 2, length - 2);
    }
    *value = word[2] ? word + 2 : NULL;
    for (const SpOption *option = sp_options; option->name; option++)
        if (option->letter == word[1])
            return g_strdup(option->name);
    return NULL;
}

// Moves `argv` past the option's value, if that is a word of its own.
static bool take_option(SpArguments *self, char ***argv, GError **error)
{
    const char *word = **argv;
    SpSetting setting;
    g_autofree char *name = split_option(word, &setting.value);
    if (!name)
        return sp_fail_input(error, "unknown option '%.80s'; a long option starts with two dashes",
                             word);
    setting.option = sp_option_find(name, self->command->place, "--", error);
    if (!setting.option)
        return false;
    const char *value_name = setting.option->value_name, *next = (*argv)[1];
    if (value_name && !setting.value && next && !g_str_has_prefix(next, "--"))
        setting.value = *++*argv;
    if (value_name && !setting.value && next)
        return sp_fail_input(error,
                             "%s needs a value, %s; quote one that starts with '#', and write one "
                             "that starts with two dashes as --%s=VALUE",
                             word, value_name, setting.option->name);
    if (value_name && (!setting.value || !*setting.value))
        return sp_fail_input(error, "%s needs a value, %s; quote one that starts with '#'", word,
                             value_name);
    g_array_append_val(self->settings, setting);
    return true;
}

static bool take_word(SpArguments *self, const char *word, GError **error)
{
    if (!self->command) {
        self->command = find_command(word, error);
        return self->command != NULL;
    }
    if (self->look || !(self->command->takes_look || self->command->operand))
        return sp_fail_input(error, "unexpected argument '%s'; usage: shaderpress %s %s", word,
                             self->command->name, self->command->usage);
    self->look = word;
    return true;
}

bool sp_arguments_parse(char **argv, SpArguments *arguments, GError **error)
{
    arguments->settings = g_array_new(false, false, sizeof(SpSetting));
    bool has_options = true;
    for (; *argv; argv++) {
        const char *word = *argv;
        bool is_option = has_options && word[0] == '-' && word[1];
        if (is_option && g_str_equal(word, "--"))
            has_options = false;
        else if (is_option ? g_str_equal(word, "--help") || g_str_equal(word, "-h")
                           : !arguments->command && g_str_equal(word, "help"))
            arguments->wants_help = true;
        else if (is_option && g_str_equal(word, "--version"))
            arguments->wants_version = true;
        else if (!(is_option && arguments->command ? take_option(arguments, &argv, error)
                                                   : take_word(arguments, word, error)))
            return false;
    }
    if (arguments->wants_help || arguments->wants_version)
        return true;
    if (!arguments->command)
        return sp_fail_input(error, "no command given; try 'shaderpress render riso -o hero.mp4', "
                                    "or 'shaderpress --help'");
    if (arguments->command->operand && !arguments->look && !arguments->command->may_omit_word)
        return sp_fail_input(error, "%s needs %s", arguments->command->name,
                             arguments->command->operand);
    if (arguments->command->takes_look && !arguments->look && !arguments->command->may_omit_word)
        return sp_fail_input(error,
                             "%s needs a look: a name from 'shaderpress list', a preset, "
                             "an image or a shader file",
                             arguments->command->name);
    return true;
}

void sp_arguments_clear(SpArguments *arguments)
{
    g_clear_pointer(&arguments->settings, g_array_unref);
}

static void print_option(const SpOption *option)
{
    char letter[] = {'-', option->letter, ',', '\0'};
    g_autofree char *form =
        g_strdup_printf("%3s --%s %s", option->letter ? letter : "", option->name,
                        option->value_name ? option->value_name : "");
    g_autofree char *choices = option->choices ? g_strjoinv(", ", (char **)option->choices) : NULL;
    printf("  %-29s %s%s%s\n", form, option->help, choices ? ": " : "", choices ? choices : "");
}

void sp_print_help(const SpCommand *command)
{
    if (command) {
        printf("Usage: shaderpress %s %s\n\n%c%s.\n\nOptions:\n", command->name, command->usage,
               g_ascii_toupper(*command->help), command->help + 1);
        for (const SpOption *option = sp_options; option->name; option++)
            if (option->places & command->place)
                print_option(option);
        return;
    }
    puts("Renders a shader to stills, frame sequences and seamless loops, with no display or GPU.\n"
         "\nUsage:");
    for (command = sp_commands; command->name; command++)
        printf("  shaderpress %-7s %s\n      %s\n", command->name, command->usage, command->help);
    puts("\nLOOK is a built-in name, a preset, an image or a shader file. The extension of -o\n"
         "picks the format, and %04d in a name makes a frame sequence.\n"
         "\n'shaderpress COMMAND --help' lists the options; 'man shaderpress' has the rest.");
}
