#include "errand.h"

#include <stdlib.h>
#include <string.h>

static void take_line(errand *e, char *rest) {
    const char *word = strsep(&rest, " ");
    e->joins |= str_equal(word, "join");
    e->for_people |= str_equal(word, "people");
    e->only_asks |= str_equal(word, "ask");
    e->named |= str_equal(word, "name");
    e->is_bot |= str_equal(word, "bot");
    e->stays |= str_equal(word, "stays");
    e->registers |= str_equal(word, "register");
    if (rest && !e->login && str_equal(word, "login"))
        e->login = str_copy(rest);
    if (rest && !e->daily && str_equal(word, "daily"))
        e->daily = str_copy(rest);
}

static void take_page(errand *e, const site *where) {
    if (e->only_asks)
        return;
    if (!e->opening && where->page != PAGE_LOBBY)
        e->opening = str_format(
            "%s %s", e->joins && where->page == PAGE_TO_ENTER ? "join" : "watch", where->code);
    if (!e->login && *where->link_code)
        e->login = str_copy(where->link_code);
}

int errand_parse(const char *argument, errand *e, site *where, parlor_error *error) {
    char *copy = str_copy(argument), *rest = copy;
    char *opening = strsep(&rest, "\n");
    int status = site_parse(strsep(&opening, " "), where, error);
    *e = (errand){.opening = opening ? str_copy(opening) : NULL};
    while (rest)
        take_line(e, strsep(&rest, "\n"));
    free(copy);
    take_page(e, where);
    return status;
}

void errand_free(errand *e) {
    free(e->opening);
    free(e->daily);
    free(e->login);
}
