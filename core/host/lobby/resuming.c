#include "host/lobby/resuming.h"

#include "host/kinds/local.h"
#include "host/lobby/opening.h"
#include "host/loop/notices.h"
#include "host/loop/visitor.h"
#include "host/tables/play.h"
#include "kit/disk/files.h"
#include "kit/disk/logs.h"

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

/* A game that lies further back than this is found in the history, not by itself. */
enum { MOST_LOOKED_AT = 2000, MOST_TRIED = 16 };

/* Only flags narrow the choice: plain `parlor` continues a game whatever its options. */
static bool fits_flags(const core *c, const parlor_record *r) {
    json_t *options = json_loads(r->options, 0, NULL);
    bool fits = true;
    const char *name;
    json_t *value;
    json_object_foreach (options, name, value) {
        const char *asked = settings_flag(c->settings, name);
        char played[sizeof((parlor_setting *)0)->value];
        json_option_text(value, played, sizeof played);
        fits &= !asked || strcasecmp(asked, played) == 0;
    }
    json_decref(options);
    return fits;
}

/* A game goes on only against the bot that began it. */
static bool lacks_its_bot(const core *c, const parlor_record *r) {
    parlor_error unused;
    const char *name =
        c->visitor ? visitor_name(c, catalog_find(c->plugins, r->game, PARLOR_GAME, &unused))
                   : NULL;
    return r->bots[1 - r->own_seat] && !(name && str_equal(name, r->players[1 - r->own_seat]));
}

static bool is_wanted(const core *c, const parlor_plugin *game, const parlor_record *r) {
    return r->firsthand && !r->hosted && str_equal(r->players[r->own_seat], c->name) &&
           (game ? str_equal(r->game, game->name) : catalog_knows(c->plugins, r->game)) &&
           fits_flags(c, r) && !lacks_its_bot(c, r);
}

/* Gathers records from the ledger, each with a copy of its log's name. */
typedef struct gathering {
    const core *core;
    const parlor_plugin *game;
    bool (*takes)(const struct gathering *g, const parlor_record *r);
    const parlor_record *like; /* only of its game and options, unless this is NULL */
    const char *but;           /* not the game with this id */
    parlor_record found[MOST_TRIED];
    size_t count, most;
} gathering;

static bool gather(void *user, const parlor_record *r) {
    gathering *g = user;
    if (!g->takes || g->takes(g, r)) {
        g->found[g->count] = *r;
        g->found[g->count++].log = r->log ? str_copy(r->log) : NULL;
    }
    return g->count < g->most;
}

static void gathering_clear(gathering *g) {
    while (g->count)
        free((char *)g->found[--g->count].log);
}

static int ask_ledger(gathering *g, parlor_search search, size_t most, parlor_error *error) {
    parlor_ledger *ledger = g->core->ledger;
    gathering_clear(g);
    g->most = most;
    search.most = MOST_LOOKED_AT;
    search.flags |= PARLOR_FIND_LAST_PLAYED;
    return ledger ? ledger->games(ledger, &search, gather, g, error)
                  : FAIL(error, "finding a game needs the scores plugin, which is not running");
}

static bool was_played(const gathering *g, const parlor_record *r) {
    return is_wanted(g->core, g->game, r);
}

/* A log that the user has named is continued only when they ask for it. */
static bool is_other_unfinished(const gathering *g, const parlor_record *r) {
    return !r->shares_log && !str_equal(r->id, g->but) && was_played(g, r) &&
           (!g->like ||
            (str_equal(r->game, g->like->game) && str_equal(r->options, g->like->options)));
}

/* Returns as saved_fetch does. With `only_wanted`, other games are PARLOR_UNRELATED. */
static int bring(core *c, const parlor_record *listed, const gathering *only_wanted,
                 parlor_error *error) {
    saved_game g = {0};
    int status = saved_fetch(&g, c, listed, error);
    if (status >= 0 && only_wanted && !was_played(only_wanted, &g.record))
        status = PARLOR_UNRELATED;
    if (status == PARLOR_RESUMED) {
        local_claim_main(c);
        saved_put(&g, c->main);
        play_resume(c->main);
    }
    saved_free(&g, c);
    return status;
}

