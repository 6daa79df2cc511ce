/* The full-screen terminal frontend. This file ties keys, events and signals to frames. Each folder
 * calls only those after it: input/ says what keys do; club/, pages/ and draw/ make a frame of a
 * lobby, a menu or the board; and terminal/ speaks to the device. */
#include "abilities.h"
#include "draw/cursor.h"
#include "draw/scene.h"
#include "input/hearing.h"
#include "input/typing.h"
#include "terminal/clipboard.h"
#include "terminal/display.h"

#include "kit/base/buffer.h"
#include "kit/io/handles.h"

#include <parlor/coaching.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BACKGROUND_CHECK_MS = 200, COUNTDOWN_MS = 500, PROGRESS_REFRESH_MS = 1000 };

typedef struct tty {
    const parlor_host *host;
    display display;
    palette palette;
    controls controls;
    typing typing;
    buffer addresses;
    bool greeted; /* the client has had its first events */
    bool stale;   /* the screen no longer shows the truth */
    bool moved;   /* since the last frame */
    bool hung_up;

    handles handles;
    uv_poll_t keyboard, room;
    uv_prepare_t frame;
    uv_timer_t background, animation;
    uv_signal_t resized, suspended, continued;
} tty;

static void on_keyboard(uv_poll_t *poll, int status, int events) {
    tty *t = poll->data;
    char bytes[KEYS_PER_READ];
    int waiting = 0;
    /* Ctrl-C and Ctrl-Z discard pending input, and reading none would block. */
    if (status == 0 && ioctl(t->display.keyboard, FIONREAD, &waiting) == 0 && waiting == 0)
        return;
    ssize_t length = waiting ? read(t->display.keyboard, bytes, sizeof bytes) : 0;
    if (length > 0) {
        typing_add(&t->typing, &t->controls, bytes, (size_t)length, uv_now(t->host->loop));
        t->stale = true;
    } else {
        t->hung_up = true;
        t->host->quit(t->host);
    }
}

static bool awaits_reviews(const controls *c) {
    return c->menu.page == PAGE_PROGRESS && progress_page_is_partial(&c->menu.progress);
}

static void on_animation(uv_timer_t *timer) {
    tty *t = timer->data;
    t->stale = true;
    if (awaits_reviews(&t->controls) && t->controls.ready) {
        buffer command = {0};
        progress_page_add_command(&t->controls.menu.progress, &command);
        controls_send(&t->controls, buffer_text(&command));
        buffer_free(&command);
    }
    if (controls_show_club(&t->controls)) {
        club_poll(controls_brief_club(&t->controls));
        controls_serve_club(&t->controls);
    }
}

static layout draw_scene(tty *t, const menu_facts *facts) {
    controls *c = &t->controls;
    return scene_draw(&(scene){.display = &t->display,
                               .palette = &t->palette,
                               .keys = &c->keys,
                               .table = c->table,
                               .abilities = facts->abilities,
                               .seat = t->host->seat(c->client),
                               .user = facts->user,
                               .addresses = buffer_text(&t->addresses),
                               .warnings = c->warnings,
                               .refusal = c->refusal,
                               .sleeping = c->sleeping,
                               .question = c->question,
                               .hint = c->coach.hint,
                               .review = coach_review_at(&c->coach, c->table),
                               .club = &c->club.replies,
                               .ticker = &c->club.ticker,
                               .motion = &c->motion,
                               .cursor = c->cursor,
                               .moved = t->moved});
}

static bool counts_down(const parlor_table *table) {
    for (int i = 0; table && i < PARLOR_MAX_SEATS; i++)
        if (table->seats[i].presence == PARLOR_AWAY && !table->terms->days &&
            table->hold_left(table, i) > 0)
            return true;
    return false;
}

/* The note tells of a link that is down, and of waiting. A race's room shows it itself. */
static const char *club_notice(const controls *c) {
    if (*c->refusal)
        return c->refusal;
    bool in_room = c->club.page == CLUB_RACE &&
                   str_equal(json_text_at(c->club.replies.said[SAID_RACE], "state"), "open");
    return *c->warnings || in_room ? c->warnings : c->table->note;
}

