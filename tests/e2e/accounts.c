/* Accounts: names, keys, devices, limits and what the operator can do to them. */
#include "support/club.h"
#include "support/ledger.h"

#include <signal.h>
#include <sys/stat.h>

TEST_ON_FILES(an_account_outlasts_a_kill_and_no_file_has_its_keys) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada");
    const char *code = field(stream_ask(ada.io, "link", "link"), "code");
    const char *recovery = field(stream_ask(ada.io, "recovery", "recovery"), "key");
    club_ask(ada.io, "new 2048", "start");
    club_slide(ada.io, 3);
    club_ask(ada.io, "resign", "over");
    outcome killed = process_kill(server, SIGKILL);
    for (const char *const *secret = ARGV(ada.key, code, recovery); *secret; secret++) {
        assert_lacks(killed.err, *secret);
        ck_assert_str_eq(SHELL(textf("grep -ril %s data", *secret)).out, "");
    }
    struct stat about;
    ck_assert_int_eq(stat(DATA_FOLDER "/club.db", &about), 0);
    ck_assert_int_eq(about.st_mode & 077, 0);
    json_t *back = club_return(SERVE(NULL), &ada);
    assert_field(back, "name", "Ada");
    assert_field(back, "key", "");
}

TEST(a_name_is_taken_for_guests_and_newcomers_alike) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada");
    stream *other = club_arrive(server);
    for (const char *const *command = ARGV("register ADA", "name ada", "name \u0410da",
                                           "register hard", "register guest", "register MCTS");
         *command; command++)
        ck_assert_str_eq(refusal_of(other, *command), "name-taken");
    for (const char *const *command = ARGV("register", "register \u200B", "register a\033[2Jb",
                                           "register ..", "register Ada (Guest)");
         *command; command++)
        ck_assert_str_eq(refusal_of(other, *command), "bad-option");
    club_ask(other, "new 2048", "start");
    ck_assert_str_eq(club_refusal(other, "rename ada"), "name-taken");
    assert_field(stream_ask(ada.io, "name Eve", "ok"), "message", "You are Ada.");
    assert_field(club_ask(ada.io, "new 2048", "start"), "players", "[\"Ada\"]");
}

TEST(a_name_stays_text_in_every_query) {
    process *server = SERVE(NULL);
    const char *name = "x'); DROP TABLE keys;-- %s\"<b>";
    account odd = club_register(server, name);
    assert_field(club_return(server, &odd), "name", name);
    assert_field(stream_ask(odd.io, textf("player %s", name), "player"), "name", name);
    ck_assert_str_eq(refusal_of(odd.io, "player %"), "no-such-player");
}

TEST(a_guest_lends_no_results_to_the_account_that_takes_their_name) {
    process *server = SERVE(NULL);
    guest ann = guest_arrive(server, "ann");
    assert_field(club_ask(ann.io, "new 2048", "start"), "guests", "[true]");
    club_slide(ann.io, 20);
    club_ask(ann.io, "register ann", "account");
    const char *score = field(club_ask(ann.io, "resign", "over"), "score");
    json_t *profile = club_ask(ann.io, "player ann", "player");
    assert_field(profile, "best", "[]");
    assert_field(profile, "recent", "[]");
    assert_field(club_ask(ann.io, "new", "start"), "guests", "[false]");
    assert_field(club_ask(ann.io, "best", "best"), "best", "0");
    json_t *scores = club_ask(ann.io, "scores", "scores");
    ck_assert_str_eq(each(scores, "scores", "best"), score);
    ck_assert_str_eq(each(scores, "scores", "guest"), "true");
}

