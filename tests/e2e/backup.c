/* Backups of a host under play, and hosts that start from them. */
#include "support/hardship.h"
#include "support/hosting.h"

#include <stdlib.h>
#include <sys/stat.h>

static void use_data_in(const char *folder) {
    setenv("XDG_DATA_HOME", absolute(folder), 1);
}

static void play_a_game(const process *server) {
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4 2 5 3");
    stream_expect(x.io, "over");
}

static const char *said(outcome run) {
    assert_clean(run);
    return run.out;
}

/* Games of 2048 are in play meanwhile, so only those of tic-tac-toe can be compared. */
static const char *results(void) {
    const char *history = said(RUN("", "history", "tictactoe", "--json"));
    return textf("%s%s", said(RUN("", "scores", "tictactoe", "--json")),
                 replaced(history, getenv("XDG_DATA_HOME"), ""));
}

static void assert_logs_hold(void) {
    assert_clean(SHELL(
        "for log in \"$XDG_DATA_HOME\"/parlor/*/*.jsonl; do \"$0\" verify \"$log\" || exit; done"));
}

/* Moves until the backup has been made, and returns the score that it had before. */
static int64_t back_up_during_play(guest *g) {
    static const char circle[] = "left\nup\nright\ndown\nping";
    guest_sit(g, "new 2048 size=8");
    stream_say(g->io, textf("%s%s", repeated("left\nup\nright\ndown\n", 5), circle));
    int64_t score = highest_score(stream_until(g->io, "\"pong\""));
    WAIT_UNTIL(strstr(hosted_logs(), textf("\"score\":%d,", (int)score)));
    process *backup = START("admin", "backup", "club.tar.gz");
    double began = now_milliseconds();
    while (!stream_has(backup->io, "Backed up", 0) && !*process_errors(backup)) {
        stream_say(g->io, circle);
        stream_until(g->io, "\"pong\"");
        keep_waiting(began, "the backup", __FILE__, __LINE__);
    }
    assert_clean(process_wait(backup));
    return score;
}

static const char *const places[] = {"elsewhere", "data"};

TEST_EACH(a_host_goes_on_from_a_backup_that_was_made_during_play, places) {
    assert_clean(RUN("a1\na2\nb1\nb2\nc1\n", "tictactoe", "--vs", "human"));
    process *server = SERVE("--max-commands", "100000");
    play_a_game(server);
    WAIT_UNTIL(strstr(results(), "bob"));
    const char *before = results();
    guest solo = guest_arrive(server, "cy");
    int64_t score = back_up_during_play(&solo);
    struct stat about;
    ck_assert(stat("club.tar.gz", &about) == 0 && (about.st_mode & 0777) == 0600);
    ck_assert_str_eq(said(SHELL("echo club.tar*")), "club.tar.gz\n");
    play_a_game(server);
    process_kill(server, SIGKILL);

    use_data_in(places[_i]);
    assert_contains(said(RUN("", "admin", "restore", "club.tar.gz")), "with 3 logs");
    assert_logs_hold();
    ck_assert_str_eq(results(), before);
    server = SERVE(NULL);
    guest back = guest_arrive(server, "cy");
    guest_sit(&back, textf("rejoin %s", solo.token));
    ck_assert_int_ge(json_number_at(next_named(back.io, "state"), "score"), score);
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
    ck_assert_str_eq(results(), before);
}

static guest signed_in(const process *server, const char *command, const char **key) {
    guest g = {.io = stream_connect(process_address(server), 0)};
    stream_say(g.io, command);
    const char *given = field(next_named(g.io, "account"), "key");
    if (key)
        *key = given;
    return g;
}

static const char *profile_of(const process *server, const char *name) {
    stream *s = stream_connect(process_address(server), 0);
    stream_say(s, textf("player %s", name));
    json_t *player = next_named(s, "player");
    return textf("%s %s %s", field(player, "ratings"), field(player, "tallies"),
                 field(player, "recent"));
}

static void play_rated(guest *x, guest *o) {
    stream_say(x->io, "new tictactoe vs=human rated=on");
    stream_say(o->io, textf("join %s", field(next_named(x->io, "seat"), "table")));
    next_named(x->io, "start");
    guest *pair[] = {x, o};
    for (int i = 0; i < 5; i++) {
        stream_say(pair[i % 2]->io, textf("%c", "14253"[i]));
        next_named(x->io, "move");
        next_named(o->io, "move");
    }
    stream_until(x->io, "\"change\"");
}

