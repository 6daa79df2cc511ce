/* Vectors of 16 bytes, which nearly every processor has. */
#include "kernels.h"

#define LANES 16
#define TUNED

#ifdef __SSE2__
#include <emmintrin.h>

#define SIGN_BITS(truth) _mm_movemask_epi8((__m128i)(truth))
#define ZIP_LOW(a, b) ((lanes)_mm_unpacklo_epi8((__m128i)(a), (__m128i)(b)))
#define ZIP_HIGH(a, b) ((lanes)_mm_unpackhi_epi8((__m128i)(a), (__m128i)(b)))
#define LOAD_BOARDS(at) ((lanes)_mm_loadu_si128((const void *)(at)))
#define STORE_BOARDS(at, boards) _mm_storeu_si128((void *)(at), (__m128i)(boards))
#endif

#include "kernel.h"

const kernel portable_kernel = {step, look, play_out};
