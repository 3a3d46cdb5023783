// What every built-in look can use. Its parameters are declared before this.
uniform float u_aspect; // width over height
uniform float u_pixel;  // a device pixel, in frame heights
uniform float u_dpr;
uniform vec4 u_seed;    // offsets of up to 24 either way; zero for seed 0
uniform vec3 u_pointer; // from the centre, -0.5 to 0.5 with y up; z is 0 while it rests, else 1
uniform vec2 u_flow;    // the distance drifted, as a complex number: a loop takes it round a circle

// u_clear is the part of the frame that is kept plain: 0 for none, then left, right, top, bottom
// and centre. u_has_background is 1 if the user chose the ground. A CPU runs both sides of every
// `if`, so the renderer fixes these when it compiles; the live module sets them.
#ifdef SP_FIXED
const float u_clear = float(SP_CLEAR), u_has_background = float(SP_HAS_BACKGROUND);
#else
uniform float u_clear, u_has_background;
#endif

// Where a layer that moves at `velocity` has got to. In a loop it turns left...
vec2 drift(vec2 velocity)
{
    return velocity * u_flow.x + vec2(-velocity.y, velocity.x) * u_flow.y;
}

// ...or right. Layers that turn against each other churn; layers that turn together only sway.
vec2 counter_drift(vec2 velocity)
{
    return velocity * u_flow.x - vec2(-velocity.y, velocity.x) * u_flow.y;
}
