#include "pages/history_page.h"

#include <inttypes.h>
#include <time.h>

static void add_row(list *rows, const json_t *log) {
    char when[32] = "";
    time_t seconds = json_number_at(log, "time") / 1000;
    struct tm local;
    if (localtime_r(&seconds, &local))
        (void)strftime(when, sizeof when, "%d %b %H:%M", &local);

    list_item *item = list_add(rows, 0, "", "");
    char score[32] = "";
    int64_t moves = json_number_at(log, "moves");
    if (json_object_get(log, "score"))
        PRINT(score, "%" PRId64 " points", json_number_at(log, "score"));
    PRINT(item->label, "%s  %s", when, json_text_at(log, "game"));
    PRINT(item->value, "%s %5" PRId64 " move%s  %-10s", score, moves, moves == 1 ? " " : "s",
          json_text_at(log, "result"));
}

void history_add_rows(list *rows, const json_t *logs) {
    for (size_t i = 0; i < json_array_size(logs); i++)
        add_row(rows, json_array_get(logs, i));
}

void history_describe(buffer *out, const json_t *log) {
    const json_t *players = json_object_get(log, "players");
    for (size_t i = 0; i < json_array_size(players); i++)
        if (json_is_string(json_array_get(players, i)))
            buffer_join(out, " against ", json_string_value(json_array_get(players, i)));
    buffer_add(out, "   ");
    json_describe_options(out, json_object_get(log, "options"));
}
