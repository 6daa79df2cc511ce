#include "exchange.h"

#include "kit/base/json.h"
#include "kit/base/text.h"
#include "words.h"

#include <stdlib.h>
#include <string.h>

void exchanges_add(struct exchanges *list, purpose why, parlor_request *request,
                   const char *command) {
    size_t size = strlen(command) + sizeof "\nping";
    exchange *e = mem_alloc(1, sizeof *e + size);
    e->purpose = why;
    e->request = request;
    print_into(e->command, size, "%s\nping", command);
    STAILQ_INSERT_TAIL(list, e, next);
}

bool exchange_is(const exchange *e, const char *words) {
    char word[PARLOR_NAME];
    copy_word(word, e ? e->command : "");
    return *word && choice_has(words, word);
}

void exchange_empty(exchange *e) {
    memcpy(e->command, "ping", sizeof "ping");
}

void exchanges_send(struct exchanges *unsent, struct exchanges *sent, host_link *l) {
    const exchange *e;
    STAILQ_FOREACH (e, unsent, next)
        link_send(l, e->command);
    STAILQ_CONCAT(sent, unsent);
}

void exchanges_settle(struct exchanges *list, const parlor_host *host, const char *trouble) {
    exchange *oldest = STAILQ_FIRST(list);
    if (!oldest)
        return;
    STAILQ_REMOVE_HEAD(list, next);
    buffer error = {0};
    if (trouble)
        json_add_line(&error, json_error_reply("unavailable", trouble), 0);
    if (oldest->request)
        host->answer(oldest->request, trouble ? buffer_text(&error) : NULL, NULL);
    buffer_free(&error);
    free(oldest);
}

void exchanges_fail(struct exchanges *list, const parlor_host *host, const char *trouble) {
    while (!STAILQ_EMPTY(list))
        exchanges_settle(list, host, trouble);
}
