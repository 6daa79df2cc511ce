#include "input/bindings.h"

#include "abilities.h"
#include "draw/cursor.h"
#include "draw/timeline.h"
#include "terminal/keys.h"

enum { ANY_DIGIT = -2 };

typedef struct binding {
    int keys[5]; /* 0 ends the list; arrows stand for wasd and hjkl too */
    uint32_t needs;
    const char *command;
    void (*act)(controls *c, int key); /* if there is no command */
} binding;

static void move_cursor(controls *c, int key) {
    c->cursor = cursor_step(c->table->view, c->table->details, c->cursor, arrow_rows(key),
                            arrow_columns(key));
}

static void play_cell(controls *c, int cell) {
    char command[32];
    if (cell == NO_CELL)
        return;
    if (c->table->details->legal[cell] || !region_to_play(c->table->view, c->table->details))
        c->cursor = cell;
    PRINT(command, "cell %d", cell);
    controls_submit(c, command);
}

static void play_at_cursor(controls *c, int key) {
    play_cell(c, cursor_within(c->table->view, c->cursor));
}

static void play_numbered(controls *c, int key) {
    play_cell(c, cursor_numbered(c->table->view, c->table->details, c->cursor, key - '0'));
}

static void play_clicked(controls *c, int key) {
    play_cell(c, layout_cell_at(&c->layout, c->table->view, click_row(key), click_column(key)));
}

/* With no level to return to, leaving `vs` out gives the default one. */
static void switch_opponent(controls *c, int key) {
    const parlor_table *table = c->table;
    buffer command = {0};
    buffer_print(&command, "new %s", table->game->name);
    for (size_t i = 0; i < table->option_count; i++)
        if (!str_equal(table->options[i].name, "vs"))
            buffer_print(&command, " %s=%s", table->options[i].name, table->options[i].value);
    if (!str_equal(table_option(table, "vs"), "human"))
        buffer_add(&command, " vs=human");
    else if (*c->level)
        buffer_print(&command, " vs=%s", c->level);
    controls_submit(c, buffer_text(&command));
    buffer_free(&command);
}

static void step_to_start(controls *c, int key) {
    controls_step_to(c, 0);
}

static void step_to_mark(controls *c, int key) {
    controls_step_to(c, timeline_next_mark(c->table->timeline, key == ']' ? 1 : -1, false));
}

static void step_to_game(controls *c, int key) {
    int direction = key == PRESS_PAGE_DOWN || key == '.' ? 1 : -1;
    controls_step_to(c, timeline_next_mark(c->table->timeline, direction, true));
}

static void toggle_pause(controls *c, int key) {
    controls_submit(c, c->table->timeline->paused ? "play" : "pause");
}

/* Speeds double from the slowest to the fastest; past that comes "max", which reads as 0. */
static const double slowest = 0.25, fastest = 32;

static double current_speed(const controls *c) {
    return c->table->timeline ? c->table->timeline->speed : c->table->autoplay_speed;
}

static void set_speed(controls *c, double speed) {
    char command[32] = "speed max";
    if (speed <= fastest)
        PRINT(command, "speed %g", speed);
    controls_submit(c, command);
}

static void speed_up(controls *c, int key) {
    double speed = current_speed(c);
    if (speed > 0)
        set_speed(c, speed * 2);
}

static void slow_down(controls *c, int key) {
    double speed = current_speed(c);
    if (speed == 0 || speed > slowest)
        set_speed(c, speed == 0 ? fastest : CLAMP(speed / 2, slowest, fastest));
}

static void hold_still(controls *c) {
    if (table_is_recorded(c->table))
        controls_submit(c, "pause");
}

static void ask_for_hint(controls *c, int key) {
    hold_still(c);
    controls_submit(c, "hint");
}

static void open_review(controls *c, int key) {
    uint32_t abilities = controls_abilities(c);
    c->review_page.open = true;
    hold_still(c);
    if (abilities & IN_REVIEW)
        return;
    coach_forget_review(&c->coach);
    review_page_load(&c->review_page, NULL);
    if (abilities & PARLOR_MAY_REWIND) {
        c->coach.rewound = true;
        controls_submit(c, "rewind");
    }
    controls_submit(c, "review");
}

static void step_to_mistake(controls *c, int key) {
    const json_t *review = c->coach.review;
    size_t index;
    if (review_find_mistake(review, c->table->timeline->position, key == 'x' ? 1 : -1, &index))
        controls_step_to(c, review_position(review, index));
    else
        PRINT(c->refusal, "no %s mistake", key == 'x' ? "later" : "earlier");
}

static void open_page(controls *c, int key) {
    controls_grant(c, menu_open(&c->menu, key == '?' ? PAGE_HELP : PAGE_MAIN));
}

