/* The daily game: its standings, the user's streak, and their line to share. */
#include "club/pages.h"

#include "kit/base/days.h"
#include "kit/present/own_side.h"

#include <inttypes.h>

enum { MOST_DAYS_BACK = 365 };

/* Without a host, the racers are the user's own tries. */
static bool is_hosted(const club *c) {
    return c->facts.abilities & PARLOR_MAY_SIT;
}

static void ask(club *c) {
    char day[DAY_TEXT];
    day_write(day_of(unix_milliseconds() - (int64_t)c->days_back * DAY_MS), day);
    const parlor_table *table = c->facts.table;
    club_ask(c, "standings daily %s %s", c->days_back ? day : "",
             table->game && table->terms->daily ? table->game->name : "");
}

static void add_intro(club *c, const json_t *daily, buffer *out) {
    const json_t *you = json_object_get(daily, "you");
    int64_t streak = json_number_at(daily, "streak");
    buffer_print(out, "Everyone gets the same game of %.40s, and the first try counts.",
                 club_game_title(&c->replies, json_text_at(daily, "game")));
    buffer told = {0};
    if (you && !is_hosted(c)) {
        buffer_print(&told, "Your first try has %" PRId64 " points.", json_number_at(you, "score"));
    } else if (you) {
        buffer_print(&told, "You have %" PRId64 " points, ", json_number_at(you, "score"));
        place_add(&told, json_number_at(you, "place"));
        buffer_print(&told, " of %" PRId64 ".", json_number_at(daily, "total"));
    }
    if (streak > 0)
        buffer_print(&told, "%sStreak: %" PRId64 " day%s.", told.length ? " " : "", streak,
                     streak == 1 ? "" : "s");
    if (!json_flag_at(daily, "final")) {
        int64_t left = ticker_left(&c->ticker, json_number_at(daily, "remaining"),
                                   c->replies.heard[SAID_DAILY]);
        buffer_print(&told, "%sThe day ends in %s.", told.length ? " " : "",
                     ticker_roughly(&c->ticker, left).text);
    }
    if (told.length)
        buffer_join(out, "\n", buffer_text(&told));
    if (*json_text_at(daily, "share"))
        buffer_print(out, "\n%.300s", json_text_at(daily, "share"));
    buffer_free(&told);
}

static void add_way_in(const club *c, sheet *s, const json_t *daily) {
    const json_t *you = json_object_get(daily, "you");
    const parlor_table *table = c->facts.table;
    bool unfinished = you && !json_flag_at(you, "done");
    deed *d;
    if (is_hosted(c) && !*club_account(&c->replies)) {
        d = sheet_add(s, "Claim a name to play", "");
        d->page = CLUB_ACCOUNT;
    } else if (unfinished && table->game && str_equal(table->id, json_text_at(you, "id"))) {
        d = sheet_add(s, "Go on with your try", "");
        d->page = CLUB_BOARD;
    } else if (unfinished && is_hosted(c)) {
        d = sheet_add_command(s, "Go on with your try", "", "join %s", json_text_at(you, "table"));
    } else {
        const char *label = unfinished ? "Go on with your try"
                            : you      ? "Play it again, as practice"
                                       : "Play today's game";
        d = sheet_add_command(s, label, "", "new %s daily=on", json_text_at(daily, "game"));
    }
    d->verb = "choose";
}

/* Until the day has ended, its games cannot be seen. */
static void add_player(const club *c, sheet *s, const json_t *daily, const json_t *entry) {
    const json_t *you = json_object_get(daily, "you");
    deed *d = leaders_page_add_score(
        s, entry, you && str_equal(json_text_at(you, "name"), json_text_at(entry, "name")));
    if (!json_flag_at(daily, "final")) {
        d->verb = NULL;
        d->command[0] = d->chased[0] = '\0';
    }
}

static void add_try(sheet *s, const json_t *entry) {
    const char *id = json_text_at(entry, "id");
    deed *d = leaders_page_add_score(s, entry, false);
    PRINT(sheet_last(s)->label, "%s", json_flag_at(entry, "practice") ? "Practice" : "First try");
    *d = (deed){0};
    if (!json_flag_at(entry, "done"))
        return;
    deed_replay(d, id, true);
    PRINT(d->command, "replay %s", id);
}

static void build(club *c, sheet *s) {
    const json_t *daily = c->replies.said[SAID_DAILY], *field = json_object_get(daily, "racers");
    buffer_add(&s->title, "Daily game");
    if (!daily)
        return;
    add_intro(c, daily, &s->intro);
    const char *share = json_text_at(daily, "share");
    if (*share) {
        deed *copy = sheet_add(s, "Copy your result", "");
        copy->copied = share;
        copy->verb = "copy";
    }
    if (!json_flag_at(daily, "final"))
        add_way_in(c, s, daily);
    deed *day = sheet_add(s, "Day", json_text_at(daily, "day"));
    day->number = &c->days_back;
    day->most = MOST_DAYS_BACK;
    PRINT(day->command, "standings daily"); /* so that it stays selected as the rows change */
    sheet_last(s)->adjustable = true;
    sheet_add_heading(s, is_hosted(c) ? "Standings" : "Your tries");
    for (size_t i = 0; i < json_array_size(field); i++)
        if (is_hosted(c))
            add_player(c, s, daily, json_array_get(field, i));
        else
            add_try(s, json_array_get(field, i));
    if (!json_array_size(field))
        sheet_add_note(s, is_hosted(c) ? "Nobody has played it." : "None.");
}

const club_page daily_page = {.tab = "Daily", .build = build, .ask = ask};
