#include "glsl/webgl/alpha.h"

#include <string.h>

#include "glsl/plan.h"

// The last pass that is the user's. One that only shows its buffer may follow it.
static const SpPass *picture_pass(const SpShader *shader)
{
    const SpPass *last = shader->passes->pdata[shader->passes->len - 1];
    bool only_shows = g_hash_table_contains(last->inputs, "sp_shown");
    return only_shows ? shader->passes->pdata[shader->passes->len - 2] : last;
}

// glslViewer's other names, such as u_time, are as common on web pages.
static bool is_for_viewer(const SpOutline *outline)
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
    case SP_DIALECT_DESKTOP: // a window ignores the alpha that a saved frame has
        return is_on_black && !is_for_viewer(&pass->outline) ? SP_ALPHA_IGNORED : SP_ALPHA_STRAIGHT;
    default:
        return is_for_viewer(&pass->outline) ? SP_ALPHA_STRAIGHT : SP_ALPHA_PREMULTIPLIED;
    }
}

SpCompositing sp_shader_compositing(const SpShader *shader, bool wants_alpha)
{
    const SpPass *pass = picture_pass(shader);
    bool is_on_black = !wants_alpha;
    SpAlphaMode mode = host_mode(pass, is_on_black);
    // The picture is the same, and a uniform that only the alpha reads then needs no value.
    if (mode == SP_ALPHA_PREMULTIPLIED && is_on_black)
        mode = SP_ALPHA_IGNORED;
    if (mode == SP_ALPHA_IGNORED && wants_alpha)
        sp_shader_note(shader,
                       "%s is opaque, as on Shadertoy; to keep its alpha, add a main() that calls "
                       "mainImage()",
                       pass->name);
    return (SpCompositing){mode, wants_alpha && mode != SP_ALPHA_IGNORED};
}