TEST_EACH(accounts_and_ratings_come_back_as_they_were, places) {
    process *server = SERVE("--max-commands", "100000");
    const char *key;
    guest ada = signed_in(server, "register Ada", &key),
          bea = signed_in(server, "register Bea", NULL);
    play_rated(&ada, &bea);
    const char *before = profile_of(server, "Ada");
    assert_contains(before, "\"games\":1");
    guest solo = guest_arrive(server, "cy");
    back_up_during_play(&solo);
    signed_in(server, "register Late", NULL);
    said(RUN("", "admin", "new-key", "Ada"));
    process_kill(server, SIGKILL);

    use_data_in(places[_i]);
    said(RUN("", "admin", "restore", "club.tar.gz"));
    server = SERVE(NULL);
    guest back = guest_arrive(server, "someone");
    assert_field(stream_ask(back.io, textf("login %s", key), "account"), "name", "Ada");
    ck_assert_str_eq(profile_of(server, "Ada"), before);
    ck_assert_str_eq(refusal_of(back.io, "player Late"), "no-such-player");
    assert_logs_hold();
}

static void back_up_a_game(void) {
    assert_clean(RUN("left\nup\nright\ndown\n", "--seed", "1"));
    said(RUN("", "admin", "backup", "good"));
}

TEST(what_was_there_is_kept_aside_and_the_rest_stays) {
    back_up_a_game();
    assert_clean(RUN("left\nup\n", "--seed", "2"));
    file_write(DATA_FOLDER "/themes/mine.ini", "");
    const char *before = fingerprint(DATA_FOLDER "/logs " DATA_FOLDER "/scores.db");
    const char *told = said(RUN("", "admin", "restore", "good"));
    assert_contains(told, "is kept in ");
    const char *aside = replaced(strstr(told, DATA_FOLDER "/before-restore-"), "\n", "");
    ck_assert_str_eq(replaced(fingerprint(aside), aside, DATA_FOLDER), textf("%s", before));
    ck_assert_uint_eq(log_count(), 1);
    ck_assert(file_exists(DATA_FOLDER "/themes/mine.ini"));
    use_data_in("empty");
    assert_lacks(said(RUN("", "admin", "restore", "good")), "kept");
}

TEST(a_restore_that_makes_the_folder_says_whose_it_is) {
    back_up_a_game();
    assert_lacks(said(RUN("", "admin", "restore", "good")), "chown");
    use_data_in("fresh");
    assert_contains(said(RUN("", "admin", "restore", "good")),
                    textf("chown -R USER: %s", absolute("fresh/parlor")));
}

TEST(a_log_is_cut_at_a_whole_line) {
    assert_clean(RUN("left\nup\n", "--seed", "1"));
    const char *whole = file_read(only_log()),
               *unended = textf("%.*s", (int)strlen(whole) - 1, whole);
    file_append(only_log(), "{\"event\":\"mo");
    file_write(LOGS_FOLDER "/Zoë's copy.jsonl", unended);
    said(RUN("", "admin", "backup", "good"));
    said(RUN("", "admin", "restore", "good"));
    ck_assert_str_eq(file_read(log_path(0)), whole);
    ck_assert_str_eq(file_read(LOGS_FOLDER "/Zoë's copy.jsonl"), unended);
}

#define REPACK(change, members)                                                                    \
    "mkdir x; cd x; tar xzf ../good; " change "; tar czPf ../bad parlor-backup.json " members

static const struct {
    const char *making, *cause;
} unfit[] = {
    {"true", "No such file"},
    {"mkdir bad", "Is a directory"},
    {": >bad", "not a backup"},
    {"cp " DATA_FOLDER "/scores.db bad", "not a backup"},
    {"tar czf bad data", "not a backup"},
    {"gunzip <good >bad", "not a backup"},
    {"head -c 60 good >bad", "damaged or cut short"},
    {"head -c -1 good >bad", "damaged or cut short"},
    {"cp good bad; printf xxxx | dd of=bad bs=1 seek=700 conv=notrunc", "damaged or cut short"},
    {"{ head -c -8 good; printf xxxx; tail -c 4 good; } >bad", "damaged or cut short"},
    {REPACK("echo '{\"format\":2}' >parlor-backup.json", "scores.db"), "newer version"},
    {REPACK("printf '\\11' | dd of=scores.db bs=1 seek=63 conv=notrunc", "scores.db"),
     "newer version"},
    {REPACK("truncate -s 6000 scores.db", "scores.db"), "scores.db is damaged"},
    {REPACK("echo >../a.jsonl", "logs/../../a.jsonl"), "no part of a backup"},
    {REPACK("mkdir plugins; echo >plugins/a.so", "plugins/a.so"), "no part of a backup"},
    {REPACK("ln -s ../good logs/a.jsonl", "logs/a.jsonl"), "no part of a backup"},
};

