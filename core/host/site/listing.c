/* All who ask for a page while it is being fetched share the next fetch, so the database gets one
 * question at a time for each page, however many guests there are. */
#include "host/site/listing.h"

#include "host/clients/reply.h"
#include "host/clients/request.h"
#include "host/lobby/directory.h"
#include "kit/present/listing.h"

#include <stdlib.h>

enum { LAST_PAGE = 1000000 };

typedef struct listed_page {
    LIST_ENTRY(listed_page) in_site;
    site *site;
    size_t first, count;
    parlor_request *asked, *waiting;
} listed_page;

static void fetch(listed_page *p);

static void write_reply(const char *listings, size_t total, buffer *line, buffer *text) {
    json_t *tables = listings ? json_loads(listings, 0, NULL) : NULL;
    json_t *reply =
        json_pack("{ss so sI ss*}", "event", "tables", "tables", tables ? tables : json_array(),
                  "total", (json_int_t)total, "message", listings ? NULL : CUT_OFF);
    if (listings)
        listing_add_tables(text, tables);
    else
        buffer_add(text, CUT_OFF);
    json_add_line(line, reply, 0);
}

static void on_listed(void *user, const char *listings, size_t total) {
    listed_page *p = user;
    site *s = p->site;
    buffer line = {0}, text = {0};
    write_reply(listings, total, &line, &text);
    for (parlor_request *request; (request = p->asked);) {
        p->asked = request->next;
        parlor_client *client = request_close(request);
        if (client)
            reply_ready_made(client, "tables", &line, &text);
    }
    buffer_free(&line);
    buffer_free(&text);
    if (p->waiting) {
        fetch(p);
    } else {
        LIST_REMOVE(p, in_site);
        free(p);
    }
    site_note_answer(s);
}

static void fetch(listed_page *p) {
    p->asked = p->waiting;
    p->waiting = NULL;
    p->site->questions++;
    p->site->keeper->list(p->site->keeper, true, p->first, p->count, on_listed, p);
}

void listing_reply(parlor_client *client, uint64_t page, size_t size) {
    site *s = client->core->site;
    if (!s) {
        directory_reply(client, page, size);
        return;
    }
    size_t first = (MIN(page, LAST_PAGE) - 1) * size;
    listed_page *p;
    LIST_FOREACH (p, &s->pages, in_site)
        if (p->first == first && p->count == size)
            break;
    if (!p) {
        p = mem_alloc(1, sizeof *p);
        *p = (listed_page){.site = s, .first = first, .count = size};
        LIST_INSERT_HEAD(&s->pages, p, in_site);
    }
    parlor_request *request = request_open(client);
    request->next = p->waiting;
    p->waiting = request;
    if (!p->asked)
        fetch(p);
}