TEST(a_link_code_works_once_and_for_ten_minutes) {
    process *server = SERVE_WITH_CLOCK("--site", "https://example.org/club/");
    account ada = club_register(server, "Ada");
    json_t *link = stream_ask(ada.io, "link", "link");
    const char *code = field(link, "code");
    assert_field(link, "address", textf("https://example.org/club/#link=%s", code));
    assert_contains(field(link, "qr"), "[\"11111110");
    account phone = {.key = field(stream_ask(club_arrive(server),
                                             textf("login %.4s-%s", code, code + 4), "account"),
                                  "key")};
    ck_assert_str_ne(phone.key, ada.key);
    assert_field(club_return(server, &phone), "name", "Ada");
    stream *late = club_arrive(server);
    ck_assert_str_eq(refusal_of(late, textf("login %s", code)), "bad-key");
    code = field(stream_ask(ada.io, "link", "link"), "code");
    let_time_pass(server, 601);
    ck_assert_str_eq(refusal_of(late, textf("login %s", code)), "bad-key");
    ck_assert_str_eq(refusal_of(late, "link"), "not-allowed");
    ck_assert_str_eq(refusal_of(ada.io, "link javascript:x"), "bad-option");
}

TEST(a_revoked_device_is_signed_out_and_loses_its_seat) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada");
    ck_assert_str_eq(refusal_of(ada.io, "revoke 1"), "not-allowed");
    const char *recovery = field(stream_ask(ada.io, "recovery", "recovery"), "key");
    account phone = {.io = club_arrive(server)};
    phone.key = field(stream_ask(phone.io, textf("login %s", recovery), "account"), "key");
    stream_ask(phone.io, "device My phone", "devices");
    club_sit(&phone, "new 2048");
    club_slide(phone.io, 2);
    ck_assert_str_eq(each(stream_ask(ada.io, "devices", "devices"), "devices", "label"),
                     "My phone");
    ck_assert_str_eq(refusal_of(ada.io, "revoke 7"), "bad-option");
    ck_assert_str_eq(each(stream_ask(ada.io, "revoke 2", "devices"), "devices", "device"), "1");
    assert_field(next_named(phone.io, "account"), "cause", "revoked");
    ck_assert_str_eq(refusal_of(phone.io, textf("login %s", phone.key)), "bad-key");
    ck_assert_str_eq(refusal_of(phone.io, "legal"), "no-game");
    ck_assert_str_eq(refusal_of(phone.io, textf("rejoin %s", phone.token)), "bad-token");
    club_sit(&ada, textf("join %s", phone.table));
    assert_field(next_named(ada.io, "state"), "ply", "2");
    ck_assert_str_eq(club_refusal(ada.io, textf("rejoin %s", phone.token)), "bad-token");
    process_kill(server, SIGTERM);
    club_return(SERVE(NULL), &ada);
    ck_assert_str_eq(refusal_of(ada.io, textf("rejoin %s", phone.token)), "bad-token");
    stream_ask(ada.io, textf("rejoin %s", ada.token), "seat");
}

TEST(deleting_an_account_frees_its_name_but_escapes_no_loss) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_meet(&ada, &bob, "rated=on");
    club_play(&ada, &bob, "1 4");
    ck_assert_str_eq(club_refusal(bob.io, "delete-account Ada"), "bad-option");
    ck_assert_str_eq(club_refusal(bob.io, "delete-account Bob"), "not-allowed");
    club_ask(bob.io, "resign", "over");
    assert_field(club_ask(bob.io, "delete-account Bob", "account"), "cause", "deleted");
    ck_assert_str_eq(club_refusal(bob.io, textf("login %s", bob.key)), "bad-key");
    ck_assert_str_eq(each(club_ask(ada.io, "scores", "scores"), "scores", "name"), "Ada");
    assert_field(club_ask(ada.io, "player", "player"), "ratings.tictactoe.games", "1");
    json_t *fresh = stream_ask(club_register(server, "bob").io, "player", "player");
    assert_field(fresh, "ratings", "{}");
    assert_field(fresh, "tallies", "[]");
}

