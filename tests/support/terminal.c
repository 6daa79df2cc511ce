#include "support/terminal.h"

#include "kit/disk/files.h"
#include "support/test.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utf8proc.h>
#include <utmp.h>
#include <vterm.h>

static void release_terminal(void *thing) {
    terminal *t = thing;
    if (t->pid > 0) {
        kill(t->pid, SIGKILL);
        waitpid(t->pid, NULL, 0);
    }
    terminal_hang_up(t);
    vterm_free(t->emulator);
    buffer_free(&t->output);
    buffer_free(&t->text);
    free(t);
}

static int on_property(VTermProp property, VTermValue *value, void *user) {
    terminal *t = user;
    if (property == VTERM_PROP_CURSORVISIBLE)
        t->cursor_visible = value->boolean;
    else if (property == VTERM_PROP_ALTSCREEN)
        t->alternate_screen = value->boolean;
    return 1;
}

static int on_scroll(int columns, const VTermScreenCell *cells, void *user) {
    ((terminal *)user)->scrolled++;
    return 1;
}

static void start_emulator(terminal *t) {
    static const VTermScreenCallbacks callbacks = {.settermprop = on_property,
                                                   .sb_pushline = on_scroll};
    t->emulator = vterm_new(t->rows, t->columns);
    vterm_set_utf8(t->emulator, 1);
    VTermScreen *screen = vterm_obtain_screen(t->emulator);
    vterm_screen_set_callbacks(screen, &callbacks, t);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
}

static _Noreturn void become(const char *const *argv, const char *type, int slave) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    for (int number = 1; number < SIGSYS; number++)
        signal(number, SIG_DFL);
    setenv("TERM", type, 1);
    login_tty(slave);
    execvp(argv[0], (char *const *)argv);
    perror(argv[0]);
    _exit(127);
}

static struct winsize size_of(const terminal *t) {
    return (struct winsize){.ws_row = (unsigned short)t->rows,
                            .ws_col = (unsigned short)t->columns};
}

terminal *terminal_start(const char *type, int columns, int rows, const char *const *argv) {
    terminal *t = mem_alloc(1, sizeof *t);
    *t = (terminal){.rows = rows, .columns = columns};
    struct winsize size = size_of(t);
    int slave;
    ck_assert_int_eq(openpty(&t->fd, &slave, NULL, NULL, &size), 0);
    fcntl(t->fd, F_SETFD, FD_CLOEXEC);
    tcgetattr(t->fd, &t->first_modes);
    t->pid = fork();
    if (t->pid == 0)
        become(argv, type, slave);
    ck_assert_int_gt(t->pid, 0);
    close(slave);
    start_emulator(t);
    return own(t, release_terminal);
}

void terminal_type(terminal *t, const char *keys) {
    ck_assert_int_eq(write_fully(t->fd, keys, strlen(keys)), 0);
}

void terminal_resize(terminal *t, int columns, int rows) {
    terminal_update(t);
    t->rows = rows;
    t->columns = columns;
    vterm_set_size(t->emulator, rows, columns);
    struct winsize size = size_of(t);
    ck_assert_int_eq(ioctl(t->fd, TIOCSWINSZ, &size), 0);
}

void terminal_hang_up(terminal *t) {
    if (t->fd >= 0)
        close(t->fd);
    t->fd = -1;
}

/* libvterm garbles a character that reaches it in two parts. */
static size_t whole_characters(const char *bytes, size_t length) {
    size_t last = length;
    while (last > 0 && (bytes[last - 1] & 0xC0) == 0x80)
        last--;
    if (last == 0)
        return length;
    size_t needed = (size_t)utf8proc_utf8class[(unsigned char)bytes[last - 1]];
    return last - 1 + needed > length ? last - 1 : length;
}

void terminal_update(terminal *t) {
    char bytes[4096];
    struct pollfd ready = {.fd = t->fd, .events = POLLIN};
    for (ssize_t got; poll(&ready, 1, 0) > 0 && (got = read(t->fd, bytes, sizeof bytes)) > 0;)
        buffer_append(&t->output, bytes, (size_t)got);
    const char *fresh = buffer_text(&t->output) + t->emulated;
    size_t length = whole_characters(fresh, t->output.length - t->emulated);
    vterm_input_write(t->emulator, fresh, length);
    t->emulated += length;
}

static VTermScreenCell cell_at(const terminal *t, VTermPos at) {
    VTermScreenCell cell;
    vterm_screen_get_cell(vterm_obtain_screen(t->emulator), at, &cell);
    return cell;
}

/* Appends the row from `at` on. */
static void add_row(buffer *out, const terminal *t, VTermPos at) {
    int spaces = 0;
    while (at.col < t->columns) {
        VTermScreenCell cell = cell_at(t, at);
        at.col += MAX(cell.width, 1);
        if (cell.chars[0] == 0 || cell.chars[0] == ' ') {
            spaces++;
            continue;
        }
        utf8proc_uint8_t bytes[5] = {0};
        utf8proc_encode_char((utf8proc_int32_t)cell.chars[0], bytes);
        buffer_print(out, "%*s%s", spaces, "", (const char *)bytes);
        spaces = 0;
    }
    buffer_add(out, "\n");
}

