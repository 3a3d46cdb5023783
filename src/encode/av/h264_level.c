#include "encode/av/h264_level.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "encode/formats.h"

// Table A-1 of H.264: the most bits in a second and in the decoder's buffer.
typedef struct {
    uint8_t number;
    int rate, buffer; // in units of 1250 bits, for High profile
} Level;

static const Level levels[] = {
    {10, 64, 175},        {11, 192, 500},       {12, 384, 1000},      {13, 768, 2000},
    {20, 2000, 2000},     {21, 4000, 4000},     {22, 4000, 4000},     {30, 10000, 10000},
    {31, 14000, 14000},   {32, 20000, 20000},   {40, 20000, 25000},   {41, 50000, 62500},
    {42, 50000, 62500},   {50, 135000, 135000}, {51, 240000, 240000}, {52, 240000, 240000},
    {60, 240000, 240000}, {61, 480000, 480000}, {62, 800000, 800000},
};

// The buffer evens out bursts, but a loop plays for ever, so its mean rate must fit too.
static bool allows(Level level, const GArray *packet_bytes, double fps)
{
    double per_frame = level.rate / fps, backlog = 0, total = 0;
    for (guint i = 0; i < packet_bytes->len; i++) {
        double units = g_array_index(packet_bytes, int, i) * 8.0 / 1250;
        total += units;
        backlog = MAX(backlog - per_frame, 0) + units;
        if (backlog > level.buffer)
            return false;
    }
    return total <= per_frame * packet_bytes->len;
}

bool sp_h264_raise_level(FILE *file, const GArray *packet_bytes, double fps, GError **error)
{
    // The avcC box holds the level twice: in its own header, and in the stream's parameter set.
    enum { IN_HEADER = 7, IN_PARAMETER_SET = 15 };
    uint8_t start[2048] = {0};
    if (pread(fileno(file), start, sizeof start, 0) < 0)
        return sp_fail_write(error, errno);
    uint8_t *box = memmem(start, sizeof start - IN_PARAMETER_SET, "avcC", 4);
    if (!box)
        return sp_fail_run(error, "FFmpeg did not put the MP4's index first");

    const Level *level = levels, *last = levels + G_N_ELEMENTS(levels) - 1;
    while (level < last && (level->number < box[IN_HEADER] || !allows(*level, packet_bytes, fps)))
        level++;
    box[IN_HEADER] = box[IN_PARAMETER_SET] = level->number;
    return sp_write_at(file, box - start, box, IN_PARAMETER_SET + 1, error);
}
