#include "encode/av/h264_steps.h"

#include <math.h>

enum { LEAST_WEIGHT = 3, MOST_WEIGHT = 255 }; // 16 leaves a step as it is

// The differences between inks that a dither mixes, in luma or in both chroma planes.
typedef struct {
    int count;
    int levels[2 * SP_PALETTE_MAX];
} Contrasts;

static Contrasts find_contrasts(const SpPalette *inks, bool is_chroma)
{
    enum { WIDTH = 2 * SP_PALETTE_MAX };
    g_autoptr(SpPlane) cells = sp_plane_new(SP_PLANE_INDEX, (SpRect){0, 0, inks->count, 1});
    for (int i = 0; i < inks->count; i++)
        cells->data[i] = i;
    SpSize size = {2 * inks->count, 2};
    SpPicture swatches = {.kind = SP_PICTURE_INKS,
                          .size_px = size,
                          .bottom_px = 2,
                          .plane = cells,
                          .step_px = 2,
                          .inks = *inks};
    uint8_t luma[2 * WIDTH], blue[WIDTH], red[WIDTH];
    sp_picture_to_yuv(&swatches, &(SpYuv){.size_px = size,
                                          .depth = 8,
                                          .planes = {luma, blue, red},
                                          .strides = {WIDTH, WIDTH, WIDTH}});

    Contrasts found = {0};
    for (int i = 1; i < inks->count; i++) {
        if (is_chroma) {
            found.levels[found.count++] = abs(blue[i] - blue[i - 1]);
            found.levels[found.count++] = abs(red[i] - red[i - 1]);
        } else {
            found.levels[found.count++] = abs(luma[2 * i] - luma[2 * i - 2]);
        }
    }
    return found;
}

// The step at a weight of 1, for an orthonormal transform. The tables are from H.264's 8.5.8-9.
static double unit_step(SpStepGoal goal, int row, int column)
{
    static const int chroma_qps_from_30[] = {29, 30, 31, 32, 32, 33, 34, 34, 35, 35, 36,
                                             36, 37, 37, 37, 38, 38, 38, 39, 39, 39, 39};
    static const int scales[6][3] = {{10, 13, 16}, {11, 14, 18}, {13, 16, 20},
                                     {14, 18, 23}, {16, 20, 25}, {18, 23, 29}};
    const double norms[] = {4, sqrt(10), 2.5};
    int qp = goal.is_chroma && goal.qp >= 30 ? chroma_qps_from_30[goal.qp - 30] : goal.qp;
    int odd = row % 2 + column % 2;
    return ldexp(scales[qp % 6][odd] * norms[odd], qp / 6) / (64 * 16);
}

static int weight_near(double step, double unit)
{
    return CLAMP((int)lround(step / unit), LEAST_WEIGHT, MOST_WEIGHT);
}

// Squared error plus the worth of a rough count of bits.
static double cost(double coefficient, double step, double bit_worth)
{
    int level = (int)lround(coefficient / step);
    double error = coefficient - level * step;
    double bits = level ? 2 + 1.5 * log2(level) + 0.15 * MIN(level, 14) : 0;
    return error * error + bit_worth * bits;
}

// The weight for a coefficient that is `gain` times a contrast, or less often twice that.
static int fit_weight(const Contrasts *contrasts, double gain, double unit, double bit_worth)
{
    int best = LEAST_WEIGHT;
    double least = INFINITY;
    // The bound keeps other values, such as those of a melt, within reach.
    for (int weight = best; weight <= weight_near(13 * sqrt(bit_worth), unit); weight++) {
        double sum = 0;
        for (int i = 0; i < contrasts->count; i++)
            sum += 3 * cost(gain * contrasts->levels[i], weight * unit, bit_worth) +
                   cost(2 * gain * contrasts->levels[i], weight * unit, bit_worth);
        if (sum < least) {
            least = sum;
            best = weight;
        }
    }
    return best;
}

// Cells that do not fill blocks make too many patterns to fit steps to. Their key frame hardly
// grows with finer steps, and every copy inherits its precision. Odd cells lose so much to 4:2:0
// that fine coding would not show.
static double unfitted_scale(int cell_px, SpStepGoal goal)
{
    // By is_key, then is_chroma.
    static const double even[2][2] = {{1.2, 0.7}, {0.6, 0.375}},
                        odd[2][2] = {{1.8, 1.6}, {0.85, 0.6}};
    return cell_px % 4 == 0 ? 1 : (cell_px % 2 ? odd : even)[goal.is_key][goal.is_chroma];
}

static int choose_weight(const SpPicture *picture, SpStepGoal goal, int row, int column)
{
    // Each frequency's response to one of two cells along a side of the block.
    const double gains[] = {1, 3 / sqrt(10), 0, 1 / sqrt(10)};
    Contrasts contrasts = find_contrasts(&picture->inks, goal.is_chroma);
    double unit = unit_step(goal, row, column), plain_step = 5 * sqrt(goal.bit_worth);
    double gain = gains[row] * gains[column];

    if (row == 0 && column == 0) {
        if (!goal.is_chroma && picture->step_px % 4 == 0)
            return fit_weight(&contrasts, 4, unit, goal.bit_worth);
        // Errors in the mean colour of a block are what shows when a loop wraps.
        return weight_near(plain_step / 8, unit);
    }
    bool has_four_cells = goal.is_chroma && picture->step_px == 4;
    if (has_four_cells && gain > 0)
        return fit_weight(&contrasts, gain, unit, goal.bit_worth);
    return weight_near(plain_step * unfitted_scale(picture->step_px, goal), unit);
}

char *sp_h264_fit_steps(const SpPicture *picture, SpStepGoal goal)
{
    GString *list = g_string_new(NULL);
    for (int i = 0; i < 16; i++)
        g_string_append_printf(list, i ? ",%d" : "%d", choose_weight(picture, goal, i / 4, i % 4));
    return g_string_free(list, false);
}