static void next_theme(controls *c, int key) {
    controls_grant(c, WISH_THEME);
}

static void leave(controls *c, int key) {
    controls_grant(c, WISH_LEAVE);
}

static void show_standings(controls *c, int key) {
    controls_grant(c, WISH_STANDINGS);
}

static void dismiss(controls *c, int key) {
    c->warnings[0] = c->tidings.remark[0] = '\0';
}

static void quit(controls *c, int key) {
    controls_grant(c, WISH_QUIT);
}

/* The first one that the table allows wins. */
static const binding bindings[] = {
    {{PRESS_LEFT, '4'}, CAN_STEER, "left", NULL},
    {{PRESS_RIGHT, '6'}, CAN_STEER, "right", NULL},
    {{PRESS_UP, '8'}, CAN_STEER, "up", NULL},
    {{PRESS_DOWN, '2'}, CAN_STEER, "down", NULL},
    {{PRESS_LEFT, PRESS_RIGHT, PRESS_UP, PRESS_DOWN}, CAN_CHOOSE, NULL, move_cursor},
    {{'\r', '\n', ' '}, CAN_CHOOSE, NULL, play_at_cursor},
    {{ANY_DIGIT}, CAN_CHOOSE, NULL, play_numbered},
    {{PRESS_CLICK}, CAN_CHOOSE, NULL, play_clicked},
    {{'v'}, CAN_SWITCH, NULL, switch_opponent},
    {{'u'}, PARLOR_MAY_UNDO, "undo", NULL},
    {{'n'}, CAN_REMATCH, "rematch", NULL},
    {{'n'}, PARLOR_MAY_RESTART, "new", NULL},
    {{PRESS_LEFT}, PARLOR_MAY_SEEK, "seek -1", NULL},
    {{PRESS_RIGHT}, PARLOR_MAY_SEEK, "seek +1", NULL},
    {{PRESS_UP}, PARLOR_MAY_SEEK, "seek -10", NULL},
    {{PRESS_DOWN}, PARLOR_MAY_SEEK, "seek +10", NULL},
    {{PRESS_HOME}, PARLOR_MAY_SEEK, NULL, step_to_start},
    {{PRESS_END}, PARLOR_MAY_SEEK, "seek end", NULL},
    {{'[', ']'}, PARLOR_MAY_SEEK, NULL, step_to_mark},
    {{PRESS_PAGE_UP, PRESS_PAGE_DOWN, ',', '.'}, PARLOR_MAY_SEEK, NULL, step_to_game},
    {{' '}, PARLOR_MAY_SEEK, NULL, toggle_pause},
    {{'+', '='}, PARLOR_MAY_SEEK, NULL, speed_up},
    {{'-', '_'}, PARLOR_MAY_SEEK, NULL, slow_down},
    {{'+', '='}, IN_AUTOPLAY, NULL, speed_up},
    {{'-', '_'}, IN_AUTOPLAY, NULL, slow_down},
    {{'i'}, PARLOR_MAY_HINT | IN_PLAY, NULL, ask_for_hint},
    {{'o'}, PARLOR_MAY_AUTOPLAY | IN_PLAY, "autoplay", NULL},
    {{'e'}, PARLOR_MAY_REVIEW, NULL, open_review},
    {{'z', 'x'}, IN_REVIEW, NULL, step_to_mistake},
    {{'p'}, PARLOR_MAY_TAKE_OVER, "takeover", NULL},
    {{'r'}, PARLOR_MAY_RESIGN, "resign", NULL},
    {{'b'}, PARLOR_MAY_LEAVE, NULL, leave},
    {{'c'}, HAS_STANDINGS, NULL, show_standings},
    {{'c', '\r', '\n'}, CAN_WAKE, "continue", NULL},
    {{'m', '?'}, 0, NULL, open_page},
    {{'t'}, 0, NULL, next_theme},
    {{PRESS_ESCAPE}, 0, NULL, dismiss},
    {{'q'}, 0, NULL, quit},
};

static const binding *find_binding(int key, uint32_t abilities) {
    if (key_is_click(key))
        key = PRESS_CLICK;
    bool digit = key >= '1' && key <= '9';
    for (const binding *b = bindings; b < bindings + COUNT_OF(bindings); b++)
        for (const int *bound = b->keys; *bound; bound++)
            if ((*bound == key || (digit && *bound == ANY_DIGIT)) && able(abilities, b->needs))
                return b;
    return NULL;
}

bool bindings_have(int key, uint32_t abilities) {
    return find_binding(key_as_arrow(key), abilities) != NULL;
}

void bindings_press(controls *c, int key) {
    key = key_as_arrow(key);
    const binding *b = find_binding(key, controls_abilities(c));
    if (b && b->command)
        controls_submit(c, b->command);
    else if (b)
        b->act(c, key);
}
