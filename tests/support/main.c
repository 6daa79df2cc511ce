#include "support/site.h"

#include <signal.h>
#include <stdlib.h>

enum { TEST_SECONDS = 120, LONGEST_MESSAGE = 1 << 16 };

extern const test_entry *const first_test[] __asm__("__start_tests");
extern const test_entry *const end_of_tests[] __asm__("__stop_tests");

/* Every host, and every command that reads or changes results, then uses the database. */
static void enter_site(void) {
    setenv(ON_A_SITE, database_open(false)->url, 1);
    file_write(CONFIG_FILE, textf("database = %s\n", getenv(ON_A_SITE)));
}

static TCase *case_of(const test_entry *entry) {
    TCase *one = tcase_create(entry->test.name);
    tcase_set_timeout(one, TEST_SECONDS);
    tcase_add_checked_fixture(one, sandbox_enter, sandbox_leave);
    if (getenv(ON_A_SITE))
        tcase_add_checked_fixture(one, enter_site, NULL);
    tcase_add_loop_test(one, &entry->test, 0, entry->runs);
    return one;
}

int main(int argc, char **argv) {
    signal(SIGPIPE, SIG_IGN);
    check_set_max_msg_size(LONGEST_MESSAGE);
    Suite *suite = suite_create(basename(argv[0]));
    for (const test_entry *const *entry = first_test; entry != end_of_tests; entry++)
        if (!getenv(ON_A_SITE) || !(*entry)->needs_files)
            suite_add_tcase(suite, case_of(*entry));

    SRunner *runner = srunner_create(suite);
    sandboxes_create();
    srunner_run_all(runner, CK_ENV);
    sandboxes_remove();
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
