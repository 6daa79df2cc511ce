#include "host/site/shared/dossier.h"

#include "host/kinds/chairs.h"

#include <stdlib.h>
#include <string.h>

static void copy(char *to, size_t size, const char *text) {
    if (text)
        memcpy(to, text, strnlen(text, size - 1));
}

void dossier_make(dossier *d, parlor_client *client) {
    parlor_club *club = client->core->club;
    const hosting *h = client->seat >= 0 ? client->table->hosting : NULL;
    memset(d, 0, sizeof *d);
    copy(d->name, sizeof d->name, client->name);
    copy(d->account, sizeof d->account, client->account);
    copy(d->token, sizeof d->token, h ? h->chairs[client->seat].token : NULL);
    copy(d->sleeping_token, sizeof d->sleeping_token, client->sleeping_token);
    d->is_bot = client->is_bot;
    d->seat = client->seat;
    if (club)
        club->pack(club, client, &d->baggage);
}

static void replace(char **text, const char *fresh) {
    free(*text);
    *text = *fresh ? str_copy(fresh) : NULL;
}

void dossier_apply(const dossier *d, parlor_client *client) {
    replace(&client->name, d->name);
    replace(&client->sleeping_token, d->sleeping_token);
    PRINT(client->account, "%s", d->account);
    client->is_bot = d->is_bot;
}

json_t *dossier_to_json(const dossier *d) {
    return json_pack("{ss ss ss ss sb si sI so sb}", "name", d->name, "account", d->account,
                     "token", d->token, "sleeping", d->sleeping_token, "bot", d->is_bot, "seat",
                     d->seat, "device", (json_int_t)d->baggage.device, "pursuit",
                     json_safe_string(d->baggage.pursuit), "portable", d->baggage.is_portable);
}

void dossier_from_json(dossier *d, const json_t *object) {
    memset(d, 0, sizeof *d);
    copy(d->name, sizeof d->name, json_text_at(object, "name"));
    copy(d->account, sizeof d->account, json_text_at(object, "account"));
    copy(d->token, sizeof d->token, json_text_at(object, "token"));
    copy(d->sleeping_token, sizeof d->sleeping_token, json_text_at(object, "sleeping"));
    copy(d->baggage.pursuit, sizeof d->baggage.pursuit, json_text_at(object, "pursuit"));
    d->is_bot = json_flag_at(object, "bot");
    d->seat = (int)CLAMP(json_number_at(object, "seat"), -1, PARLOR_MAX_SEATS - 1);
    d->baggage.device = json_number_at(object, "device");
    d->baggage.is_portable = json_flag_at(object, "portable");
}
