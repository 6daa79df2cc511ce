/* The two promises, for 1.1: what was written against it works, and what it stored opens. */
#include "support/club.h"
#include "support/games.h"
#include "support/ledger.h"
#include "support/terminal.h"

#include <glob.h>

#define RELEASE PARLOR_SOURCE "/tests/releases/1.1"

#define ADAS_KEY "ecb49d22fe14c7640a7193990dea18e9"
#define BANNED_KEY "5d9b20f0a6eb95c55869043308f30ab5"
#define BOBS_RECOVERY_KEY "fea505c00440d177a63209a209f7f903"
#define SLOW_GAME "XMMJTZCWXW"

static const char *scores_column(const char *name) {
    return each(parse_json(textf("{\"rows\":%s}", RUN("", "scores", "--json").out)), "rows", name);
}

static void assert_all_results(void) {
    ck_assert_str_eq(history_column("moves"), "4 5 2 6 3 8 5 5 14 6 2 39 59");
    ck_assert_str_eq(scores_column("name"), "Zoë Zoë Ada Gus Bob Ada Bob Zoë");
    assert_contains(scores_column("best"), "468 60 44 8 4");
    ck_assert_str_eq(tally_of("Ada"), "1-0-0");
    ck_assert_str_eq(tally_of("Bob"), "0-0-1"); /* his other loss is void */
}

/* A hosted log's first line also says whose the seats are, which a replay keeps to itself. */
static const char *after_start(const char *events) {
    return strchr(story_of(events), '\n');
}

TEST(its_logs_verify_and_replay) {
    restore_release_data("1.1");
    glob_t logs;
    ck_assert_int_eq(glob(DATA_FOLDER "/*/*.jsonl", 0, NULL, &logs), 0);
    ck_assert_uint_eq(logs.gl_pathc, 14);
    for (size_t i = 0; i < logs.gl_pathc; i++) {
        const char *path = logs.gl_pathv[i];
        assert_holds(path);
        ck_assert_str_eq(after_start(RUN("", "replay", path, "--speed", "max").out),
                         after_start(file_read(path)));
    }
    globfree(&logs);
}

TEST(its_history_and_scores_open) {
    restore_release_data("1.1");
    assert_all_results();
}

TEST(its_backup_is_restored) {
    assert_contains(RUN("", "admin", "restore", RELEASE "/backup.tar.gz").out, "with 14 logs");
    assert_all_results();
    assert_field(club_ask(club_arrive(SERVE(NULL)), "login " ADAS_KEY, "account"), "name", "Ada");
}

TEST(its_unfinished_games_name_and_settings_carry_on) {
    restore_release_data("1.1");
    outcome run = RUN("undo\n", "2048", "--resume");
    assert_clean(run);
    ck_assert_str_eq(board_of(event_at(run.out, 0)), "0,2,16,2/0,0,2,8/0,0,0,2/0,2,0,0");
    ck_assert_str_eq(board_of(event_at(run.out, 1)), "2,16,2,0/2,8,0,0/0,0,0,2/0,0,0,0");
    assert_field(event_at(RUN("", "continue", "k36gcmfgprpt2t").out, 0), "extra", "left");
    assert_field(event_at(RUN("", "tictactoe").out, 0), "players", "[\"Zoë\",\"hard\"]");
}

TEST(its_theme_and_keys_hold_in_a_terminal) {
    restore_release_data("1.1");
    terminal *t = PLAY("--board", "2,0,0,0" EMPTY_ROWS);
    await_text(t, "a quit");
    ck_assert_uint_eq(terminal_appearance(t, " 2 ").ground, 0x5f5f87);
    terminal_type(t, "a");
    ck_assert_int_eq(terminal_wait(t), 0);
}

TEST(its_seeds_give_the_same_games) {
    restore_release_data("1.1");
    const char *script = repeated("left\ndown\nright\ndown\n", 400);
    ck_assert_str_eq(story_of(RUN(script, "--seed", "42", "--size", "3", "--no-log").out),
                     story_of(file_read(log_path(0))));
}

TEST(its_reviews_and_drills_open_without_their_logs) {
    restore_release_data("1.1");
    assert_clean(SHELL("rm -r " LOGS_FOLDER));
    json_t *row =
        json_array_get(parse_json(RUN("", "stats", "2048", "--name", "Zoë", "--json").out), 0);
    ck_assert_double_eq_tol(json_number_value(json_object_get(row, "accuracy")), 34.2, 0.01);
    json_t *drill = event_at(RUN("drill 2048\n", "--no-log").out, 1);
    assert_contains(field(drill, "from"), "game of");
    ck_assert_int_eq(data_file_number("progress.db", "SELECT count(*) FROM cards WHERE step = 0"),
                     1);
}

