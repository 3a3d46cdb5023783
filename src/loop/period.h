// Finds the time after which a shader repeats itself.
#pragma once

#include "loop/probe.h"

// Makes `loop` a whole number of periods, if the shader has one of up to 30 s that suits the job.
// If it has none, and the job leaves its length free, `loop` gets the length that needs least
// fading.
bool sp_period_find(SpProbe *probe, SpLoop *loop);
