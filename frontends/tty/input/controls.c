#include "input/controls.h"

#include "abilities.h"

#include "kit/base/json.h"
#include "kit/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* A race is played once, and a rematch is for the whole field. */
static uint32_t with_club(const controls *c, uint32_t abilities) {
    const json_t *standings = club_standings_at(&c->club.replies, c->table);
    bool racing = standings && !club_is_chase(standings);
    bool has_game = c->table && c->table->game;
    if (has_game && c->table->terms->daily && abilities & (PARLOR_MAY_MOVE | PARLOR_MAY_RESTART))
        abilities |= HAS_STANDINGS;
    if (c->club.presence != CLUB_PRESENT || !(abilities & PARLOR_MAY_CHOOSE))
        return abilities;
    if (racing && abilities & PARLOR_MAY_RESTART && json_flag_at(standings, "final"))
        abilities |= CAN_REMATCH;
    if (racing)
        abilities = (abilities & ~(uint32_t)PARLOR_MAY_RESTART) | HAS_STANDINGS;
    return abilities | HAS_CLUB | (has_game || abilities & CAN_WAKE ? PARLOR_MAY_LEAVE : 0);
}

uint32_t controls_abilities(const controls *c) {
    uint32_t abilities = abilities_at(c->table, c->host->allowed(c->client));
    if (*c->sleeping && !(c->table && c->table->game))
        abilities |= CAN_WAKE;
    return with_club(c, coach_review_at(&c->coach, c->table) ? abilities | IN_REVIEW : abilities);
}

menu_facts controls_facts(const controls *c) {
    const char *account = club_account(&c->club.replies);
    return (menu_facts){c->table,
                        controls_abilities(c),
                        *account ? account : c->host->name(c->client),
                        c->palette->theme.name,
                        c->motion.enabled,
                        &c->keys,
                        *account};
}

/* Quitting does not queue behind a command that another host has yet to answer. */
void controls_send(controls *c, const char *command) {
    c->quitting |= str_equal(command, "quit");
    if (c->quitting)
        c->host->quit(c->host);
    else if (c->host->submit(c->client, command, strlen(command)) == 0)
        c->ready = false;
}

void controls_submit(controls *c, const char *command) {
    const char *question = c->host->question(c->client, command);
    if (!question) {
        controls_send(c, command);
        return;
    }
    c->menu.page = PAGE_NONE;
    c->question = question;
    buffer_clear(&c->if_agreed);
    buffer_add(&c->if_agreed, command);
}

void controls_answer(controls *c, bool agreed) {
    c->question = NULL;
    if (agreed)
        controls_send(c, buffer_text(&c->if_agreed));
    else
        editor_page_call_off(&c->menu.editor);
}

club *controls_brief_club(controls *c) {
    c->club.facts = controls_facts(c);
    c->club.seat = c->host->seat(c->client);
    c->club.ticker.now = uv_now(c->host->loop);
    return &c->club;
}

static void note_pairing(controls *c, const char *command) {
    const char *game = command + strlen("pair ");
    PRINT(c->club.pairing, "%s", command);
    if (str_equal(game, c->club.usual_game))
        return;
    PRINT(c->club.usual_game, "%s", game);
    c->host->remember(c->host, "usual-game", c->club.usual_game);
}

/* Parts of it are another host's words. */
static void give_chosen(controls *c, buffer *command) {
    buffer safe = {0};
    text_add_safely(&safe, buffer_text(command), false);
    buffer_clear(command);
    if (strncmp(buffer_text(&safe), "pair ", strlen("pair ")) == 0)
        note_pairing(c, buffer_text(&safe));
    if (safe.length)
        controls_submit(c, buffer_text(&safe));
    buffer_free(&safe);
}

static void send_questions(controls *c, buffer *questions) {
    char *copy = str_copy(buffer_text(questions));
    buffer_clear(questions);
    for (char *rest = copy; rest && *rest;)
        controls_send(c, strsep(&rest, "\n"));
    free(copy);
}

void controls_serve_club(controls *c) {
    club *pages = &c->club;
    give_chosen(c, &pages->command);
    send_questions(c, &pages->questions);
    if (pages->copied.length)
        PRINT(c->menu.copied, "%s", buffer_text(&pages->copied));
    buffer_clear(&pages->copied);
}

bool controls_show_club(const controls *c) {
    return c->club.open && c->table && c->menu.page == PAGE_NONE && !c->question;
}

void controls_refresh(controls *c) {
    if (menu_awaits_reviews(&c->menu) && c->ready) {
        buffer command = {0};
        progress_page_add_command(&c->menu.progress, &command);
        controls_send(c, buffer_text(&command));
        buffer_free(&command);
    }
    if (controls_show_club(c)) {
        club_poll(controls_brief_club(c));
        controls_serve_club(c);
    }
}

static void open_club(controls *c, club_page_id page) {
    c->club.days_back = 0;
    club_open(controls_brief_club(c), page);
    controls_serve_club(c);
}

/* A game that will wait for its player is never given up for a look at the lobby. */
static bool waits_for_user(const controls *c) {
    const parlor_table *t = c->table;
    uint32_t abilities = controls_abilities(c);
    if (!(abilities & HAS_CLUB) || c->host->seat(c->client) < 0 ||
        (t->game && !(abilities & IN_PLAY)))
        return false;
    return t->terms->days || (t->game && t->game->game->seats == 1 && !*t->terms->race &&
                              !t->practice && *club_account(&c->club.replies));
}

static void leave_table(controls *c) {
    if (able(controls_abilities(c), HAS_CLUB | CAN_WAKE)) {
        c->sleeping[0] = '\0';
        open_club(c, CLUB_LOBBY);
    } else {
        controls_submit(c, waits_for_user(c) ? "away" : "leave");
    }
}

/* Unlike an absolute seek, a step pauses, so the position stays on the screen. */
void controls_step_to(controls *c, size_t position) {
    char command[32];
    size_t now = c->table->timeline->position;
    PRINT(command, "seek %c%zu", position > now ? '+' : '-',
          MAX(position, now) - MIN(position, now));
    controls_submit(c, command);
}

void controls_grant(controls *c, menu_wish wish) {
    switch (wish) {
    case WISH_COMMAND:
        controls_submit(c, buffer_text(&c->menu.command));
        break;
    case WISH_THEME:
        palette_cycle(c->palette);
        break;
    case WISH_ANIMATION:
        c->motion.enabled = !c->motion.enabled;
        c->host->remember(c->host, "animation", c->motion.enabled ? "on" : "off");
        break;
    case WISH_QUIT:
        controls_submit(c, "quit");
        break;
    case WISH_LEAVE:
        leave_table(c);
        break;
    case WISH_LOBBY:
        if (waits_for_user(c) && c->table->terms->days)
            controls_submit(c, "away");
        open_club(c, CLUB_LOBBY);
        break;
    case WISH_STANDINGS:
        open_club(c, c->table->terms->daily ? CLUB_DAILY : CLUB_RACE);
        break;
    case WISH_NOTHING:
        break;
    }
}

void controls_warn(controls *c, const char *text) {
    if (strstr(c->warnings, text))
        return;
    if (strlen(c->warnings) + strlen(text) + 1 >= sizeof c->warnings)
        c->warnings[0] = '\0';
    size_t used = strlen(c->warnings);
    print_into(c->warnings + used, sizeof c->warnings - used, "%s%s", used ? "\n" : "", text);
}

void controls_free(controls *c) {
    menu_free(&c->menu);
    club_free(&c->club);
    coach_free(&c->coach);
    review_page_free(&c->review_page);
    buffer_free(&c->if_agreed);
}
