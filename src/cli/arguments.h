// The command line, sorted into a command, a look and options. Values are parsed by the request.
#pragma once

#include "cli/commands.h"

typedef struct {
    const SpCommand *command; // NULL with --help or --version alone
    const char *look;
    GArray *settings; // of SpSetting, pointing into argv
    bool wants_help, wants_version;
} SpArguments;

bool sp_arguments_parse(char **argv, SpArguments *arguments, GError **error);
void sp_arguments_clear(SpArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpArguments, sp_arguments_clear)

// Prints the help for a command, or for NULL, the program.
void sp_print_help(const SpCommand *command);
