#pragma once

// The place of (x, y) in Bayer's ordered dither, from 0 up to side * side. `side` is a power of 2.
static inline int sp_bayer_rank(int x, int y, int side)
{
    int rank = 0;
    for (int bit = 1; bit < side; bit *= 2)
        rank = rank * 4 + ((x ^ y) & bit ? 2 : 0) + (y & bit ? 1 : 0);
    return rank;
}
