#include "terminal/display.h"

#include "terminal/crash.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

#define BRACKET_PASTES "\033[?2004h"
#define PLAIN_PASTES "\033[?2004l"
#define MOUSE_ON "\033[?1000h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1000l"

static int open_keyboard(display *d, bool input_taken, parlor_error *error) {
    if (!isatty(STDOUT_FILENO) || (!input_taken && !isatty(STDIN_FILENO)))
        return FAIL(error,
                    "the tty frontend needs a terminal, and standard %s is not one; "
                    "use --frontend stdio for pipes and files",
                    isatty(STDOUT_FILENO) ? "input" : "output");
    int fd = input_taken ? open("/dev/tty", O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (fd < 0)
        return FAIL(error, "cannot read keys from /dev/tty: %s; name the log's file instead of -",
                    strerror(errno));
    d->keyboard = fd;
    return 0;
}

typedef enum fitness { UNKNOWN, UNFIT, FIT } fitness;

/* Asked beforehand, since newterm leaks when it fails and accepts terminals that cannot draw. */
static fitness fitness_of(const char *type) {
    int found;
    if (!*type)
        return UNKNOWN;
    if (setupterm(type, STDOUT_FILENO, &found) == ERR)
        return found == 1 ? UNFIT : UNKNOWN;
    bool able = cursor_address != NULL;
    del_curterm(cur_term);
    return able ? FIT : UNFIT;
}

/* A terminal that is too new for this machine's terminfo, as often over ssh, does what xterm does.
 * Returns NULL if nothing can be drawn. */
static const char *type_to_draw(display *d, const char *type) {
    static const char *const stand_ins[] = {"xterm-256color", "xterm", "vt100"};
    fitness own = fitness_of(type);
    for (size_t i = 0; own == UNKNOWN && i < COUNT_OF(stand_ins); i++) {
        if (fitness_of(stand_ins[i]) == FIT) {
            PRINT(d->notice, "no terminfo for TERM='%.40s'; drawing as for %s", type, stand_ins[i]);
            return stand_ins[i];
        }
    }
    return own == FIT ? type : NULL;
}

static int open_curses(display *d, parlor_error *error) {
    const char *type = getenv("TERM");
    type = type ? type : "";
    (void)setlocale(LC_CTYPE, "");
    /* A stale LINES or COLUMNS in the environment must not outvote the window. */
    use_env(FALSE);
    use_tioctl(TRUE);
    tcgetattr(STDOUT_FILENO, &d->shell_modes);
    const char *drawn = type_to_draw(d, type);
    d->curses = drawn ? newterm(drawn, d->spool.inlet, stdin) : NULL;
    if (!d->curses)
        return FAIL(error,
                    "cannot draw on a terminal of type '%s'; set TERM to one such as "
                    "xterm-256color, or use --frontend stdio",
                    type);
    curs_set(0);
    /* Until it has been suspended once, ncurses flushes after every cursor movement. */
    endwin();
    spool_discard(&d->spool);
    return 0;
}

int display_open(display *d, bool input_taken, parlor_error *error) {
    if (open_keyboard(d, input_taken, error) < 0 || spool_open(&d->spool, error) < 0 ||
        open_curses(d, error) < 0)
        return PARLOR_EFAIL;
    /* On every resume ncurses would reset the palette, and with it the user's own scheme. */
    char *reset_palette = tigetstr("oc");
    if (reset_palette)
        reset_palette[0] = '\0';
    typeahead(-1);
    leaveok(stdscr, TRUE);
    return 0;
}

void display_close(display *d) {
    if (d->curses) {
        display_release(d);
        delscreen(d->curses);
    }
    spool_close(&d->spool);
    if (d->keyboard != STDIN_FILENO)
        close(d->keyboard);
    *d = (display){0};
}

bool display_in_foreground(const display *d) {
    pid_t owner = tcgetpgrp(d->keyboard);
    return owner <= 0 || owner == getpgrp();
}

/* Appends a terminfo string without its "$<5>" delay. */
static void add_capability(buffer *out, const char *text) {
    if (text)
        buffer_append(out, text, strcspn(text, "$"));
}

static void prepare_for_crash(const display *d) {
    buffer farewell = {0};
    buffer_add(&farewell, MOUSE_OFF PLAIN_PASTES);
    add_capability(&farewell, exit_attribute_mode);
    add_capability(&farewell, cursor_normal);
    add_capability(&farewell, exit_ca_mode);
    crash_arm(&d->spool.terminal, &d->shell_modes, buffer_text(&farewell));
    buffer_free(&farewell);
}

static void set_modes(const display *d) {
    struct termios modes = d->shell_modes;
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ECHONL | IEXTEN);
    /* With IXON, a stray Ctrl-S would freeze the screen. */
    modes.c_iflag &= ~(tcflag_t)(IXON | ICRNL);
    modes.c_oflag &= ~(tcflag_t)(ONLCR | TABDLY);
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

static void measure(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(MIN(size.ws_row, SPOOL_MOST_ROWS), MIN(size.ws_col, SPOOL_MOST_COLUMNS));
}

void display_take(display *d) {
    if (!d->taken)
        prepare_for_crash(d);
    d->taken = true;
    set_modes(d);
    measure();
    spool_send_text(&d->spool, d->mouse ? BRACKET_PASTES MOUSE_ON : BRACKET_PASTES);
    clearok(curscr, TRUE);
}

void display_want_mouse(display *d, bool wanted) {
    if (wanted != d->mouse)
        spool_send_text(&d->spool, wanted ? MOUSE_ON : MOUSE_OFF);
    d->mouse = wanted;
}

void display_choose_early(area part) {
    if (!is_cleared(curscr))
        copywin(stdscr, newscr, part.top, part.left, part.top, part.left,
                part.top + part.height - 1, part.left + part.width - 1, FALSE);
}

void display_send_early(display *d) {
    if (is_cleared(curscr) || !is_wintouched(newscr))
        return;
    doupdate();
    spool_send(&d->spool);
}

void display_send_frame(display *d) {
    refresh();
    spool_send(&d->spool);
}

bool display_is_behind(const display *d) {
    return d->spool.backlog.length > 0;
}

void display_release(display *d) {
    if (!d->taken)
        return;
    d->taken = false;
    display_want_mouse(d, false);
    spool_send_text(&d->spool, PLAIN_PASTES);
    endwin();
    spool_send(&d->spool);
    if (display_is_behind(d))
        crash_restore_terminal();
    else
        tcsetattr(STDOUT_FILENO, TCSANOW, &d->shell_modes);
    spool_discard(&d->spool);
    crash_disarm();
}