static void draw(tty *t) {
    controls *c = &t->controls;
    menu_facts facts = controls_facts(c);
    bool in_menu = c->menu.page != PAGE_NONE;
    ticker *times = &controls_brief_club(c)->ticker;
    times->sleep = 0;
    if (c->motion.running && motion_advance(&c->motion, times->now))
        ticker_wake_in(times, MOTION_FRAME_MS);
    else if (counts_down(c->table))
        ticker_wake_in(times, COUNTDOWN_MS);
    else if (awaits_reviews(c))
        ticker_wake_in(times, PROGRESS_REFRESH_MS);
    if (c->club.open && c->menu.page == PAGE_HELP)
        facts.abilities = IN_CLUB;
    display_want_mouse(&t->display, in_menu || c->club.open || c->review_page.open ||
                                        facts.abilities & CAN_CHOOSE);
    if (*c->menu.copied) {
        clipboard_offer(&t->display.spool, c->menu.copied);
        PRINT(c->refusal, "Offered to the clipboard: %s", c->menu.copied);
        c->menu.copied[0] = '\0';
    }
    erase();
    if (in_menu)
        menu_draw(&c->menu, &facts, &t->palette, c->refusal);
    else if (controls_show_club(c))
        club_draw(&c->club, &t->palette, club_notice(c));
    else if (c->review_page.open && !c->question)
        review_page_draw(&c->review_page, c->coach.review, &t->palette,
                         table_is_recorded(c->table));
    else
        c->layout = draw_scene(t, &facts);
    display_send_frame(&t->display);
    t->stale = t->moved = false;
    if (times->sleep)
        uv_timer_start(&t->animation, on_animation, (uint64_t)times->sleep, 0);
    else
        uv_timer_stop(&t->animation);
}

static void on_background_check(uv_timer_t *timer);

/* A shell sends no signal when it brings a running job to the foreground, so that is polled. */
static void take_terminal(tty *t) {
    if (display_in_foreground(&t->display)) {
        uv_timer_stop(&t->background);
        display_take(&t->display);
        t->stale = true;
    } else {
        uv_timer_start(&t->background, on_background_check, BACKGROUND_CHECK_MS, 0);
    }
}

static void on_background_check(uv_timer_t *timer) {
    take_terminal(timer->data);
}

static void on_room(uv_poll_t *poll, int status, int events) {
    tty *t = poll->data;
    spool_send(&t->display.spool);
}

static void poll_while(uv_poll_t *poll, bool wanted, int events, uv_poll_cb on) {
    if (!wanted)
        uv_poll_stop(poll);
    else if (!uv_is_active((uv_handle_t *)poll))
        uv_poll_start(poll, events, on);
}

/* However much has happened in this turn of the loop, or while the terminal was behind, it makes
 * one frame. */
static void before_waiting(uv_prepare_t *prepare) {
    tty *t = prepare->data;
    if (t->controls.repaint)
        take_terminal(t);
    t->controls.repaint = false;

    bool present = t->display.taken && !t->hung_up && !uv_is_active((uv_handle_t *)&t->background);
    if (present && t->stale && t->greeted && !display_is_behind(&t->display))
        draw(t);
    poll_while(&t->keyboard, present && !typing_waits(&t->typing), UV_READABLE, on_keyboard);
    poll_while(&t->room, display_is_behind(&t->display), UV_WRITABLE, on_room);
}

static void on_disturbed(uv_signal_t *signal, int number) {
    take_terminal(signal->data);
}

static void on_suspend(uv_signal_t *signal, int number) {
    tty *t = signal->data;
    uv_poll_stop(&t->keyboard);
    display_release(&t->display);
    uv_signal_stop(signal);
    (void)raise(SIGTSTP);
    uv_signal_start(signal, on_suspend, SIGTSTP);
    take_terminal(t);
}

static void on_client_event(void *user, const parlor_event *event) {
    tty *t = user;
    t->moved |= event->type == PARLOR_EVENT_MOVE;
    t->greeted |= event->type == PARLOR_EVENT_READY || t->controls.menu.page == PAGE_DRILL;
    t->stale = true;
    hearing_take(&t->controls, event);
    if (event->type == PARLOR_EVENT_READY)
        typing_advance(&t->typing, &t->controls);
}

