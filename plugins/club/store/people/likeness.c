#include "store/people/likeness.h"

#include "kit/base/common.h"

#include <string.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uspoof.h>
#include <unicode/ustring.h>

enum { MOST_UNITS = LIKENESS_TEXT / 3 - 1 }; /* each takes up to three bytes of UTF-8 */

/* What does not fit is left as it was. Only a name of rare ligatures grows that much. */
typedef struct wide {
    UChar units[MOST_UNITS + 1];
    int32_t length;
} wide;

static wide normalised(wide text, const UNormalizer2 *(*form)(UErrorCode *)) {
    UErrorCode status = U_ZERO_ERROR;
    wide out;
    out.length =
        unorm2_normalize(form(&status), text.units, text.length, out.units, MOST_UNITS, &status);
    return U_SUCCESS(status) ? out : text;
}

static wide folded(wide text) {
    return normalised(text, unorm2_getNFKCCasefoldInstance);
}

static wide skeleton(const USpoofChecker *checker, wide text) {
    UErrorCode status = U_ZERO_ERROR;
    wide out;
    out.length =
        uspoof_getSkeleton(checker, 0, text.units, text.length, out.units, MOST_UNITS, &status);
    return U_SUCCESS(status) ? out : text;
}

static bool is_blank(UChar unit) {
    return u_isUWhiteSpace(unit) || unit == 0x2800; /* the empty Braille cell */
}

static void write_form(wide text, char form[LIKENESS_TEXT]) {
    int32_t kept = 0;
    for (int32_t i = 0; i < text.length; i++)
        if (!is_blank(text.units[i]))
            text.units[kept++] = text.units[i];
        else if (kept && text.units[kept - 1] != ' ')
            text.units[kept++] = ' ';
    UErrorCode status = U_ZERO_ERROR;
    memset(form, 0, LIKENESS_TEXT);
    u_strToUTF8(form, LIKENESS_TEXT - 1, NULL, text.units,
                kept - (kept && text.units[kept - 1] == ' '), &status);
}

void likeness_of(const char *name, likeness *l) {
    UErrorCode status = U_ZERO_ERROR;
    wide text = {0};
    u_strFromUTF8WithSub(text.units, MOST_UNITS, &text.length, name, -1, '?', NULL, &status);
    text.length = MIN(text.length, MOST_UNITS);
    status = U_ZERO_ERROR;
    USpoofChecker *checker = uspoof_open(&status);
    wide looks = skeleton(checker, normalised(text, unorm2_getNFKCInstance));
    write_form(folded(skeleton(checker, folded(text))), l->forms[0]);
    write_form(folded(skeleton(checker, folded(looks))), l->forms[1]);
    uspoof_close(checker);
}

bool likeness_is_shared(const likeness *a, const likeness *b) {
    for (int i = 0; i < 4; i++)
        if (str_equal(a->forms[i / 2], b->forms[i % 2]))
            return true;
    return false;
}

int likeness_version(void) {
    UVersionInfo version;
    u_getUnicodeVersion(version);
    return version[0] * 100 + version[1];
}
