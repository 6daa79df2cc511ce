#include "socket/receiving.h"

#include "kit/base/text.h"
#include "socket/lobby.h"
#include "socket/sending.h"

#include <libwebsockets.h>
#include <string.h>

enum { COMMANDS_WAIT_BEHIND = 1 << 16 }; /* bounds the replies that a stalled tab can pile up */

/* Returns what follows the command's first word if that is `word`, else NULL. */
static char *operand_of(char *command, const char *word) {
    size_t length = strcspn(command, " \t");
    bool matches = length == strlen(word) && strncasecmp(command, word, length) == 0;
    return matches ? text_trim(command + length) : NULL;
}

void tab_take_command(tab *t) {
    if (!t->client || !t->ready || !t->commands.length || t->backlog.bytes >= COMMANDS_WAIT_BEHIND)
        return;
    char command[PARLOR_MAX_COMMAND + 1];
    PRINT(command, "%s", buffer_text(&t->commands));
    buffer_consume(&t->commands, strlen(command) + 1);
    const char *page = t->dialect == LINES ? NULL : operand_of(command, "lobby");
    char listing[LOBBY_COMMAND];
    t->asked_for_lobby = page != NULL;
    const char *submitted = page ? lobby_command(page, listing) : command;
    t->ready = t->web->host->submit(t->client, submitted, strlen(submitted)) < 0;
}

static void begin_upload(tab *t, const char *title) {
    parlor_error error;
    if (!(t->web->host->allowed(t->client) & PARLOR_MAY_BROWSE))
        tab_queue_error(t, "not-allowed", "only the player of a local game can open a log");
    else if (upload_begin(&t->upload, title, t->web->max_upload, &error) < 0)
        tab_queue_error(t, "unavailable", error.message);
}

static void end_upload(tab *t) {
    parlor_error error;
    int fd = upload_end(&t->upload, &error);
    if (fd < 0 || t->web->host->replay(t->client, t->upload.title, fd, &error) < 0)
        tab_queue_error(t, fd == PARLOR_EFULL ? "limit" : "unavailable", error.message);
}

static void receive_binary(tab *t, const char *bytes, size_t length, bool last) {
    if (t->upload.fd < 0) {
        tab_queue_error(t, "not-allowed", "a binary message must follow an accepted `upload NAME`");
        tab_finish(t);
        return;
    }
    upload_add(&t->upload, bytes, length);
    if (last)
        end_upload(t);
}

static void take_message(tab *t) {
    char text[PARLOR_MAX_COMMAND + 1];
    PRINT(text, "%s", buffer_text(&t->message));
    bool whole = strlen(text) == t->message.length;
    buffer_free(&t->message);
    char *command = text_trim(text);
    const char *title = operand_of(command, "upload");
    if (!whole || strpbrk(command, "\r\n\v\f"))
        tab_queue_error(t, "unknown-command", "a message is one line of text");
    else if (title)
        begin_upload(t, title);
    else if (*command && (t->dialect != LINES || !choice_has("pong", command)))
        buffer_append(&t->commands, command, strlen(command) + 1);
    tab_make_due(t);
}

bool tab_is_flooded(const tab *t) {
    return t->client && (t->commands.length > PARLOR_MAX_COMMAND || t->backlog.bytes > MOST_BEHIND);
}

void tab_receive_pong(tab *t) {
    if (t->client)
        liveness_heard(&t->liveness, tab_now(t));
}

void tab_receive(tab *t, const char *bytes, size_t length) {
    if (!t->client)
        return;
    liveness_heard(&t->liveness, tab_now(t));
    bool last = lws_is_final_fragment(t->wsi) && !lws_remaining_packet_payload(t->wsi);
    if (lws_frame_is_binary(t->wsi)) {
        receive_binary(t, bytes, length, last);
    } else if (t->message.length + length > PARLOR_MAX_COMMAND) {
        tab_queue_error(t, "limit", "a command has at most 4096 bytes");
        tab_finish(t);
    } else {
        buffer_append(&t->message, length ? bytes : "", length);
        if (last)
            take_message(t);
    }
    if (tab_is_flooded(t)) {
        t->paused = true;
        lws_rx_flow_control(t->wsi, 0);
    }
}
