#include "kit/io/threads.h"

#include <stdlib.h>

void thread_start(uv_thread_t *thread, uv_thread_cb run, void *user) {
    uv_thread_options_t options = {.flags = UV_THREAD_HAS_STACK_SIZE, .stack_size = 1 << 20};
    if (uv_thread_create_ex(thread, &options, run, user) == 0)
        return;
    fputs("parlor: cannot start a thread\n", stderr);
    abort();
}

uint64_t thread_now(void) {
    return uv_hrtime() / 1000000;
}

void thread_wait_until(uv_cond_t *changed, uv_mutex_t *lock, uint64_t due) {
    uint64_t now = thread_now();
    if (due == THREAD_NEVER)
        uv_cond_wait(changed, lock);
    else if (due > now)
        uv_cond_timedwait(changed, lock, (due - now) * 1000000);
}
