#include "club/wording.h"

void wording_add_terms(buffer *out, const parlor_terms *terms) {
    buffer_add(out, terms_equal(terms, &(parlor_terms){0}) ? "" : ", ");
    terms_describe(out, terms);
}

void wording_add_terms_of(buffer *out, const json_t *game) {
    parlor_terms terms;
    terms_from_json(json_object_get(game, "terms"), &terms);
    wording_add_terms(out, &terms);
}
