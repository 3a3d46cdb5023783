#include "cli/commands.h"

#include "job/options.h"

const SpCommand sp_commands[] = {
    {"render", "LOOK -o FILE [-o FILE]...", "write stills, frame sequences and loops", SP_IN_RENDER,
     true, .run = sp_render_command},
    {"batch", "LOOK [--palettes FILE] [--seed 1-8] -o 'DIR/{name}.png'",
     "write one look in many palettes or seeds", SP_IN_BATCH, true, .run = sp_batch_command},
    {"bundle", "LOOK -o DIR", "write a whole hero: videos, posters and markup", SP_IN_BUNDLE, true,
     .run = sp_bundle_command},
    {"explore", "[LOOK] -o explore.html", "write a page that shows every look, with live controls",
     SP_IN_EXPLORE, true, .run = sp_explore_command, .may_omit_word = true},
    {"build", "[FILE] [--check]", "write every asset in shaderpress.json", SP_IN_BUILD, false,
     .run = sp_build_command, .operand = "a project file", .may_omit_word = true},
    {"import", "PAGE -o DIR/look.json", "make a preset of the shader that a web page runs",
     SP_IN_IMPORT, false, .run = sp_import_command, .operand = "an HTML file or an address"},
    {"list", "", "list the looks and palettes", SP_IN_LIST, false, .run = sp_list_command},
    {"show", "LOOK", "show a look's parameters, or a shader's uniforms", SP_IN_SHOW, true,
     .run = sp_show_command},
    {"doctor", "", "list devices and encoders, and how to get what is missing", SP_IN_DOCTOR, false,
     .run = sp_doctor_command},
    {0},
};
