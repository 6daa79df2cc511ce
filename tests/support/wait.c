#include "support/test.h"

#include <uv.h>

double now_milliseconds(void) {
    return (double)uv_hrtime() / 1e6;
}

void keep_waiting(double began, const char *what, const char *file, int number) {
    double waited = now_milliseconds() - began;
    if (waited > PATIENCE_MILLISECONDS)
        _ck_assert_failed(file, number, "", "gave up waiting until %s", what);
    uv_sleep(waited < 100 ? 1 : 20);
}
