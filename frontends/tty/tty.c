/* The full-screen terminal frontend. This file ties keys, events and signals to frames, which
 * painter.c makes. Each folder calls only those after it: input/ says what keys do; club/ and
 * pages/ are the lobby and the menus; draw/ is the board; widgets/ has lists, panels and fields;
 * and terminal/ speaks to the device. The other files beside this one serve them all. */
#include "draw/cursor.h"
#include "input/hearing.h"
#include "input/typing.h"
#include "painter.h"

#include "kit/base/buffer.h"
#include "kit/io/handles.h"

#include <parlor/coaching.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BACKGROUND_CHECK_MS = 200 };

typedef struct tty {
    const parlor_host *host;
    display display;
    palette palette;
    controls controls;
    typing typing;
    painter painter;
    bool greeted; /* the client has had its first events */
    bool stale;   /* the screen no longer shows the truth */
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

static void on_animation(uv_timer_t *timer) {
    tty *t = timer->data;
    t->stale = true;
    controls_refresh(&t->controls);
}

static void draw(tty *t) {
    int64_t sleep = painter_draw(&t->painter, &t->controls);
    t->stale = false;
    if (sleep)
        uv_timer_start(&t->animation, on_animation, (uint64_t)sleep, 0);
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
    t->painter.moved |= event->type == PARLOR_EVENT_MOVE;
    t->greeted |= event->type == PARLOR_EVENT_READY || t->controls.menu.page == PAGE_DRILL;
    t->stale = true;
    hearing_take(&t->controls, event);
    if (event->type == PARLOR_EVENT_READY)
        typing_advance(&t->typing, &t->controls);
}

static void note_address(painter *p, const char *announced) {
    buffer_join(&p->addresses, "   ", announced);
    invitation_hear(&p->invitation, announced);
}

static void on_service_event(void *instance, const parlor_event *event) {
    tty *t = instance;
    if (event->type == PARLOR_EVENT_WARNING)
        controls_warn(&t->controls, event->text);
    else if (event->type == PARLOR_EVENT_ADDRESS)
        note_address(&t->painter, event->text);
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
    t->painter.display = &t->display;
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
    buffer_free(&t->painter.addresses);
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