static double chance_of_2048(void) {
    json_t *hint = event_at(RUN("hint\n", "2048", "--resume").out, 1);
    return json_number_value(
        json_object_get(json_array_get(json_object_get(hint, "moves"), 0), "chance"));
}

TEST(its_barely_trained_weights_give_the_hints) {
    restore_release_data("1.1");
    ck_assert_double_eq_tol(chance_of_2048(), 0.185, 0.05);
    assert_contains(RUN("", "train", "2048", "--player", "quick", "--minutes", "0.0001").out,
                    "that much training already");
    assert_clean(SHELL("rm -r " DATA_FOLDER "/weights"));
    ck_assert_double_gt(chance_of_2048(), 0.9);
}

TEST(its_accounts_ratings_bans_and_races_open) {
    restore_release_data("1.1");
    stream *s = club_arrive(SERVE(NULL));
    ck_assert_str_eq(club_refusal(s, "login " BANNED_KEY), "not-allowed");
    ck_assert_str_eq(club_refusal(s, "register ADA"), "name-taken");
    assert_field(club_ask(s, "login " BOBS_RECOVERY_KEY, "account"), "name", "Bob");
    json_t *profile = club_ask(s, "player Ada", "player");
    assert_field(profile, "ratings.tictactoe.history", "[[1798724687850,1662]]");
    ck_assert_str_eq(each(profile, "rivals", "name"), "Bob");
    ck_assert_str_eq(each(club_ask(s, "standings KKJFFTWZ", "standings"), "racers", "score"),
                     "44 4");
    assert_contains(field(profile, "recent"), "\"daily\":\"2026-12-31\"");
}

TEST(its_slow_game_is_played_on) {
    restore_release_data("1.1");
    account ada = {.key = ADAS_KEY};
    ck_assert_str_eq(each(club_return(SERVE(NULL), &ada), "games", "table"), SLOW_GAME " PZMCPW");
    assert_field(club_ask(ada.io, "join " SLOW_GAME, "state"), "terms",
                 "{\"days\":14,\"private\":true}");
    assert_field(club_ask(ada.io, "c3", "move"), "ply", "3");
}

/* A terminal keeps things by the host's address, and a key's file is named after that. */
static const char *host_that_was_joined(void) {
    restore_release_data("1.1");
    const char *where = process_address(SERVE(NULL));
    assert_clean(SHELL(textf("cd " DATA_FOLDER " && sed -i s/127.0.0.1:20480/%s/ keys/* seats/* && "
                             "mv keys/* keys/%s-$(printf %s | sha256sum | cut -c-24).json",
                             where, replaced(where, ":", "_"), where)));
    return where;
}

TEST(its_terminals_key_still_signs_in) {
    assert_contains(RUN("account\n", "join", host_that_was_joined()).out, "\"name\":\"Kim\"");
}

TEST(its_terminals_seat_is_taken_back) {
    const char *where = host_that_was_joined();
    assert_clean(SHELL("rm -r " DATA_FOLDER "/keys"));
    assert_contains(RUN("", "join", where, "2048", "--name", "Gus").out, "bw8xvk9nk5fxs3");
}

static void install_plugins(const char *names) {
    assert_clean(SHELL(
        textf("mkdir -p " DATA_FOLDER "/plugins; for name in %s; do cc -shared -fPIC -I" RELEASE
              "/include " RELEASE "/plugins/$name.c -o " DATA_FOLDER "/plugins/$name.so; done",
              names)));
}

TEST(its_game_and_coach_load_and_play) {
    install_plugins("hop seer");
    assert_clean(RUN("", "plugins", "--check", DATA_FOLDER "/plugins/hop.so"));
    outcome run = RUN("hint\ntwo\ntwo\n", "hop", "--vs", "timid");
    assert_clean(run);
    ck_assert_str_eq(each(event_at(run.out, 1), "moves", "chance"), "0.5 0.25");
    assert_field(event_at(run.out, 2), "extra", "short");
    assert_field(event_at(run.out, -1), "winner", "1");
    assert_holds(only_log());
}

TEST(its_service_and_importer_load_and_work) {
    install_plugins("roll cells");
    json_t *roll = club_ask(guest_arrive(SERVE("--frontend", "roll"), "ada").io, "roll", "roll");
    assert_field(roll, "present", "1");
    assert_field(roll, "letters", "3");
    assert_contains(RUN("cells:14253\n", "verify", "-").out, "ok, 1 game, 5 moves");
}