static void warn_of_unusable(core *c, parlor_error *cause) {
    set_error(cause, "%s; that log is left as it is, and another game is opened", cause->message);
    notice_add(c, PARLOR_EVENT_WARNING, cause->message);
}

/* Without a ledger to rely on, only the newest of the player's logs is considered. */
static bool resume_newest_log(core *c, const gathering *g) {
    char *folder = logs_folder(c->settings->data_folder);
    file_list logs = list_files(folder, LOG_ENDING, NEWEST_FIRST);
    int status = PARLOR_UNRELATED;
    parlor_error error;
    for (size_t i = 0; i < logs.count && (status == PARLOR_UNRELATED || status == PARLOR_EFULL);
         i++) {
        char *name = str_format(LOCAL_LOGS "/%s", logs.items[i].name);
        if (logs.items[i].size)
            status = bring(c, &(parlor_record){.log = name}, g, &error);
        free(name);
    }
    if (status == PARLOR_EFAIL)
        warn_of_unusable(c, &error);
    file_list_free(&logs);
    free(folder);
    return status == PARLOR_RESUMED;
}

static int bring_first_possible(core *c, const gathering *g, parlor_error *error) {
    int status = PARLOR_UNRELATED;
    for (size_t i = 0; i < g->count && status != PARLOR_RESUMED; i++)
        status = bring(c, &g->found[i], NULL, error);
    return status;
}

static const parlor_search unfinished = {.flags = PARLOR_FIND_LOCAL | PARLOR_FIND_CONTINUABLE |
                                                  PARLOR_FIND_BEGUN | PARLOR_FIND_LOGGED};

/* The game played last, if it is unfinished. Else an earlier one like it; but a daily game was a
 * detour, after which any will do. */
bool resuming_as_expected(core *c, const parlor_plugin *game, bool insist, parlor_record *last) {
    gathering g = {.core = c, .game = game, .takes = was_played};
    parlor_error error;
    *last = (parlor_record){0};
    if (!c->journal || !c->settings->data_folder)
        return false;
    int status = ask_ledger(&g, (parlor_search){.flags = PARLOR_FIND_LOCAL}, 1, &error);
    if (status < 0 || status == PARLOR_BEHIND) {
        gathering_clear(&g);
        return resume_newest_log(c, &g);
    }
    status = PARLOR_UNRELATED;
    if (g.count)
        *last = g.found[0];
    if (last->log && !last->shares_log && !*last->result &&
        (status = bring(c, last, NULL, &error)) == PARLOR_EFAIL)
        warn_of_unusable(c, &error);
    last->log = NULL;
    g.takes = is_other_unfinished;
    g.like = insist || last->daily ? NULL : last;
    g.but = last->id;
    if (status != PARLOR_RESUMED && g.count && ask_ledger(&g, unfinished, MOST_TRIED, &error) >= 0)
        status = bring_first_possible(c, &g, &error);
    gathering_clear(&g);
    return status == PARLOR_RESUMED;
}

/* After a change of name, an empty board would look like a lost game. */
void resuming_mention_other_name(core *c) {
    gathering g = {.core = c};
    parlor_error told;
    ask_ledger(&g, (parlor_search){.flags = PARLOR_FIND_LOCAL}, 1, &told);
    const parlor_record *r = &g.found[0];
    if (g.count && r->continuable && r->begun && r->log &&
        !str_equal(r->players[r->own_seat], c->name)) {
        set_error(&told, "the unfinished game of %s can be continued from the history",
                  r->players[r->own_seat]);
        notice_add(c, PARLOR_EVENT_WARNING, told.message);
    }
    gathering_clear(&g);
}

