// A built-in look as a source. It remembers its last field, so another palette of the same shot
// costs only the paint.
#pragma once

#include "gl/source.h"
#include "job/look.h"

// Needs a current context. The look outlives the source.
SpSource *sp_look_source_new(const SpLook *look);
