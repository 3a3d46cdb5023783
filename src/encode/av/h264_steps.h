// H.264 quantizer steps fitted to a palette. A picture of a few inks in cells has only a few
// values for each transform coefficient, so a coarse step that divides them all loses little.
#pragma once

#include "frame/picture.h"

typedef struct {
    bool is_chroma, is_key;
    int qp;           // the frame's
    double bit_worth; // the squared error that one bit is worth
} SpStepGoal;

// A 4x4 scaling list in x264's syntax. The caller frees it.
char *sp_h264_fit_steps(const SpPicture *picture, SpStepGoal goal);