static void on_service_event(void *instance, const parlor_event *event) {
    tty *t = instance;
    if (event->type == PARLOR_EVENT_WARNING)
        controls_warn(&t->controls, event->text);
    else if (event->type == PARLOR_EVENT_ADDRESS)
        buffer_join(&t->addresses, "   ", event->text);
    else if (event->type == PARLOR_EVENT_CLOSE && event->table == t->controls.table)
        t->controls.table = NULL;
    t->stale = true;
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    tty *t = *instance = mem_alloc(1, sizeof *t);
    t->host = t->controls.host = host;
    t->handles = (handles){.loop = host->loop};
    /* Before ncurses starts, which installs its own handlers where it finds none. */
    handles_signal(&t->handles, &t->resized, SIGWINCH, on_disturbed, t);
    handles_signal(&t->handles, &t->continued, SIGCONT, on_disturbed, t);
    handles_signal(&t->handles, &t->suspended, SIGTSTP, on_suspend, t);
    if (keymap_parse(&t->controls.keys, host->setting(host, "keys"), error) < 0)
        return PARLOR_EINVAL;
    if (display_open(&t->display, host->input_taken, error) < 0)
        return PARLOR_EFAIL;
    if (!handles_poll(&t->handles, &t->keyboard, t->display.keyboard, t) ||
        !handles_poll(&t->handles, &t->room, t->display.spool.terminal.fd, t))
        return FAIL(error, "cannot wait for keys on this terminal; use --frontend stdio");

    if (*t->display.notice)
        host->warn(host, t->display.notice);
    palette_open(&t->palette, host);
    t->controls.palette = &t->palette;
    t->controls.cursor = NO_CELL;
    const char *usual_game = host->setting(host, "usual-game");
    PRINT(t->controls.club.usual_game, "%s", usual_game ? usual_game : "");
    t->controls.motion.enabled = str_equal(host->setting(host, "animation"), "on");
    handles_timer(&t->handles, &t->animation, t);
    handles_timer(&t->handles, &t->background, t);
    handles_prepare(&t->handles, &t->frame, before_waiting, t);
    t->controls.client = host->connect(host, PARLOR_CLIENT_PLAYS, on_client_event, t);
    if (host->setting(host, PARLOR_DRILL_SETTING))
        controls_grant(&t->controls, menu_open_drill(&t->controls.menu,
                                                     host->setting(host, PARLOR_DRILL_SETTING)));
    take_terminal(t);
    return 0;
}

static void on_closed(void *user) {
    tty *t = user;
    const parlor_host *host = t->host;
    buffer_free(&t->addresses);
    controls_free(&t->controls);
    free(t);
    host->stopped(host);
}

static void stop(void *instance) {
    tty *t = instance;
    if (t->controls.client)
        t->host->disconnect(t->controls.client);
    /* The handles stop at once but close later, so the terminal is no longer polled below. */
    handles_close(&t->handles, on_closed, t);
    display_close(&t->display);
}

static const parlor_option options[] = {
    {"theme", "NAME", NULL, DEFAULT_THEME, "classic, dark, contrast, cream or one of your own", 0},
    {"animation", "on|off", "on|off", "on", "whether tiles slide, pop and appear", 0},
    {"keys", "PAIRS", NULL, NULL, "other keys for the terminal, as in 'left=q up=z quit=x'", 0},
    {"usual-game", "WORDS", NULL, NULL, "what f looks for in a lobby: 'GAME clock=5+3'", 0},
    {0},
};

static const parlor_service service = {
    .flags = PARLOR_SERVICE_FRONTEND | PARLOR_SERVICE_PRESENTS | PARLOR_SERVICE_RESUMES |
             PARLOR_SERVICE_LINGERS | PARLOR_SERVICE_CONSOLE | PARLOR_SERVICE_SCREEN,
    .start = start,
    .event = on_service_event,
    .stop = stop,
};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "tty", .version = PARLOR_VERSION,
              .summary = "play or look on in a terminal", .options = options, .service = &service);
