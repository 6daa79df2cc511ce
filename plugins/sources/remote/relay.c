/* Passes the user's commands on to the host. */
#include "kit/base/text.h"
#include "remote.h"

static void refuse(remote *r, parlor_request *request, const char *code, const char *why) {
    remote_feed(r, json_error_reply(code, why));
    if (request)
        r->host->answer(request, NULL, NULL);
}

static void send_now(remote *r, parlor_request *request, const char *command) {
    char word[PARLOR_NAME];
    copy_word(word, command);
    if (r->serves && choice_has("new|join|pair|race|rematch|chase", word))
        account_send_name(r);
    remote_send(r, str_equal(word, "rename") ? FOR_RENAMING : FOR_CLIENT, request, command);
}

/* A script's command waits for the link to come back; a key that was pressed meanwhile does not. */
static void pass_on(remote *r, parlor_request *request, const char *command) {
    parlor_error error;
    if (choice_has("text|json|pong", command)) { /* these would change the link itself */
        set_error(&error, "unknown command '%s'; try help", command);
        refuse(r, request, "unknown-command", error.message);
    } else if (opening_check_table(r, command, &error) < 0) {
        refuse(r, request, "unavailable", error.message);
    } else if (r->arrived) {
        send_now(r, request, command);
    } else if (request || r->greeted) {
        exchanges_add(&r->unsent, FOR_CLIENT, request, command);
        if (r->finished)
            remote_give_up(r);
    } else {
        r->has_refused = r->has_greeted;
        if (!r->has_greeted)
            r->host->set_note(r->host, CONNECTING);
        refuse(r, NULL, "unavailable", "the link to the host is down");
    }
}

void relay_command(void *instance, parlor_request *request, const char *command) {
    remote *r = instance;
    const place *p = &r->place;
    buffer spelled = {0};
    if (is_command(command, "login"))
        account_spell_login(r, operand_of(command), &spelled);
    else if (*p->wake && choice_has("continue", command))
        buffer_add(&spelled, p->wake); /* the host knows `continue` only on the link it slept on */
    else if (p->dozing && r->arrived)
        remote_send(r, FOR_OPENING, NULL, p->wake);
    pass_on(r, request, spelled.length ? buffer_text(&spelled) : command);
    buffer_free(&spelled);
}
