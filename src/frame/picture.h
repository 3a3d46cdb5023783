// A finished frame, or a band of its rows, in the smallest form that describes it. Encoders take
// it as it is or ask for pixels. All functions may run on several threads at once.
#pragma once

#include "color/palette.h"
#include "frame/plane.h"

typedef enum {
    SP_PICTURE_INKS,   // an INDEX plane of square cells, and a palette
    SP_PICTURE_SMOOTH, // an RGB16 plane on a coarse grid, enlarged on demand, and grain
    SP_PICTURE_PIXELS, // an RGBA8 plane
} SpPictureKind;

typedef struct {
    float strength; // peak to peak, where 1 is the whole range; 0 for none
    uint32_t seed;
    bool spares_ground; // it dies away where the picture is `ground`, which meets the page
    SpColor ground;
} SpGrain;

typedef struct {
    SpPictureKind kind;
    SpSize size_px;        // of the whole frame
    int top_px, bottom_px; // the rows held, bottom excluded
    SpPlane *plane;
    int step_px;    // the side of a cell or of a grid square, counted from the top left
    SpPalette inks; // INKS only; it changes from frame to frame in a melt
    SpGrain grain;  // to add to SMOOTH; or in PIXELS that were SMOOTH, already added
} SpPicture;

void sp_picture_clear(SpPicture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpPicture, sp_picture_clear)

// What a picture of any kind is like as pixels. Its plane stays as it is.
SpPicture sp_picture_as_pixels(SpPicture picture);

// Replaces the picture by its pixels, in a plane that nothing else refers to.
void sp_picture_flatten(SpPicture *picture);

// A whole frame of inks or pixels at twice the size. The caller clears it.
SpPicture sp_picture_double(const SpPicture *picture);

// Writes `rows` packed rows of the frame from `top_px` on, as RGB (3 channels) or RGBA (4).
// Ask for 16 rows or more at a time: a smooth picture has a set-up cost.
void sp_picture_read(const SpPicture *picture, int top_px, int rows, int channels, uint8_t *pixels);

enum { SP_YUV_Y, SP_YUV_CB, SP_YUV_CR, SP_YUV_ALPHA };

// Planar Y'CbCr 4:2:0. Each chroma sample stands for its 2x2 pixels.
typedef struct {
    SpSize size_px;      // the picture's, or a pixel less each way; chroma planes round up
    int depth;           // 8, or 10 in uint16_t
    uint8_t *planes[4];  // Y, Cb, Cr, and full-range alpha (8 bits only) or NULL
    int strides[4];      // in bytes
    bool is_bt601;       // BT.601 in limited range, instead of BT.709 in full range
    float dither_levels; // peak to peak, of an ordered dither for a smooth picture without grain
} SpYuv;

// One colour's sample in `plane` of `yuv`, which needs only its depth and matrix set.
uint16_t sp_color_to_yuv(SpColor color, const SpYuv *yuv, int plane);

// Converts a whole frame.
void sp_picture_to_yuv(const SpPicture *picture, const SpYuv *yuv);
