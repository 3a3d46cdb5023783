#include "encode/av/h264_matrix.h"

#include <math.h>

enum { LEAST_WEIGHT = 3, MOST_WEIGHT = 255 }; // 16 leaves the quantizer as the QP sets it

// The differences between inks that a dither mixes, in luma or in both chroma planes.
typedef struct {
    int count;
    int levels[2 * SP_PALETTE_MAX];
} Contrasts;

static Contrasts find_contrasts(const SpPalette *inks, bool is_chroma)
{
    const SpYuv yuv = {.depth = 8};
    int first = is_chroma ? SP_YUV_CB : SP_YUV_Y, last = is_chroma ? SP_YUV_CR : SP_YUV_Y;
    Contrasts found = {0};
    for (int i = 1; i < inks->count; i++)
        for (int plane = first; plane <= last; plane++)
            found.levels[found.count++] = abs(sp_color_to_yuv(inks->colors[i], &yuv, plane) -
                                              sp_color_to_yuv(inks->colors[i - 1], &yuv, plane));
    return found;
}

// The quantizer at a weight of 1, for an orthonormal transform. The tables are from sections 8.5.8
// and 8.5.9 of H.264.
static double unit_quantizer(SpMatrixGoal goal, int row, int column)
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

static int weight_near(double quantizer, double unit)
{
    return CLAMP((int)lround(quantizer / unit), LEAST_WEIGHT, MOST_WEIGHT);
}

// The rate-distortion cost of one coefficient: its squared error, plus lambda times a rough count
// of its bits.
static double cost(double coefficient, double quantizer, double lambda)
{
    int level = (int)lround(coefficient / quantizer);
    double error = coefficient - level * quantizer;
    double bits = level ? 2 + 1.5 * log2(level) + 0.15 * MIN(level, 14) : 0;
    return error * error + lambda * bits;
}

// The cheapest weight for a coefficient that is `gain` times a contrast between inks, or, a quarter
// of the time, twice that.
static int fit_weight(const Contrasts *contrasts, double gain, double unit, double lambda)
{
    int best = LEAST_WEIGHT;
    double least = INFINITY;
    // Without the upper bound, colours that the first frame lacks, as in a melt, would code badly.
    for (int weight = best; weight <= weight_near(13 * sqrt(lambda), unit); weight++) {
        double sum = 0;
        for (int i = 0; i < contrasts->count; i++)
            sum += 3 * cost(gain * contrasts->levels[i], weight * unit, lambda) +
                   cost(2 * gain * contrasts->levels[i], weight * unit, lambda);
        if (sum < least) {
            least = sum;
            best = weight;
        }
    }
    return best;
}

// Scales the quantizers that are not fitted. Cells that straddle 4x4 blocks make too many different
// coefficients to fit. Their key frame gets finer quantizers, which cost little and improve every
// block that is copied from it. Cells of odd size get coarser ones, because 4:2:0 blurs them
// anyway.
static double unfitted_scale(int cell_px, SpMatrixGoal goal)
{
    // By is_key, then is_chroma.
    static const double even[2][2] = {{1.2, 0.7}, {0.6, 0.375}},
                        odd[2][2] = {{1.8, 1.6}, {0.85, 0.6}};
    return cell_px % 4 == 0 ? 1 : (cell_px % 2 ? odd : even)[goal.is_key][goal.is_chroma];
}

static int choose_weight(const SpPicture *picture, SpMatrixGoal goal, int row, int column)
{
    // Each frequency's response to one of two cells along a side of the block.
    const double gains[] = {1, 3 / sqrt(10), 0, 1 / sqrt(10)};
    Contrasts contrasts = find_contrasts(&picture->inks, goal.is_chroma);
    double unit = unit_quantizer(goal, row, column), unfitted = 5 * sqrt(goal.lambda);
    double gain = gains[row] * gains[column];

    if (row == 0 && column == 0) {
        if (!goal.is_chroma && picture->step_px % 4 == 0)
            return fit_weight(&contrasts, 4, unit, goal.lambda);
        // A block's mean colour is coded finely, or its error shows as a jump when the loop
        // restarts. Where the loop returns to the key frame's own pixels, only flat inks need that.
        return weight_near(unfitted / (goal.is_copied ? 2 : 8), unit);
    }
    bool has_four_cells =
        goal.is_chroma ? picture->step_px == 4 : picture->step_px == 2 && goal.is_copied;
    if (has_four_cells && gain > 0)
        return fit_weight(&contrasts, gain, unit, goal.lambda);
    return weight_near(unfitted * unfitted_scale(picture->step_px, goal), unit);
}

char *sp_h264_fit_matrix(const SpPicture *picture, SpMatrixGoal goal)
{
    GString *list = g_string_new(NULL);
    for (int i = 0; i < 16; i++)
        g_string_append_printf(list, i ? ",%d" : "%d", choose_weight(picture, goal, i / 4, i % 4));
    return g_string_free(list, false);
}