TEST(guessing_is_limited_but_a_right_key_still_works) {
    process *server = SERVE_WITH_CLOCK("--max-guesses", "3");
    account ada = club_register(server, "Ada");
    const char *code = field(stream_ask(ada.io, "link", "link"), "code");
    for (int i = 0; i < 5; i++)
        club_return(server, &ada);
    for (int i = 0; i < 3; i++)
        ck_assert_str_eq(refusal_of(club_arrive(server), "login BBBBBBBB"), "bad-key");
    stream *s = club_arrive(server);
    ck_assert_str_eq(refusal_of(s, textf("login %s", code)), "limit");
    ck_assert_str_eq(refusal_of(s, textf("login %s", repeated("0", 32))), "limit");
    assert_field(club_return(server, &ada), "name", "Ada");
    let_time_pass(server, 201);
    stream_ask(s, textf("login %s", code), "account");
}

TEST(registering_is_limited_and_a_taken_name_costs_nothing) {
    process *server = SERVE_WITH_CLOCK("--max-registrations", "1");
    stream *s = club_arrive(server);
    for (int i = 0; i < 20; i++) {
        ck_assert_str_eq(refusal_of(s, "register easy"), "name-taken");
        stream_ask(s, textf("register p%c", 'a' + i), "account");
    }
    ck_assert_str_eq(refusal_of(club_arrive(server), "register late"), "limit");
    let_time_pass(server, 181);
    stream_ask(s, "register late", "account");
}

TEST(a_ban_takes_effect_on_a_running_host_and_can_be_lifted) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), mal = club_register(server, "Mal");
    club_ask(mal.io, "new 2048", "start");
    club_slide(mal.io, 20);
    club_ask(mal.io, "leave", "ok");
    club_meet(&ada, &mal, "clock=5+0");
    club_play(&ada, &mal, "1 4");
    assert_contains(RUN("", "admin", "ban", "MAL").out, "Mal is banned");
    assert_field(next_named(mal.io, "account"), "cause", "banned");
    assert_field(next_named(ada.io, "over"), "winner", "0");
    ck_assert_str_eq(club_refusal(mal.io, textf("login %s", mal.key)), "not-allowed");
    ck_assert_str_eq(club_refusal(mal.io, textf("rejoin %s", mal.token)), "bad-token");
    ck_assert_str_eq(club_refusal(mal.io, "name Mal"), "name-taken");
    for (const char *const *period = ARGV("today", "week", "all"); *period; period++)
        assert_field(club_ask(ada.io, textf("leaders 2048 %s", *period), "leaders"), "leaders",
                     "[]");
    outcome lifted = RUN("", "admin", "unban", "Mal");
    assert_clean(lifted);
    assert_contains(lifted.out, "Mal is no longer banned");
    assert_contains(RUN("", "admin", "unban", "Mal").out, "Mal was not banned");
    club_return(server, &mal);
    ck_assert_str_eq(each(club_ask(ada.io, "leaders 2048", "leaders"), "leaders", "name"), "Mal");
    assert_refused(RUN("", "admin", "ban", "nobody"), 1, "no account has the name 'nobody'");
}

TEST(the_hosts_log_tells_of_accounts_winners_and_the_operators_orders) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), mal = club_register(server, "Mal");
    const char *id = club_win(&mal, &ada);
    process_announced(server, "account Mal registered");
    process_announced(server, textf("game over, won by Mal (game %s)", id));
    assert_clean(RUN("", "admin", "void", id));
    process_announced(server, textf("game %s voided", id));
    assert_clean(RUN("", "admin", "ban", "mal"));
    process_announced(server, "account Mal banned");
    assert_clean(RUN("", "admin", "unban", "mal"));
    process_announced(server, "account Mal unbanned");
    ck_assert_uint_eq(count_of(process_errors(server), "voided"), 1);
}

TEST(a_new_key_replaces_all_others) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada");
    account found = {.key = textf("%.32s", RUN("", "admin", "new-key", "ada").out)};
    assert_field(next_named(ada.io, "account"), "cause", "revoked");
    ck_assert_str_eq(refusal_of(ada.io, textf("login %s", ada.key)), "bad-key");
    assert_field(club_return(server, &found), "name", "Ada");
}

