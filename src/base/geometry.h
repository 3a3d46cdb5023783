// Small value types that every layer shares.
#pragma once

typedef struct {
    int width, height;
} SpSize;

// From the top left, with y down.
typedef struct {
    int x, y, width, height;
} SpRect;

typedef struct {
    double x, y;
} SpPoint;

// Frames a second, as a fraction in lowest terms.
typedef struct {
    int frames, seconds;
} SpRate;

static inline double sp_rate_value(SpRate rate)
{
    return (double)rate.frames / rate.seconds;
}

static inline int sp_divide_up(int dividend, int divisor)
{
    return (dividend + divisor - 1) / divisor;
}

// For sorting, from low to high.
static inline int sp_compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The greatest common divisor of two numbers that are not negative.
static inline int sp_common_divisor(int a, int b)
{
    return b == 0 ? a : sp_common_divisor(b, a % b);
}
