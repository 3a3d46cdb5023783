#include "encode/av/cabac.h"

// Table 9-44: the width of the less likely bit's interval, by state and by quarter of the range.
static const uint8_t UNLIKELY_RANGES[63][4] = {
    {128, 176, 208, 240}, {128, 167, 197, 227}, {128, 158, 187, 216}, {123, 150, 178, 205},
    {116, 142, 169, 195}, {111, 135, 160, 185}, {105, 128, 152, 175}, {100, 122, 144, 166},
    {95, 116, 137, 158},  {90, 110, 130, 150},  {85, 104, 123, 142},  {81, 99, 117, 135},
    {77, 94, 111, 128},   {73, 89, 105, 122},   {69, 85, 100, 116},   {66, 80, 95, 110},
    {62, 76, 90, 104},    {59, 72, 86, 99},     {56, 69, 81, 94},     {53, 65, 77, 89},
    {51, 62, 73, 85},     {48, 59, 69, 80},     {46, 56, 66, 76},     {43, 53, 63, 72},
    {41, 50, 59, 69},     {39, 48, 56, 65},     {37, 45, 54, 62},     {35, 43, 51, 59},
    {33, 41, 48, 56},     {32, 39, 46, 53},     {30, 37, 43, 50},     {29, 35, 41, 48},
    {27, 33, 39, 45},     {26, 31, 37, 43},     {24, 30, 35, 41},     {23, 28, 33, 39},
    {22, 27, 32, 37},     {21, 26, 30, 35},     {20, 24, 29, 33},     {19, 23, 27, 31},
    {18, 22, 26, 30},     {17, 21, 25, 28},     {16, 20, 23, 27},     {15, 19, 22, 25},
    {14, 18, 21, 24},     {14, 17, 20, 23},     {13, 16, 19, 22},     {12, 15, 18, 21},
    {12, 14, 17, 20},     {11, 14, 16, 19},     {11, 13, 15, 18},     {10, 12, 15, 17},
    {10, 12, 14, 16},     {9, 11, 13, 15},      {9, 11, 12, 14},      {8, 10, 12, 14},
    {8, 9, 11, 13},       {7, 9, 11, 12},       {7, 9, 10, 12},       {7, 8, 10, 11},
    {6, 8, 9, 11},        {6, 7, 9, 10},        {6, 7, 8, 9},
};

// Table 9-45: the state after the less likely bit.
static const uint8_t STATES_AFTER_UNLIKELY[63] = {
    0,  0,  1,  2,  2,  4,  4,  5,  6,  7,  8,  9,  9,  11, 11, 12, 13, 13, 15, 15, 16,
    16, 18, 18, 19, 19, 21, 21, 22, 22, 23, 24, 24, 25, 26, 26, 27, 27, 28, 29, 29, 30,
    30, 30, 31, 32, 32, 33, 33, 33, 34, 34, 35, 35, 35, 36, 36, 36, 37, 37, 37, 38, 38,
};

// Tables 9-13 to 9-18: each context's first state, as a slope and an offset against the QP.
// clang-format off
static const int8_t FIRST_STATES[SP_CABAC_CONTEXTS][2] = {
    [11] = {23, 33}, {23, 2}, {21, 0},
    [14] = {1, 9}, {0, 49}, {-37, 118}, {5, 57},
    [21] = {12, 49}, {-4, 73}, {17, 50},
    [40] = {-3, 69}, {-6, 81}, {-11, 96}, {6, 55}, {7, 67}, {-5, 86}, {2, 88},
    [47] = {0, 58}, {-3, 76}, {-10, 94}, {5, 54}, {4, 69}, {-3, 81}, {0, 88},
    [54] = {-7, 67}, {-5, 74}, {-4, 74}, {-5, 80}, {-7, 72},
    [73] = {-27, 126}, {-28, 98}, {-25, 101}, {-23, 67},
    [77] = {-28, 82}, {-20, 94}, {-16, 83}, {-22, 110},
};
// clang-format on

