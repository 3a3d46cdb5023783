// Writes the bits of an H.264 NAL unit: plain ones for a header, and CABAC, the adaptive arithmetic
// code of section 9.3, for the macroblocks of a P slice.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { SP_CABAC_CONTEXTS = 81 }; // those that a slice with no residual uses come first

typedef struct {
    GByteArray *bytes; // the caller's
    uint32_t pending;  // the bits of a byte that is not yet whole
    int pending_bits, zero_bytes;

    uint32_t low, range;
    int undecided_bits; // they wait to see whether a carry comes
    bool is_first_bit;
    struct {
        uint8_t state, likely;
    } contexts[SP_CABAC_CONTEXTS];
} SpCabac;

// Appends a start code to `bytes`. The contexts are those of cabac_init_idc 0, at a QP of 26.
SpCabac sp_cabac_new(GByteArray *bytes);

void sp_cabac_put_bits(SpCabac *cabac, uint32_t value, int count);
void sp_cabac_put_golomb(SpCabac *cabac, uint32_t value); // the standard's ue(v)

// Pads a header with ones to a whole byte, and starts the arithmetic code.
void sp_cabac_start(SpCabac *cabac);

void sp_cabac_put(SpCabac *cabac, int context, bool bit);
void sp_cabac_put_bypass(SpCabac *cabac, bool bit);

// Says whether the arithmetic code stops here. If so, it is padded to a whole byte.
void sp_cabac_put_stop(SpCabac *cabac, bool stops);