static int check_continuable(const core *c, const parlor_record *r, parlor_error *error) {
    if (*r->result)
        return INVALID(error, "game %s has ended; it can be replayed", r->id);
    if (r->hosted)
        return INVALID(error, "game %s belongs to a host, where its player can rejoin it", r->id);
    if (r->joined)
        return INVALID(error, "game %s was played on a host, where `parlor join` continues it",
                       r->id);
    if (!r->log)
        return INVALID(error, "game %s has no log to continue from", r->id);
    if (!r->firsthand)
        return INVALID(error, "game %s was not played here; a replay of it can be taken over",
                       r->id);
    if (lacks_its_bot(c, r))
        return INVALID(error,
                       "game %s is against the bot %s; `parlor %s` with that --bot continues it",
                       r->id, r->players[1 - r->own_seat], r->game);
    return 0;
}

/* If not, it may have been renamed, and the ledger has yet to find it. */
static bool log_is_there(const core *c, const parlor_record *r) {
    char *path = r->log ? log_path_of(c->settings->data_folder, r->log) : NULL;
    bool is_there = path && access(path, F_OK) == 0;
    free(path);
    return is_there;
}

static bool awaits_its_bot(const gathering *g, const parlor_record *r) {
    return str_equal(r->players[r->own_seat], g->core->name) && lacks_its_bot(g->core, r);
}

static int find_by_id(gathering *g, const char *id, parlor_error *error) {
    parlor_search search = *id ? (parlor_search){.id = id} : unfinished;
    parlor_patience longest = g->core->phase == STARTING ? PARLOR_IN_FULL : PARLOR_SOON;
    int status = ask_ledger(g, search, MOST_TRIED, error);
    search.patience = longest;
    if (status >= 0 && (!g->count || !log_is_there(g->core, &g->found[0])))
        status = ask_ledger(g, search, MOST_TRIED, error);
    g->takes = awaits_its_bot; /* then the refusal can say how that game goes on */
    if (status >= 0 && !g->count && !*id)
        status = ask_ledger(g, search, 1, error);
    if (status < 0)
        return status;
    if (g->count)
        return check_continuable(g->core, &g->found[0], error);
    return *id ? INVALID(error, "no game has the id '%.40s'; `history` lists them", id)
               : INVALID(error, "you have no %sunfinished game",
                         g->core->main->shown.game ? "other " : "");
}

int resuming_by_id(core *c, const char *id, parlor_error *error) {
    if (!c->journal || settings_get(c->settings, "log"))
        return INVALID(error, "a game goes on in its own log, so not with --log or --no-log");
    gathering g = {.core = c, .takes = *id ? NULL : is_other_unfinished, .but = c->main->shown.id};
    int status = find_by_id(&g, id, error);
    if (status == 0 && (status = bring_first_possible(c, &g, error)) > 0)
        status = INVALID(error, "that game has ended, or its log holds another");
    gathering_clear(&g);
    return status == PARLOR_EFULL ? FAIL(error, "another Parlor is playing that game") : status;
}

int resuming_for_service(core *c, const char *path, const parlor_table **resumed,
                         parlor_error *error) {
    if (c->phase != STARTING || (!c->serving && (!c->wanted || c->main->match.setup.game)))
        return PARLOR_UNRELATED;
    saved_game g = {0};
    int status = saved_read(&g, c->plugins, path, NULL, error);
    if (status >= 0 && (c->serving ? !g.record.hosted || table_find(c, g.follower.table)
                                   : !is_wanted(c, c->wanted, &g.record)))
        status = PARLOR_UNRELATED;
    if (status == PARLOR_RESUMED) {
        table *t = c->serving ? opening_restore(c, &g, NULL, error) : c->main;
        if (!c->serving)
            saved_put(&g, t);
        *resumed = &t->shown;
    }
    saved_free(&g, c);
    return status;
}