const char *terminal_text(terminal *t) {
    terminal_update(t);
    buffer_clear(&t->text);
    for (int row = 0; row < t->rows; row++)
        add_row(&t->text, t, (VTermPos){row, 0});
    return buffer_text(&t->text);
}

int terminal_row_of(terminal *t, const char *text) {
    const char *screen = terminal_text(t), *found = strstr(screen, text);
    int row = 0;
    for (; found && screen < found; screen++)
        row += *screen == '\n';
    return found ? row : -1;
}

static uint32_t rgb_of(VTermColor colour, bool bright) {
    static const uint32_t xterm[] = {0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD,
                                     0x00CDCD, 0xE5E5E5, 0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00,
                                     0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};
    static const uint32_t level[] = {0, 95, 135, 175, 215, 255};
    if (VTERM_COLOR_IS_RGB(&colour))
        return (uint32_t)(colour.rgb.red << 16 | colour.rgb.green << 8 | colour.rgb.blue);
    uint32_t index = colour.indexed.idx, cube = index - 16;
    if (index < 16)
        return xterm[bright ? index | 8 : index];
    if (index >= 232)
        return (8 + 10 * (index - 232)) * 0x010101;
    return level[cube / 36] << 16 | level[cube / 6 % 6] << 8 | level[cube % 6];
}

static bool is_blank(const terminal *t, VTermPos at) {
    return at.col < 0 || at.col >= t->columns || cell_at(t, at).chars[0] <= ' ';
}

static bool word_stands_at(const terminal *t, VTermPos at, const char *word) {
    if (!is_blank(t, (VTermPos){at.row, at.col - 1}))
        return false;
    for (; *word; word++, at.col++)
        if (at.col >= t->columns || cell_at(t, at).chars[0] != (uint32_t)*word)
            return false;
    return is_blank(t, at);
}

static VTermPos find_word(terminal *t, const char *word) {
    const char *screen = terminal_text(t);
    for (int i = t->rows * t->columns - 1; i >= 0; i--)
        if (word_stands_at(t, (VTermPos){i / t->columns, i % t->columns}, word))
            return (VTermPos){i / t->columns, i % t->columns};
    ck_abort_msg("\"%s\" is not on the screen:\n%.2000s", word, screen);
    return (VTermPos){0};
}

appearance terminal_appearance(terminal *t, const char *word) {
    VTermScreenCell cell = cell_at(t, find_word(t, word));
    uint32_t front = rgb_of(cell.fg, cell.attrs.bold), back = rgb_of(cell.bg, false);
    return (appearance){cell.attrs.reverse ? back : front, cell.attrs.reverse ? front : back,
                        cell.attrs.bold, cell.attrs.underline != 0};
}

void terminal_await(terminal *t, const char *text, bool wanted, const char *file, int number) {
    char what[3000];
    for (double began = now_milliseconds(); (terminal_row_of(t, text) >= 0) != wanted;) {
        PRINT(what, "\"%s\" is %s the screen:\n%s", text, wanted ? "on" : "off",
              buffer_text(&t->text));
        keep_waiting(began, what, file, number);
    }
}

static bool has_exited(terminal *t, int *status) {
    bool exited = waitpid(t->pid, status, WNOHANG) == t->pid;
    terminal_update(t);
    return exited;
}

int terminal_wait(terminal *t) {
    int status;
    WAIT_UNTIL(has_exited(t, &status));
    t->pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void terminal_quit(terminal *t) {
    terminal_type(t, "q");
    int status = terminal_wait(t);
    ck_assert_msg(status == 0, "status %d after q:\n%s", status, terminal_text(t));
}

static bool brackets_pastes(const terminal *t) {
    char reply[16];
    while (vterm_output_read(t->emulator, reply, sizeof reply) > 0)
        continue;
    vterm_keyboard_start_paste(t->emulator);
    return vterm_output_read(t->emulator, reply, sizeof reply) > 0;
}

bool terminal_is_restored(terminal *t) {
    struct termios now;
    const struct termios *first = &t->first_modes;
    terminal_update(t);
    ck_assert_int_eq(tcgetattr(t->fd, &now), 0);
    return now.c_iflag == first->c_iflag && now.c_oflag == first->c_oflag &&
           now.c_lflag == first->c_lflag && memcmp(now.c_cc, first->c_cc, NCCS) == 0 &&
           t->cursor_visible && !t->alternate_screen && !brackets_pastes(t);
}

void terminal_click(terminal *t, const char *text) {
    await_text(t, text);
    const char *screen = buffer_text(&t->text), *found = strstr(screen, text);
    int row = 1, column = 1;
    for (; screen < found; screen++) {
        row += *screen == '\n';
        column = *screen == '\n' ? 1 : column + ((*screen & 0xC0) != 0x80);
    }
    terminal_type(t, textf("\033[<0;%d;%dM", column, row));
}

const char *terminal_word_after(terminal *t, const char *text) {
    await_text(t, text);
    const char *word = strstr(buffer_text(&t->text), text) + strlen(text);
    return textf("%.*s", (int)strcspn(word, " \n"), word);
}
