/* Threads of a plugin's own, for work that must not wait its turn in libuv's pool. */
#ifndef KIT_THREADS_H
#define KIT_THREADS_H

#include <stdint.h>
#include <uv.h>

/* With a stack of 1 MiB. Aborts if there is no room for it, as running out of memory does. */
void thread_start(uv_thread_t *thread, uv_thread_cb run, void *user);

/* Milliseconds that never step back, on any thread. */
uint64_t thread_now(void);

#define THREAD_NEVER UINT64_MAX

/* Waits until `changed` is signalled or thread_now reaches `due`. It may also return early. */
void thread_wait_until(uv_cond_t *changed, uv_mutex_t *lock, uint64_t due);

#endif
