#include "commands.h"

#include "answers.h"
#include "boards.h"
#include "daily.h"
#include "kit/base/text.h"
#include "kit/present/standings.h"
#include "pairing.h"
#include "people/accounts.h"
#include "races/entering.h"
#include "races/listing.h"
#include "waves.h"

#include <string.h>

static void command_standings(member *m, parlor_request *request, char *rest) {
    char *which_day = *rest || !m->race ? standings_after_daily(rest) : NULL;
    if (which_day)
        daily_answer_standings(m, request, which_day);
    else
        race_answer_standings(m, request, rest);
}

static void filter_new(member *m, parlor_request *request, char *rest) {
    if (!daily_take_new(m, request, rest))
        m->club->hosting->pass(request);
}

static void filter_join(member *m, parlor_request *request, char *rest) {
    if (!race_take_visit(m, request, rest, true))
        m->club->hosting->pass(request);
}

static void filter_watch(member *m, parlor_request *request, char *rest) {
    if (!race_take_visit(m, request, rest, false))
        m->club->hosting->pass(request);
}

/* Withdrawing must not resign a game that has nothing to do with it. */
static void filter_leave(member *m, parlor_request *request, char *rest) {
    club *c = m->club;
    const parlor_table *playing_at = member_playing_at(m);
    bool has_table = c->hosting->table_of(m->client) != NULL;
    char code[PARLOR_WORD];
    PRINT(code, "%s", m->race && !*rest ? m->race->code : "");
    if (*code)
        race_leave(m);
    if (!*rest && waves_withdraw(m))
        answer(c, request,
               json_pack("{ss sb ss}", "event", "ok", "withdrawn", true, "message",
                         "You are no longer looking for an opponent."));
    else if (*code && (!has_table || (playing_at && !str_equal(playing_at->terms->race, code))))
        answer(c, request,
               json_pack("{ss ss* ss ss}", "event", "ok", "left", has_table ? NULL : code, "race",
                         code, "message", "You have left the race."));
    else
        c->hosting->pass(request);
}

static club_command command_club;

#define SEATED PARLOR_MAY_SIT, PARLOR_COMMAND_RELAYED
#define ANYONE 0, PARLOR_COMMAND_RELAYED
#define FILTER "", 0, PARLOR_COMMAND_FILTER

/* clang-format off */
#define COMMANDS(ROW)                                                                              \
    ROW(command_register, "register", "NAME", "claim a name as your account", SEATED)              \
    ROW(command_login, "login", "KEY|CODE", "sign in", SEATED)                                     \
    ROW(command_account, "account", "", "show who you are, and your unfinished games", ANYONE)     \
    ROW(command_logout, "logout", "", "play as a guest again", SEATED)                             \
    ROW(command_link, "link", "[ADDRESS]", "make a code that adds another device", SEATED)         \
    ROW(command_devices, "devices", "", "list your devices", SEATED)                               \
    ROW(command_device, "device", "LABEL", "name this device", SEATED)                             \
    ROW(command_revoke, "revoke", "N", "destroy the key of a device", SEATED)                      \
    ROW(command_recovery, "recovery", "", "make a recovery key", SEATED)                           \
    ROW(command_delete_account, "delete-account", "NAME", "delete your account for good", SEATED)  \
    ROW(command_pair, "pair", "GAME [clock=3+2] [rated=on]", "find an opponent", SEATED)           \
    ROW(command_race, "race", "GAME [goal=TILE] [minutes=N]", "open a race", SEATED)               \
    ROW(command_races, "races", "", "list the races, to join or watch", ANYONE)                    \
    ROW(command_go, "go", "", "begin the race that you have opened", SEATED)                       \
    ROW(command_rematch, "rematch", "", "race the same people again", SEATED)                      \
    ROW(command_standings, "standings", "[CODE|daily]", "show how a race or the day stands",       \
        ANYONE)                                                                                    \
    ROW(command_player, "player", "[NAME]", "show a profile", ANYONE)                              \
    ROW(command_leaders, "leaders", "GAME [today|week|all]", "show a leaderboard", ANYONE)         \
    ROW(command_club, "club", "", "list the club's commands", ANYONE)                              \
    ROW(filter_name, "name", "", FILTER)                                                           \
    ROW(filter_name, "rename", "", FILTER)                                                         \
    ROW(filter_new, "new", "", FILTER)                                                             \
    ROW(filter_join, "join", "", FILTER)                                                           \
    ROW(filter_rejoin, "rejoin", "", FILTER)                                                       \
    ROW(filter_watch, "watch", "", FILTER)                                                         \
    ROW(filter_leave, "leave", "", FILTER)
/* clang-format on */

#define AS_DESCRIPTION(run, ...) {__VA_ARGS__},
#define AS_HANDLER(run, ...) run,

const parlor_command club_commands[] = {COMMANDS(AS_DESCRIPTION){0}};
static club_command *const handlers[] = {COMMANDS(AS_HANDLER)};

static void command_club(member *m, parlor_request *request, char *rest) {
    json_t *names = json_array();
    buffer text = {0};
    for (const parlor_command *about = club_commands; !(about->flags & PARLOR_COMMAND_FILTER);
         about++) {
        json_array_append_new(names, json_string(about->name));
        buffer_print(&text, "%s %-*s %s\n", about->name, 34 - (int)strlen(about->name),
                     about->arguments, about->help);
    }
    buffer_add(&text,
               "After `new GAME vs=human` can come clock=3+2 or days=3, rated=on and private=on.\n"
               "`new 2048 daily=on` is today's game.");
    answer(
        m->club, request,
        json_pack("{ss so ss}", "event", "help", "commands", names, "message", buffer_text(&text)));
    buffer_free(&text);
}

/* A filter sees its command before the host has checked anyone's rights. */
void commands_run(void *instance, parlor_request *request, const char *line) {
    club *c = instance;
    parlor_client *client = c->host->asker(request);
    char word[PARLOR_MAX_COMMAND + 1];
    PRINT(word, "%s", line);
    char *rest = word + strcspn(word, " ");
    if (*rest)
        *rest++ = '\0';
    size_t i = 0;
    while (!str_equal(club_commands[i].name, word))
        i++;
    bool may_play = c->host->allowed(client) & PARLOR_MAY_SIT;
    member *m = member_of(c, client);
    if ((club_commands[i].flags & PARLOR_COMMAND_FILTER) && !may_play &&
        !choice_has("watch|leave", word))
        c->hosting->pass(request);
    else
        handlers[i](m, request, rest);
    if (m->racer && m->race->state < RACE_RUNNING) /* nobody waits for two things at once */
        waves_withdraw(m);
}
