#include "draw/footer.h"

#include "abilities.h"
#include "draw/key_help.h"
#include "draw/players.h"
#include "draw/racers.h"
#include "draw/timeline.h"

#include "kit/present/listing.h"
#include "kit/present/own_side.h"

#include <ctype.h>
#include <inttypes.h>

enum { ROW_TEXT = 128 };

#define CREDIT "Parlor " PARLOR_VERSION ", free software by the Parlor project"
#define BRIEF_CREDIT "Free software by the Parlor project"

static void add_remark(buffer *out, const char *text) {
    if (*text)
        buffer_join(out, "   ", text);
}

static void add_terms(const scene *s, buffer *out) {
    buffer terms = {0};
    char text[ROW_TEXT];
    if (!club_is_chase(club_standings_at(s->club, s->table)))
        terms_describe(&terms, s->table->terms);
    PRINT(text, "%s", buffer_text(&terms));
    text[0] = (char)toupper((unsigned char)text[0]);
    add_remark(out, text);
    buffer_free(&terms);
}

static void add_daily_place(const scene *s, buffer *out) {
    const json_t *daily = s->club->said[SAID_DAILY], *you = json_object_get(daily, "you");
    if (!json_flag_at(you, "done") || !str_equal(json_text_at(you, "id"), s->table->id))
        return;
    buffer_add(out, out->length ? "   " : "");
    if (s->abilities & HAS_CLUB) {
        place_add(out, json_number_at(you, "place"));
        buffer_print(out, " of %" PRId64 "   ", json_number_at(daily, "total"));
    }
    buffer_print(out, "Streak %" PRId64 "   %s", json_number_at(daily, "streak"),
                 keymap_spell(s->keys, "Press {c} to share").text);
}

static void add_club_news(const scene *s, const layout *l, buffer *out) {
    if (!l->side.width && club_standings_at(s->club, s->table))
        racers_add_summary(&(racers){s->club, s->palette, s->ticker}, out);
    players_add_changes(s->table, club_ratings_at(s->club, s->table), out);
    add_terms(s, out);
    add_daily_place(s, out);
    size_t turns = club_turns_elsewhere(s->club, s->table);
    if (turns)
        buffer_print(out, "%sYour turn in %zu other game%s", out->length ? "   " : "", turns,
                     turns > 1 ? "s" : "");
}

/* Returns false unless a rematch is all there is to tell a player of the seats. */
static bool add_rematch(const scene *s, buffer *out) {
    if (s->seat < 0)
        return false;
    const parlor_seat *own = &s->table->seats[s->seat], *other = &s->table->seats[!s->seat];
    if (other->presence != PARLOR_PRESENT)
        return false;
    if (own->wants_rematch)
        buffer_print(out, "You have asked %s for a rematch.", other->name);
    else if (other->wants_rematch)
        buffer_print(out, "%s asks for a rematch; %s.", other->name,
                     keymap_spell(s->keys, "{n} accepts").text);
    return own->wants_rematch || other->wants_rematch;
}

static const char *practice_words(const scene *s, int width) {
    if (!s->tidings->became_practice || !(s->abilities & PARLOR_MAY_MOVE))
        return "Practice";
    const char *cost = s->table->game->game->seats > 1 ? "Practice: the result will not count"
                                                       : "Practice: new points do not raise Best";
    return canvas_width(cost) <= width ? cost : "Practice: unscored";
}

/* The most pressing comes first, since the end may be cut off. */
static void add_link(const scene *s, const layout *l, int width, buffer *out) {
    char watchers[ROW_TEXT];
    if (!*s->table->note && !add_rematch(s, out))
        listing_add_seats(out, s->table);
    add_remark(out, s->table->note);
    add_club_news(s, l, out);
    add_remark(out, s->table->practice ? practice_words(s, width) : "");
    PRINT(watchers, "%zu watching", s->table->watchers);
    add_remark(out, s->table->watchers || *s->addresses ? watchers : "");
    add_remark(out, s->addresses);
}

static void draw_link(const scene *s, const char *link, area where) {
    if (where.height > 1)
        canvas_wrapped(where, 0, ALIGN_CENTRE, s->palette->plain, link);
    else
        canvas_text(where, ALIGN_CENTRE, s->palette->plain, link);
}

static void draw_pace(const scene *s, area row) {
    char text[ROW_TEXT] = "Autoplay max";
    if (s->table->autoplay_speed > 0)
        PRINT(text, "Autoplay %gx", s->table->autoplay_speed);
    canvas_text(row, ALIGN_CENTRE, s->palette->accent, text);
}

/* A small window has only this row for everything but the keys. */
static void draw_below_board(const scene *s, const layout *l, const char *link,
                             const char *notice) {
    bool crowded = l->compact && *s->table->note;
    if (l->compact && *notice)
        canvas_text(l->timeline, ALIGN_CENTRE, s->palette->warning, notice);
    else if (s->abilities & PARLOR_MAY_SEEK && !crowded)
        timeline_draw(l->timeline, s->palette, s->table->timeline, s->review);
    else if (s->abilities & IN_AUTOPLAY)
        draw_pace(s, l->timeline);
    else if (s->abilities & PARLOR_MAY_REVIEW && !crowded)
        canvas_strip(l->timeline, s->palette->accent,
                     keymap_spell(s->keys, "Press {e} to review this game").text,
                     keymap_spell(s->keys, "{e} review").text);
    else if (l->compact)
        draw_link(s, link, l->timeline);
    else if (*s->invitation->command)
        canvas_strip((area){l->timeline.top, 0, 1, l->stage}, s->palette->plain,
                     s->invitation->sentence, s->invitation->command);
}

/* The notice comes first for the rows that are left, then the link, then a second row of keys for
 * a player, whose first has no room for the moves. The credit gives way to them all. */
static void draw_last_rows(const scene *s, const layout *l, const char *link, const char *notice) {
    int room = LINES - l->link.top;
    int told = MIN(canvas_count_rows(notice, COLS), room);
    int linked = MIN(canvas_count_rows(link, COLS), room - told);
    area keys = l->keys;
    keys.height += told + linked < room && able(s->abilities, PARLOR_MAY_MOVE | IN_PLAY);
    int top = keys.top + key_help_draw(keys, s->palette, s->keys, s->abilities);
    draw_link(s, link, (area){top, 0, linked, COLS});
    top = MAX(top + linked, l->link.top + (told < room));
    area rest = {top, 0, MAX(told, top < LINES), COLS};
    if (*notice)
        canvas_paragraph(rest, s->palette->warning, notice);
    else
        canvas_text(rest, ALIGN_CENTRE, s->palette->quiet,
                    canvas_width(CREDIT) <= COLS ? CREDIT : BRIEF_CREDIT);
}

void footer_draw(const scene *s, const layout *l) {
    const char *notice = *s->refusal ? s->refusal : s->warnings;
    buffer link = {0};
    add_link(s, l, l->compact ? l->timeline.width : COLS, &link);
    draw_below_board(s, l, buffer_text(&link), notice);
    if (l->compact)
        key_help_draw(l->keys, s->palette, s->keys, s->abilities);
    else
        draw_last_rows(s, l, buffer_text(&link), notice);
    buffer_free(&link);
}
