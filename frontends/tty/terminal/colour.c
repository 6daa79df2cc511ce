#include "terminal/colour.h"

enum { FIRST_OF_CUBE = 16, FIRST_GREY = 232 };

static int channel(rgb colour, int shift) {
    return (int)(colour >> shift & 0xFF);
}

static rgb cube_level(int step) {
    return step ? (rgb)(55 + 40 * step) : 0;
}

rgb colour_of_index(int index) {
    if (index >= FIRST_GREY)
        return (rgb)(8 + 10 * (index - FIRST_GREY)) * 0x010101;
    int place = index - FIRST_OF_CUBE;
    return cube_level(place / 36) << 16 | cube_level(place / 6 % 6) << 8 | cube_level(place % 6);
}

/* A shift between red and green counts extra: it turns a beige pink or olive. */
static int distance(rgb a, rgb b) {
    int red = channel(a, 16) - channel(b, 16);
    int green = channel(a, 8) - channel(b, 8);
    int blue = channel(a, 0) - channel(b, 0);
    return 3 * red * red + 4 * green * green + 2 * blue * blue + 3 * (red - green) * (red - green);
}

int colour_nearest_index(rgb wanted, const bool used[INDEXED_COLOURS]) {
    int nearest = FIRST_OF_CUBE;
    int least = INT32_MAX;
    for (int index = FIRST_OF_CUBE; index < INDEXED_COLOURS; index++) {
        int apart = distance(wanted, colour_of_index(index));
        if (apart < least && !(used && used[index])) {
            least = apart;
            nearest = index;
        }
    }
    return nearest;
}

/* All three channels step together: the nearest darker colour would often be a grey. */
static int step_towards(int index, int direction) {
    if (index >= FIRST_GREY) {
        int grey = index + direction;
        return grey < FIRST_GREY ? FIRST_OF_CUBE : grey < INDEXED_COLOURS ? grey : FIRST_GREY - 1;
    }
    int stepped = FIRST_OF_CUBE;
    for (int unit = 1; unit <= 36; unit *= 6)
        stepped += unit * CLAMP((index - FIRST_OF_CUBE) / unit % 6 + direction, 0, 5);
    return stepped;
}

int colour_legible_index(int index, rgb ground) {
    int direction = colour_contrast(0x000000, ground) > colour_contrast(0xFFFFFF, ground) ? -1 : 1;
    while (colour_contrast(colour_of_index(index), ground) < LEAST_CONTRAST)
        index = step_towards(index, direction);
    return index;
}
