#include "terminal/keys.h"

#include <stdlib.h>
#include <string.h>

enum { ESCAPE = 0x1b };

/* After this much silence an unfinished sequence or paste is given up, so no key stays dead. */
enum { SEQUENCE_PATIENCE_MS = 500, PASTE_PATIENCE_MS = 2000 };

static const struct {
    const char *sequence;
    int key;
} known[] = {
    {"[A", PRESS_UP},       {"OA", PRESS_UP},         {"[B", PRESS_DOWN},  {"OB", PRESS_DOWN},
    {"[C", PRESS_RIGHT},    {"OC", PRESS_RIGHT},      {"[D", PRESS_LEFT},  {"OD", PRESS_LEFT},
    {"[H", PRESS_HOME},     {"OH", PRESS_HOME},       {"[1~", PRESS_HOME}, {"[7~", PRESS_HOME},
    {"[F", PRESS_END},      {"OF", PRESS_END},        {"[4~", PRESS_END},  {"[8~", PRESS_END},
    {"[5~", PRESS_PAGE_UP}, {"[6~", PRESS_PAGE_DOWN}, {"OM", '\r'},
};

int key_as_arrow(int key) {
    static const char letters[] = "adwshlkj";
    const char *found = key > 0 && key <= 'z' ? strchr(letters, key) : NULL;
    return found ? PRESS_LEFT + (int)(found - letters) % 4 : key;
}

/* `column` and `row` count from 1. */
static int mouse_key(long button, long column, long row) {
    enum { LEFT_BUTTON = 0, WHEEL_UP = 64, WHEEL_DOWN = 65 };
    if (button == WHEEL_UP || button == WHEEL_DOWN)
        return button == WHEEL_UP ? PRESS_WHEEL_UP : PRESS_WHEEL_DOWN;
    if (button != LEFT_BUTTON || MIN(row, column) < 1 || MAX(row, column) > CLICK_SPAN)
        return PRESS_NOTHING;
    return PRESS_CLICK + (int)((row - 1) * CLICK_SPAN + column - 1);
}

/* "BUTTON;COLUMN;ROW", then 'M' for a press or 'm' for a release. */
static int decode_mouse(const char *report) {
    long numbers[3];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char *end;
        numbers[i] = strtol(report, &end, 10);
        if (*end != ";;M"[i])
            return PRESS_NOTHING;
        report = end + 1;
    }
    return mouse_key(numbers[0], numbers[1], numbers[2]);
}

/* Terminals without SGR reports send ESC [ M and three bytes, which must not pass for letters. */
static int continue_old_mouse(key_decoder *decoder, unsigned char byte) {
    decoder->sequence[decoder->length++] = (char)(byte - ' ');
    if (decoder->length < sizeof "[M" + 2)
        return PRESS_NOTHING;
    decoder->state = IN_TEXT;
    const unsigned char *report = (const unsigned char *)decoder->sequence + 2;
    return mouse_key(report[0], report[1], report[2]);
}

static int finish_sequence(key_decoder *decoder) {
    decoder->state = str_equal(decoder->sequence, "[M") ? IN_OLD_MOUSE : IN_TEXT;
    if (strncmp(decoder->sequence, "[<", 2) == 0)
        return decode_mouse(decoder->sequence + 2);
    if (str_equal(decoder->sequence, "[200~"))
        decoder->pasting = true;
    else if (str_equal(decoder->sequence, "[201~"))
        decoder->pasting = false;
    /* The keypad's digits, where the terminal has been left in its application mode. */
    if (decoder->sequence[0] == 'O' && decoder->sequence[1] >= 'p' && decoder->sequence[1] <= 'y')
        return '0' + decoder->sequence[1] - 'p';
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (str_equal(decoder->sequence, known[i].sequence))
            return known[i].key;
    return PRESS_NOTHING;
}

static int continue_sequence(key_decoder *decoder, unsigned char byte) {
    if (decoder->length + 1 < sizeof decoder->sequence) {
        decoder->sequence[decoder->length++] = (char)byte;
        decoder->sequence[decoder->length] = '\0';
    }
    /* The Linux console's F1 is ESC [ [ A, and rxvt ends its shifted keys with '$'. */
    bool opening = decoder->length == 1 || str_equal(decoder->sequence, "[[");
    bool last = byte >= '@' || byte == '$' || byte < ' ';
    return last && !opening ? finish_sequence(decoder) : PRESS_NOTHING;
}

static bool opens_sequence(int byte) {
    return byte == '[' || byte == 'O';
}

static int follow_escape(key_decoder *decoder, unsigned char byte) {
    if (opens_sequence(byte)) {
        decoder->state = IN_SEQUENCE;
        decoder->length = 0;
        return continue_sequence(decoder, byte);
    }
    /* A terminal's report, or else a key with Alt held. */
    decoder->state = byte == ']' || byte == 'P' || byte == '_' ? IN_STRING : IN_TEXT;
    return PRESS_NOTHING;
}

static int decode(key_decoder *decoder, unsigned char byte) {
    if (byte == ESCAPE) {
        decoder->state = IN_ESCAPE;
        return PRESS_NOTHING;
    }
    switch (decoder->state) {
    case IN_ESCAPE:
        return follow_escape(decoder, byte);
    case IN_SEQUENCE:
        return continue_sequence(decoder, byte);
    case IN_OLD_MOUSE:
        return continue_old_mouse(decoder, byte);
    case IN_STRING:
        decoder->state = byte == '\a' ? IN_TEXT : IN_STRING;
        return PRESS_NOTHING;
    default:
        return byte;
    }
}

static void catch_up(key_decoder *decoder, char first, uint64_t now) {
    uint64_t silence = now - decoder->heard;
    decoder->heard = now;
    if (silence > PASTE_PATIENCE_MS)
        decoder->pasting = false;
    if (silence > SEQUENCE_PATIENCE_MS || (decoder->state == IN_ESCAPE && !opens_sequence(first)))
        decoder->state = IN_TEXT;
}

size_t keys_decode(key_decoder *decoder, const char *bytes, size_t length, uint64_t now,
                   int *keys) {
    size_t count = 0;
    catch_up(decoder, bytes[0], now);
    for (size_t i = 0; i < length; i++) {
        int key = decode(decoder, (unsigned char)bytes[i]);
        if (key != PRESS_NOTHING && !decoder->pasting)
            keys[count++] = key;
        else if (key != PRESS_NOTHING && key <= UINT8_MAX && decoder->keeps_pastes)
            keys[count++] = PRESS_PASTED + key;
    }
    /* Esc acts at once. Should a slow link have split a sequence here, the rest still decodes. */
    if (decoder->state == IN_ESCAPE && !decoder->pasting)
        keys[count++] = PRESS_ESCAPE;
    return count;
}
