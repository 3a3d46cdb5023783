#include "glsl/webgl/alpha.h"

#include <string.h>

#include "glsl/plan.h"

// Only these names show that the code was written for glslViewer's window. Others, such as u_time
// and u_tex0, are as common on web pages, where alpha is premultiplied.
static bool names_viewer(const SpOutline *outline)
{
    return sp_outline_mentions(outline, "GLSLVIEWER") || sp_outline_uniform(outline, "u_buffer0") ||
           sp_outline_uniform(outline, "u_doubleBuffer0");
}

static SpAlphaMode host_mode(const SpPass *pass, bool is_on_black)
{
    switch (pass->dialect) {
    case SP_DIALECT_SHADERTOY:
        return SP_ALPHA_IGNORED;
    case SP_DIALECT_ISF:
        return SP_ALPHA_STRAIGHT;
    case SP_DIALECT_THREE: // a transparent material, which has this macro if it is premultiplied
        return strstr(pass->defines->text->str, "#define PREMULTIPLIED_ALPHA ")
                   ? SP_ALPHA_PREMULTIPLIED
                   : SP_ALPHA_STRAIGHT;
    case SP_DIALECT_DESKTOP: // a window ignores alpha, but a saved frame keeps it
        return is_on_black && !names_viewer(&pass->outline) ? SP_ALPHA_IGNORED : SP_ALPHA_STRAIGHT;
    default:
        return names_viewer(&pass->outline) ? SP_ALPHA_STRAIGHT : SP_ALPHA_PREMULTIPLIED;
    }
}

SpCompositing sp_shader_compositing(SpShader *shader, bool wants_alpha, bool has_background)
{
    const SpPass *pass = shader->picture;
    bool is_on_black = !wants_alpha && !has_background;
    SpAlphaMode mode = host_mode(pass, is_on_black);
    // On black, ignoring premultiplied alpha gives the same picture. A uniform that only affects
    // the alpha then needs no value.
    if (mode == SP_ALPHA_PREMULTIPLIED && is_on_black)
        mode = SP_ALPHA_IGNORED;
    if (mode == SP_ALPHA_IGNORED && wants_alpha)
        sp_shader_note(shader,
                       "%s is opaque, as on Shadertoy; to keep its alpha, add a main() that calls "
                       "mainImage()",
                       pass->name);
    return (SpCompositing){mode, wants_alpha && mode != SP_ALPHA_IGNORED};
}
