// A CSS gradient that stands in for a picture until the picture loads.
#pragma once

#include "web/samples.h"

// A value for the `background` property: soft spots over a flat colour. The caller frees it.
char *sp_gradient_fit(const SpSamples *picture);
