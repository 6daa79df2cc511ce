#include "socket/lobby.h"

enum { LOBBY_TABLES = 24 };

/* Without a page, it asks as any host understands, and the answer is cut to size. */
const char *lobby_command(const char *page, char command[LOBBY_COMMAND]) {
    if (!*page)
        return "list";
    print_into(command, LOBBY_COMMAND, "list %.24s size=%d", page, LOBBY_TABLES);
    return command;
}

static const char *title_of(const json_t *games, const char *game) {
    for (size_t i = 0; i < json_array_size(games); i++)
        if (str_equal(json_text_at(json_array_get(games, i), "game"), game))
            return json_text_at(json_array_get(games, i), "title");
    return game;
}

/* Appends an object without its closing brace, and releases it. */
static void add_open_object(buffer *out, json_t *object) {
    buffer line = {0};
    json_add(&line, object, 0);
    buffer_append(out, buffer_text(&line), line.length - 1);
    buffer_free(&line);
}

/* The boards are most of the message, so they are joined in as the text that their rooms keep. */
frame *lobby_message(const parlor_event *tables, const rooms *all, const json_t *games,
                     dialect wanted) {
    json_t *reply = json_loadb(tables->line, tables->length, 0, NULL);
    json_t *entries = json_incref(json_object_get(reply, "tables"));
    buffer text = {0};
    json_object_del(reply, "tables");
    json_put(reply, "event", json_string("lobby"));
    json_put(reply, "size", json_integer(LOBBY_TABLES));
    add_open_object(&text, reply);
    buffer_add(&text, ",\"tables\":[");
    for (size_t i = 0, added = 0; i < MIN(json_array_size(entries), LOBBY_TABLES); i++) {
        json_t *entry = json_array_get(entries, i);
        if (!json_is_object(entry)) /* the list may be another host's */
            continue;
        json_put(entry, "title", json_string(title_of(games, json_text_at(entry, "game"))));
        json_put(entry, "waiting",
                 json_boolean(str_equal(json_text_at(entry, "status"), "waiting")));
        buffer_add(&text, added++ ? "," : "");
        add_open_object(&text, json_incref(entry));
        room *r = rooms_find(all, json_text_at(entry, "table"));
        if (r && r->table && r->table->game) {
            const buffer *picture = room_picture(r, wanted);
            buffer_add(&text, ",\"view\":");
            buffer_append(&text, buffer_text(picture), picture->length);
        }
        buffer_add(&text, "}");
    }
    buffer_add(&text, "]}");
    frame *f = frame_of_text(buffer_text(&text), text.length);
    buffer_free(&text);
    json_decref(entries);
    return f;
}
