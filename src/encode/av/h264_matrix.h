// H.264 quantization matrices fitted to a palette. In a picture of a few inks in cells, each
// transform coefficient takes only a few values. A coarse quantizer that divides them all evenly
// saves bits and loses almost nothing.
#pragma once

#include "frame/picture.h"

typedef struct {
    bool is_chroma, is_key;
    int qp;         // the frame's
    double lambda;  // how much squared error is accepted to save one bit
    bool is_copied; // the frames after the key frame only copy: see h264_copier.h
} SpMatrixGoal;

// A 4x4 matrix in x264's syntax. The caller frees it.
char *sp_h264_fit_matrix(const SpPicture *picture, SpMatrixGoal goal);