SpCabac sp_cabac_new(GByteArray *bytes)
{
    const int qp = 26;
    SpCabac self = {.bytes = g_byte_array_append(bytes, (const uint8_t[]){0, 0, 0, 1}, 4)};
    for (int i = 0; i < SP_CABAC_CONTEXTS; i++) {
        int level = CLAMP((FIRST_STATES[i][0] * qp >> 4) + FIRST_STATES[i][1], 1, 126);
        self.contexts[i].likely = level > 63;
        self.contexts[i].state = level > 63 ? level - 64 : 63 - level;
    }
    return self;
}

static void put_byte(SpCabac *self, uint8_t byte)
{
    // An escape keeps the data from looking like a start code.
    if (self->zero_bytes == 2 && byte <= 3) {
        g_byte_array_append(self->bytes, (const uint8_t[]){3}, 1);
        self->zero_bytes = 0;
    }
    g_byte_array_append(self->bytes, &byte, 1);
    self->zero_bytes = byte == 0 ? self->zero_bytes + 1 : 0;
}

void sp_cabac_put_bits(SpCabac *cabac, uint32_t value, int count)
{
    while (count-- > 0) {
        cabac->pending = cabac->pending << 1 | (value >> count & 1);
        cabac->pending_bits = (cabac->pending_bits + 1) % 8;
        if (cabac->pending_bits == 0)
            put_byte(cabac, (uint8_t)cabac->pending);
    }
}

void sp_cabac_put_golomb(SpCabac *cabac, uint32_t value)
{
    sp_cabac_put_bits(cabac, value + 1, 2 * (int)g_bit_storage(value + 1) - 1);
}

void sp_cabac_start(SpCabac *cabac)
{
    sp_cabac_put_bits(cabac, UINT8_MAX, (8 - cabac->pending_bits) % 8);
    cabac->low = 0;
    cabac->range = 510;
    cabac->is_first_bit = true;
}

static void decide(SpCabac *self, bool bit)
{
    sp_cabac_put_bits(self, bit, !self->is_first_bit);
    self->is_first_bit = false;
    for (; self->undecided_bits > 0; self->undecided_bits--)
        sp_cabac_put_bits(self, !bit, 1);
}

// Takes the top bit off `low`, whose values are below four times `quarter`.
static void shift_out(SpCabac *self, uint32_t quarter)
{
    if (self->low < quarter) {
        decide(self, 0);
    } else if (self->low >= 2 * quarter) {
        self->low -= 2 * quarter;
        decide(self, 1);
    } else {
        self->low -= quarter;
        self->undecided_bits++;
    }
}

static void renormalise(SpCabac *self)
{
    for (; self->range < 256; self->range *= 2, self->low *= 2)
        shift_out(self, 256);
}

void sp_cabac_put(SpCabac *cabac, int context, bool bit)
{
    uint8_t *state = &cabac->contexts[context].state, *likely = &cabac->contexts[context].likely;
    uint32_t unlikely = UNLIKELY_RANGES[*state][cabac->range >> 6 & 3];
    cabac->range -= unlikely;
    if (bit == *likely) {
        *state = MIN(*state + 1, 62);
    } else {
        cabac->low += cabac->range;
        cabac->range = unlikely;
        *likely ^= *state == 0;
        *state = STATES_AFTER_UNLIKELY[*state];
    }
    renormalise(cabac);
}

void sp_cabac_put_bypass(SpCabac *cabac, bool bit)
{
    cabac->low = 2 * cabac->low + (bit ? cabac->range : 0);
    shift_out(cabac, 512);
}

void sp_cabac_put_stop(SpCabac *cabac, bool stops)
{
    cabac->range -= 2;
    if (stops) {
        cabac->low += cabac->range;
        cabac->range = 2;
    }
    renormalise(cabac);
    if (!stops)
        return;
    decide(cabac, cabac->low >> 9 & 1);
    sp_cabac_put_bits(cabac, cabac->low >> 7 | 1, 2);
    sp_cabac_put_bits(cabac, 0, (8 - cabac->pending_bits) % 8);
}
