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
    case SP_DIALECT_TWIGL:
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

static const SpAlphaMode said_modes[] = {[SP_ALPHA_SAID_IGNORED] = SP_ALPHA_IGNORED,
                                         [SP_ALPHA_SAID_STRAIGHT] = SP_ALPHA_STRAIGHT,
                                         [SP_ALPHA_SAID_PREMULTIPLIED] = SP_ALPHA_PREMULTIPLIED};

SpCompositing sp_shader_compositing(SpShader *shader, bool wants_alpha, bool has_background)
{
    const SpPass *pass = shader->picture;
    bool is_on_black = !wants_alpha && !has_background;
    SpAlphaMode mode = shader->alpha ? said_modes[shader->alpha] : host_mode(pass, is_on_black);
    // On black, ignoring premultiplied alpha gives the same picture. A uniform that only affects
    // the alpha then needs no value.
    if (mode == SP_ALPHA_PREMULTIPLIED && is_on_black)
        mode = SP_ALPHA_IGNORED;
    if (mode == SP_ALPHA_IGNORED && wants_alpha &&
        (shader->alpha || pass->dialect == SP_DIALECT_TWIGL))
        sp_shader_note(shader, "%s is opaque where it comes from; --alpha-mode can keep its alpha",
                       pass->name);
    else if (mode == SP_ALPHA_IGNORED && wants_alpha)
        sp_shader_note(shader,
                       "%s is opaque, as on Shadertoy; to keep its alpha, add a main() that calls "
                       "mainImage()",
                       pass->name);
    return (SpCompositing){mode, wants_alpha && mode != SP_ALPHA_IGNORED};
}

void sp_shader_undrawn_color(const SpShader *shader, SpCompositing compositing, SpColor ground,
                             double rgba[4])
{
    const double *clear = shader->picture->clear_color;
    const uint8_t under[] = {ground.r, ground.g, ground.b};
    bool is_opaque = compositing.mode == SP_ALPHA_IGNORED && shader->picture->clears;
    double alpha = (is_opaque ? 1 : clear[3]) * shader->opacity;
    for (int i = 0; i < 3; i++) {
        double light = clear[i] * (compositing.mode == SP_ALPHA_STRAIGHT ? alpha : shader->opacity);
        rgba[i] = compositing.keeps_alpha ? light / MAX(alpha, 1e-6)
                                          : light + under[i] / 255.0 * (1 - alpha);
    }
    rgba[3] = compositing.keeps_alpha ? alpha : 1;
}
