// The part of the frame that is kept plain, for text.
#pragma once

// A look's GLSL reads these numbers as u_clear.
typedef enum {
    SP_CLEAR_NONE,
    SP_CLEAR_LEFT,
    SP_CLEAR_RIGHT,
    SP_CLEAR_TOP,
    SP_CLEAR_BOTTOM,
    SP_CLEAR_CENTER,
    SP_CLEAR_COUNT,
} SpClear;