static const char *const unusable[][2] = {
    {"echo rubbish that is long enough to be a header > " DATA_FOLDER "/club.db", "is damaged"},
    {"printf '\\0\\0\\0\\011' | dd of=" DATA_FOLDER "/club.db bs=1 seek=60 conv=notrunc",
     "newer version"}};

TEST_EACH_ON_FILES(an_unusable_file_is_left_alone_and_guests_still_play, unusable) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada");
    process_kill(server, SIGTERM);
    SHELL(unusable[_i][0]);
    const char *before = SHELL("cksum " DATA_FOLDER "/club.db").out;
    server = SERVE(NULL);
    guest g = guest_arrive(server, "gus");
    ck_assert_str_eq(refusal_of(g.io, textf("login %s", ada.key)), "unavailable");
    club_ask(g.io, "new 2048", "start");
    outcome stopped = process_kill(server, SIGTERM);
    assert_contains(stopped.err, unusable[_i][1]);
    ck_assert_int_eq(stopped.status, 1);
    ck_assert_str_eq(SHELL("cksum " DATA_FOLDER "/club.db").out, before);
}

TEST(signing_in_lists_a_game_before_its_first_move_and_a_token_alone_takes_it_back) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_meet(&ada, &bob, "rated=on");
    assert_field(club_return(server, &bob), "tables", textf("[\"%s\"]", ada.table));
    club_ask(bob.io, textf("join %s", ada.table), "state");
    club_play(&ada, &bob, "1 4");
    assert_field(club_ask(bob.io, "account", "account"), "tables", textf("[\"%s\"]", ada.table));
    stream *nameless = club_arrive(server);
    club_ask(nameless, textf("rejoin %s", ada.token), "state");
    club_ask(nameless, "2", "move");
    assert_field(club_ask(nameless, "new 2048", "start"), "players", "[\"guest\"]");
}

TEST_ON_FILES(an_account_is_not_deleted_while_its_loss_waits_for_the_ledger) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    club_win(&ada, &bob);
    sqlite3 *lock = score_file_run("BEGIN IMMEDIATE");
    club_meet(&ada, &bob, "rated=on");
    club_play(&ada, &bob, "1 4");
    club_ask(bob.io, "resign", "over");
    ck_assert_str_eq(club_refusal(bob.io, "delete-account Bob"), "unavailable");
    sqlite3_close(lock);
    WAIT_UNTIL(
        str_equal(field(club_ask(bob.io, "player", "player"), "ratings.tictactoe.games"), "2"));
    assert_field(club_ask(bob.io, "delete-account Bob", "account"), "cause", "deleted");
}

TEST_ON_FILES(a_deleted_accounts_last_game_is_forgotten_once_it_has_ended) {
    account ada = club_register(SERVE(NULL), "Ada");
    club_ask(ada.io, "new 2048 daily=on", "start");
    club_slide(ada.io, 3);
    club_ask(ada.io, "player", "player");
    ck_assert_int_eq(data_file_number("club.db", "SELECT count(*) FROM plays"), 1);
    club_ask(ada.io, "delete-account Ada", "account");
    WAIT_UNTIL(data_file_number("club.db", "SELECT count(*) FROM plays") == 0);
}

TEST_ON_FILES(endings_that_are_too_many_for_one_line_come_with_the_next) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    for (int i = 0; i < 21; i++)
        club_win(&ada, &bob);
    sqlite3_close(data_file_run("club.db", "INSERT INTO unheard SELECT account, id FROM plays"));
    static const size_t told[] = {20, 1, 0};
    for (size_t i = 0; i < COUNT_OF(told); i++)
        ck_assert_uint_eq(
            json_array_size(json_object_get(club_ask(ada.io, "account", "account"), "ended")),
            told[i]);
}
