#include "theme.h"

/* The original's five yellows are nearly one colour, so these step further apart. */
const theme classic_theme = {
    .dark_text = 0x3A332C,
    .light_text = 0xF9F6F2,
    .board = 0x8F8377,
    .empty = 0xB3A79A,
    .title = 0xEDC22E,
    .counter = 0x6B6055,
    .good = 0xEDC22E,
    .bad = 0xD01414,
    .question = 0xEEE4DA,
    .tiles = {0xF4ECE4, 0xF3DDB4, 0xF2B179, 0xF59563, 0xF66F55, 0xD8280F, 0xFAF08C,
              0xF2D057, 0xDDAE2B, 0x94640A, 0xFFB400, 0x3C3A32, 0x6B3FA0, 0x2A5DB0,
              0x0F6F6A, 0x2E7D1E, 0xA3195B, 0x1B1B5E, 0x5E1414, 0x101010},
};
