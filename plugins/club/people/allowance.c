#include "people/allowance.h"

enum { FEWEST_SWEPT = 1024 };

static void forget_settled(allowance *a, uint64_t now) {
    const char *address;
    json_t *paid_at;
    void *next;
    json_object_foreach_safe(a->paid_at, next, address, paid_at) {
        if ((uint64_t)json_integer_value(paid_at) <= now)
            json_object_del(a->paid_at, address);
    }
    a->sweep_at = 2 * json_object_size(a->paid_at);
}

uint64_t allowance_take(allowance *a, const char *address, uint64_t most, uint64_t now) {
    if (json_object_size(a->paid_at) >= MAX(a->sweep_at, FEWEST_SWEPT))
        forget_settled(a, now);
    uint64_t paid_at = MAX((uint64_t)json_number_at(a->paid_at, address), now) + a->span_ms / most;
    if (paid_at > now + a->span_ms)
        return (paid_at - now - a->span_ms + 999) / 1000;
    json_put(a->paid_at, address, json_integer((json_int_t)paid_at));
    return 0;
}

void allowance_return(allowance *a, const char *address, uint64_t most) {
    json_t *paid_at = json_object_get(a->paid_at, address);
    json_integer_set(paid_at, json_integer_value(paid_at) - (json_int_t)(a->span_ms / most));
}
