/* The installed tree: its man page and completions, and doing without optional plugins. */
#include "support/terminal.h"
#include "support/test.h"

#include <stdlib.h>
#include <unistd.h>

#define INSTALLED "prefix/bin/parlor"

static void install(void) {
    const char *prefix = absolute("prefix");
    assert_clean(
        process_run("", ARGV(PARLOR_CMAKE, "--install", PARLOR_BUILD, "--prefix", prefix)));
    setenv("PATH", textf("%s/bin:%s", prefix, getenv("PATH")), 1);
}

static void install_without(const char *plugin) {
    install();
    ck_assert_int_eq(unlink(textf("prefix/lib/parlor/plugins/%s.so", plugin)), 0);
}

TEST(without_scores_a_game_goes_on_after_one_notice) {
    install_without("scores");
    outcome run = process_run("b2\n", ARGV(INSTALLED, "tictactoe"));
    assert_refused(run, 0, "no scores are kept");
    assert_contains(run.out, "\"move\":\"b2\"");
    assert_clean(process_run("b2\n", ARGV(INSTALLED, "tictactoe", "--no-scores")));
}

TEST(without_tty_a_terminal_gets_plain) {
    install_without("tty");
    terminal *t = terminal_start("xterm-256color", 100, 24, ARGV(INSTALLED));
    await_text(t, "this is the plain frontend");
    terminal_type(t, "quit\n");
    ck_assert_int_eq(terminal_wait(t), 0);
}

TEST(admin_names_the_plugin_that_it_lacks) {
    install_without("backup");
    assert_refused(process_run("", ARGV(INSTALLED, "admin", "backup", "x")), 1,
                   "needs the backup plugin");
}

TEST(a_host_does_without_its_club) {
    install_without("club");
    process *server = process_start(ARGV(INSTALLED, "serve", "--listen", "0", "--http", "0"));
    stream *s = stream_connect(process_address(server), 0);
    stream_expect(s, "tables");
    stream_ask(s, "register Ada", "error");
    stream_ask(s, "new 2048", "seat");
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
}

TEST(a_corrupt_optional_plugin_is_still_an_error) {
    install();
    file_write("prefix/lib/parlor/plugins/scores.so", "not a plugin");
    assert_refused(process_run("", ARGV(INSTALLED)), 1, "scores.so");
}

static const char *const subcommands[] = {
    "2048",   "continue", "history", "replay",  "verify", "watch", "serve", "join",  "scores",
    "review", "arena",    "train",   "plugins", "admin",  "stats", "drill", "import"};

TEST_EACH(help_and_version_follow_convention, subcommands) {
    outcome help = RUN("", subcommands[_i], "--help");
    assert_clean(help);
    ck_assert_int_eq(strncmp(help.out, "Usage: parlor ", 14), 0);
    assert_contains(help.out, "\nExamples:\n  parlor");
    ck_assert_str_eq(RUN("", subcommands[_i], "-h").out, help.out);
    ck_assert_str_eq(RUN("", "help", subcommands[_i]).out, help.out);
    for (size_t line = 1; line <= count_of(help.out, "\n"); line++)
        ck_assert_msg(strlen(line_of(help.out, line)) <= 81, "long: %s", line_of(help.out, line));

    outcome version = RUN("", subcommands[_i], "--version");
    assert_clean(version);
    ck_assert_str_eq(line_of(version.out, 1), "parlor " PARLOR_VERSION "\n");
}

/* A sanitizer's build makes no man page, but can still print the part that is generated. */
static const char *man_page(void) {
    install();
    const char *path = "prefix/share/man/man1/parlor.1";
    return replaced(*PARLOR_SANITIZE ? RUN("", "--roff").out : file_read(path), "\\-", "-");
}

TEST(the_man_page_and_completion_have_all_of_help) {
    const char *page = man_page();
    ck_assert_uint_eq(count_of(page, ".SS\n\\&parlor "), COUNT_OF(subcommands));
    size_t flags = 0;
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        const char *help = RUN("", subcommands[i], "--help").out;
        const char *offered = RUN("", "--complete", i ? subcommands[i] : "--new", "--").out;
        assert_contains(page, replaced(line_of(help, 1), "Usage: ", ""));
        for (const char *at = help; (at = strstr(at + 1, "\n  --")); flags++) {
            const char *flag = textf("%.*s", (int)strcspn(at + 3, " \n"), at + 3);
            assert_contains(offered, textf("%s\t", flag));
            if (!str_equal(flag, "--version"))
                assert_contains(page, textf(".TP\n\\fB%s", flag));
        }
    }
    ck_assert_uint_gt(flags, 100);
    const char *all = RUN("", "help", "all").out;
    for (const char *at = all; (at = strstr(at + 1, "\n  --"));)
        if (strncmp(at, "\n  --version", 12) != 0)
            assert_contains(page, textf(".TP\n\\fB%.*s", (int)strcspn(at + 3, " \n"), at + 3));
}

