#include "support/relay.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { CLIENT, SERVER, GLANCE_MS = 20 };

static void run(void *thing) {
    relay *r = thing;
    while (poll(&(struct pollfd){r->listening, POLLIN, 0}, 1, GLANCE_MS) < 1)
        if (r->ending)
            return;
    const int ends[2] = {accept4(r->listening, NULL, NULL, SOCK_CLOEXEC), r->server};
    struct pollfd waiting[2] = {{ends[CLIENT], POLLIN, 0}, {ends[SERVER], POLLIN, 0}};
    while (!r->ending) {
        poll(waiting, 2, GLANCE_MS);
        for (int from = CLIENT; from <= SERVER; from++) {
            char bytes[4096];
            if (!waiting[from].revents)
                continue;
            ssize_t count = recv(ends[from], bytes, sizeof bytes, 0);
            if (count <= 0)
                waiting[from].fd = -1;
            else if (!r->cut && send(ends[!from], bytes, (size_t)count, MSG_NOSIGNAL) == count)
                r->passed += from == CLIENT;
        }
    }
    close(ends[CLIENT]);
}

static void release(void *thing) {
    relay *r = thing;
    r->ending = true;
    uv_thread_join(&r->thread);
    free(r);
}

relay *relay_open(const char *server) {
    listener spare = listener_open();
    int to_server = stream_connect(server, 0)->to;
    relay *r = own(mem_alloc(1, sizeof *r), release);
    r->address = spare.address;
    r->listening = spare.fd;
    r->server = to_server;
    ck_assert_int_eq(uv_thread_create(&r->thread, run, r), 0);
    return r;
}
