// Scrambles the bits of a number, one to one. Zero stays zero.
#pragma once

#include <stdint.h>

static inline uint32_t sp_hash(uint32_t x)
{
    x = (x ^ (x >> 16)) * 0x7feb352dU;
    x = (x ^ (x >> 15)) * 0x846ca68bU;
    return x ^ (x >> 16);
}