static const struct {
    const char *words, *candidates;
} completions[] = {
    {"re", "replay review"},
    {"tic", "tictactoe"},
    {"help sp", "spectator"},
    {"--seed 7 ver", "verify"},
    {"2048 ''", ""},
    {"--size ''", "3 4 5 6 7 8"},
    {"--rules=t", "--rules=twos"},
    {"--frontend tty,sp", "tty,spectator"},
    {"--frontend ./", ":files"},
    {"--theme da", "dark"},
    {"--name ''", ""},
    {"--si", "--side --size --site"},
    {"tictactoe --si", "--side --site"},
    {"tictactoe --side ''", "x o"},
    {"tictactoe --vs h", "human hard"},
    {"arena 2048 --player s", "strong"},
    {"arena tictactoe --player s", ""},
    {"verify --", "--help --version"},
    {"verify a.jsonl ''", ":files"},
    {"--log ''", ":files"},
    {"admin b", "backup ban"},
    {"admin restore ''", ":files"},
    {"admin ban ''", ""},
    {"join ''", ""},
    {"join localhost ''", "2048 tictactoe ultimate"},
};

TEST_EACH(completion_knows_where_it_is, completions) {
    outcome run = SHELL(textf("\"$0\" --complete %s | cut -f 1 | xargs", completions[_i].words));
    assert_clean(run);
    ck_assert_str_eq(run.out, textf("%s\n", completions[_i].candidates));
}

static const struct {
    const char *program, *option, *setup;
} shells[] = {
    {"bash", "--norc", ". prefix/share/bash-completion/completions/parlor"},
    {"zsh", "-f", "fpath+=($PWD/prefix/share/zsh/site-functions); autoload compinit; compinit -u"},
    {"fish", "-N", "set -a fish_complete_path $PWD/prefix/share/fish/vendor_completions.d"},
};

TEST_EACH(tab_completes_in_a_real_shell, shells) {
    install();
    file_write("saved-game.jsonl", "");
    terminal *t =
        terminal_start("xterm-256color", 200, 24, ARGV(shells[_i].program, shells[_i].option));
    terminal_type(t, textf("%s; printf 'set %%s\\n' up\n", shells[_i].setup));
    await_text(t, "set up");
    static const char *const steps[][2] = {
        {"parlor repl\t", "parlor replay"},
        {"saved\t", "replay saved-game.jsonl"},
        {"--anim\t", ".jsonl --animation"},
        {"of\t", "--animation off"},
        {"--theme=da\t", "off --theme=dark"},
        {"--log=saved\t", "--log=saved-game.jsonl"},
        {"--frontend tty,spec\t", "--frontend tty,spectator"},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        terminal_type(t, steps[i][0]);
        await_text(t, steps[i][1]);
    }
}

static const struct {
    const char *words, *suggestion;
} slips[] = {
    {"--sede 1", "--seed"},
    {"-seed 1", "--seed"},
    {"--thme dark", "--theme"},
    {"arena 2048 --game 1", "--games"},
    {"replay --lats", "--last"},
    {"repaly --last", "parlor replay"},
    {"verfy a.jsonl", "parlor verify"},
    {"jion localhost 2048", "parlor join"},
    {"tictactoo", "tictactoe"},
    {"arena 2049", "2048"},
    {"scores 2084", "2048"},
    {"train 248", "2048"},
    {"--player strnog", "strong"},
    {"arena 2048 --player quik", "quick"},
    {"tictactoe --vs prefect", "perfect"},
    {"tictactoe --vs humna", "human"},
    {"--frontend spectater", "spectator"},
    {"--theme drak", "dark"},
    {"--rules clasic", "classic"},
};

TEST_EACH(a_slip_gets_a_suggestion, slips) {
    assert_refused(SHELL(textf("exec \"$0\" %s", slips[_i].words)), 2,
                   textf("did you mean %s?", slips[_i].suggestion));
}