TEST_EACH(an_unfit_file_is_refused_and_changes_nothing, unfit) {
    back_up_a_game();
    ck_assert_int_eq(SHELL(unfit[_i].making).status, 0);
    const char *before = fingerprint("data"), *names = said(SHELL("find data | sort"));
    assert_refused(RUN("", "admin", "restore", "bad"), 1, unfit[_i].cause);
    ck_assert_str_eq(fingerprint("data"), before);
    ck_assert_str_eq(said(SHELL("find data | sort")), names);
}

TEST(a_folder_in_use_is_not_restored) {
    back_up_a_game();
    process *server = SERVE("--no-log");
    process_address(server);
    assert_refused(RUN("", "admin", "restore", "good"), 1, "a host is running");
    process_kill(server, SIGKILL);
    process *player = START("--seed", "2");
    stream_say(player->io, "left\nup");
    WAIT_UNTIL(log_count() == 2);
    assert_refused(RUN("", "admin", "restore", "good"), 1, "a game is being played");
    process_finish(player);
    said(RUN("", "admin", "restore", "good"));
}

TEST(a_backup_that_fails_leaves_the_earlier_one) {
    assert_refused(RUN("", "admin", "backup", "good"), 1, "XDG_DATA_HOME");
    back_up_a_game();
    const char *before = fingerprint("good*");
    assert_refused(SHELL("ulimit -f 1; exec \"$0\" admin backup good"), 1, "cannot");
    assert_refused(RUN("", "admin", "backup", "no/such"), 1, "No such file");
    assert_refused(RUN("", "admin", "backup", "data"), 2, "a folder");
    assert_refused(RUN("", "admin", "backup", DATA_FOLDER "/scores.db"), 2, "another file");
    assert_clean(SHELL("truncate -s 6000 " DATA_FOLDER "/scores.db"));
    assert_refused(RUN("", "admin", "backup", "good"), 1, "scores.db");
    ck_assert_str_eq(fingerprint("good*"), before);
    ck_assert_str_eq(said(SHELL("echo good*")), "good\n");
}

TEST(a_folder_that_was_named_by_mistake_is_refused_and_stays_empty) {
    back_up_a_game();
    const char *before = fingerprint("good*");
    assert_clean(SHELL("mkdir -p wrong/parlor"));
    use_data_in("wrong");
    assert_refused(RUN("", "admin", "backup", "good"), 1, absolute("wrong/parlor"));
    ck_assert_str_eq(fingerprint("good*"), before);
    for (const char *const *verb = ARGV("ban", "unban", "new-key", "void"); *verb; verb++)
        assert_refused(RUN("", "admin", *verb, "Ada"), 1, absolute("wrong/parlor"));
    ck_assert_str_eq(said(SHELL("ls -A wrong/parlor")), "");
}

TEST(a_read_only_folder_can_be_backed_up) {
    assert_clean(RUN("left\nup\n", "--seed", "1"));
    make_data_read_only();
    said(RUN("", "admin", "backup", "good"));
    assert_contains(said(SHELL("tar tzf good")), "parlor-backup.json\nscores.db\nlogs/");
    assert_refused(RUN("", "admin", "restore", "good"), 1, "Permission denied");
}

TEST(a_wrong_verb_is_told_the_right_ones) {
    assert_refused(RUN("", "admin"), 2, "backup, restore, ban, unban, new-key, void or import");
    assert_refused(RUN("", "admin", "bakup", "x"), 2, "did you mean backup?");
    assert_refused(RUN("", "admin", "ban"), 2, "parlor admin ban NAME");
    assert_contains(said(RUN("", "admin", "--help")), "  new-key NAME ");
    assert_contains(said(RUN("", "--roff")), "\\fBnew\\-key \\fINAME");
}
