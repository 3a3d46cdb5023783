// Prints the program's tables as JSON, for generate.py.
#include <stdio.h>

#include "base/text.h"
#include "cli/commands.h"
#include "color/palette_file.h"
#include "job/options.h"
#include "project/project.h"

static json_t *strings_json(const char *const *strings)
{
    json_t *list = json_array();
    for (; strings && *strings; strings++)
        json_array_append_new(list, json_string(*strings));
    return list;
}

static json_t *options_json(unsigned place)
{
    json_t *list = json_array();
    for (const SpOption *option = sp_options; option->name; option++)
        if (option->places & place)
            json_array_append_new(
                list,
                json_pack("{s:s, s:s, s:s?, s:s, s:o, s:b, s:b, s:b}", "name", option->name,
                          "letter", (char[]){option->letter, '\0'}, "value", option->value_name,
                          "help", option->help, "choices", strings_json(option->choices), "repeats",
                          option->type->repeats, "takes_path", sp_option_takes_path(option),
                          "affects_files", option->affects != SP_AFFECTS_RUN));
    return list;
}

int main(void)
{
    json_t *commands = json_array(), *palettes = json_array();
    for (const SpCommand *command = sp_commands; command->name; command++)
        json_array_append_new(
            commands, json_pack("{s:s, s:s, s:b, s:b, s:o}", "name", command->name, "help",
                                command->help, "takes_look", command->takes_look, "takes_file",
                                command->operand != NULL, "options", options_json(command->place)));
    g_autoptr(GArray) items = sp_palette_file_builtin();
    for (guint i = 0; i < items->len; i++)
        json_array_append_new(palettes, json_string(g_array_index(items, SpPaletteItem, i).name));
    g_auto(GStrv) looks = sp_preset_names();
    g_autoptr(json_t) tables = json_pack(
        "{s:o, s:o, s:o, s:o, s:i, s:i}", "commands", commands, "palettes", palettes, "looks",
        strings_json((const char *const *)looks), "preset_options", options_json(SP_IN_PRESET),
        "preset_version", SP_PRESET_VERSION, "project_version", SP_PROJECT_VERSION);
    return json_dumpf(tables, stdout, 0) != 0;
}
