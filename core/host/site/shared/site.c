#include "host/site/shared/site.h"

#include <string.h>

void site_note_answer(site *s) {
    s->questions--;
    if (s->answered)
        s->answered(s);
}

void site_wake_seekers(void *s) {
    clients_wake(&((site *)s)->seeking);
}

bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}
