/* Vectors of 32 bytes, for processors that have AVX2. */
#include "kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 32
#define SIGN_BITS(truth) _mm256_movemask_epi8((__m256i)(truth))
#define TUNED __attribute__((target("avx2,bmi,bmi2")))

/* Each half of a vector is zipped by itself, so the upper one has the board 16 further on. */
#define ZIP_LOW(a, b) ((lanes)_mm256_unpacklo_epi8((__m256i)(a), (__m256i)(b)))
#define ZIP_HIGH(a, b) ((lanes)_mm256_unpackhi_epi8((__m256i)(a), (__m256i)(b)))
#define LOAD_BOARDS(at) ((lanes)_mm256_loadu2_m128i((const void *)((at) + 256), (const void *)(at)))
#define STORE_BOARDS(at, boards)                                                                   \
    _mm256_storeu2_m128i((void *)((at) + 256), (void *)(at), (__m256i)(boards))

#include "kernel.h"

const kernel wide_kernel = {step, look, play_out};
#endif
