#include "host/clients/reply.h"

#include "host/loop/vitals.h"
#include "kit/base/text.h"

#include <stdarg.h>

void reply_ready_made(parlor_client *client, const char *name, const buffer *line,
                      const buffer *text) {
    client_tell(client, &(parlor_event){.type = PARLOR_EVENT_REPLY,
                                        .table = (parlor_table *)client->table,
                                        .name = name,
                                        .line = buffer_text(line),
                                        .length = line->length,
                                        .text = buffer_text(text)});
}

void client_reply(parlor_client *client, json_t *line, const char *text) {
    buffer encoded = {0};
    buffer safe = {0};
    if (str_equal(json_text_at(line, "event"), "error"))
        vitals_count_refusal(client->core, json_text_at(line, "code"));
    json_add_line(&encoded, json_incref(line), JSON_REAL_PRECISION(10));
    text_add_safely(&safe, text, true);
    reply_ready_made(client, json_text_at(line, "event"), &encoded, &safe);
    buffer_free(&encoded);
    buffer_free(&safe);
    json_decref(line);
}

void reply_ok(parlor_client *client, const char *text) {
    client_reply(client, json_pack("{ss so}", "event", "ok", "message", json_safe_string(text)),
                 text);
}

#define LEFT_TABLE "You have left the table."

void reply_left(parlor_client *client, const char *table_name) {
    client_reply(client,
                 json_pack("{ss ss ss}", "event", "ok", "left", table_name, "message", LEFT_TABLE),
                 LEFT_TABLE);
}

void reply_away(parlor_client *client, const char *table_name, bool keeps_seat) {
    const char *text = keeps_seat ? "You have stepped away from the table." : LEFT_TABLE;
    client_reply(client,
                 json_pack("{ss ss sb ss}", "event", "ok", "left", table_name, "away", true,
                           "message", text),
                 text);
}

void reply_cut_off(parlor_client *client) {
    json_t *line = json_error_reply("unavailable", CUT_OFF);
    json_put(line, "paused", json_true());
    client_reply(client, line, CUT_OFF);
}

void reply_error(parlor_client *client, const char *code, const char *pattern, ...) {
    parlor_error error;
    va_list arguments;
    va_start(arguments, pattern);
    set_error_list(&error, pattern, arguments);
    va_end(arguments);
    client_reply(client, json_error_reply(code, error.message), error.message);
}
