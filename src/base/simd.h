// Marks a function whose loops are worth compiling a second time, for processors with AVX2.
// Both versions give the same results. For clang 14, it must be static, and its name must not be
// that of another such function.
#pragma once

#if defined(__x86_64__) && defined(__GLIBC__)
#define SP_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define SP_VECTORISED
#endif
