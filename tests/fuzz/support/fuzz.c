#include "support/fuzz.h"

#include "host/loop/settings.h"
#include "kit/base/text.h"
#include "kit/disk/files.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static char home[PATH_MAX];
static settings folders;
static catalog plugins;

void fuzz_fail(const char *condition, const char *subject, const char *file, int number) {
    buffer safe = {0};
    text_add_safely(&safe, subject, true);
    printf("%s:%d: expected %s\n%s\n", file, number, condition, buffer_text(&safe));
    fflush(stdout);
    abort();
}

catalog *fuzz_plugins(void) {
    return &plugins;
}

const parlor_plugin *fuzz_plugin(const char *name) {
    parlor_error error;
    const parlor_plugin *plugin = catalog_find(&plugins, name, PARLOR_ANY_KIND, &error);
    REQUIRE_OF(error.message, plugin);
    return plugin;
}

computers fuzz_computers(void) {
    return (computers){.plugins = &plugins,
                       .data_folder = folders.data_folder,
                       .share_folder = folders.share_folder};
}

/* Some file systems flush a file that is written over, so it is removed first. */
void fuzz_write(const char *path, const void *bytes, size_t length) {
    unlink(path);
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    REQUIRE_OF(path, fd >= 0 && write_fully(fd, bytes, length) == 0);
    close(fd);
}

bool is_printable(const char *text) {
    buffer safe = {0};
    text_add_safely(&safe, text, true);
    bool unchanged = str_equal(buffer_text(&safe), text);
    buffer_free(&safe);
    return unchanged;
}

void add_as_windows_text(buffer *out, const char *text) {
    buffer_add(out, "\xEF\xBB\xBF");
    for (; *text; text++) {
        buffer_add(out, *text == '\n' ? "\r" : "");
        buffer_append(out, text, 1);
    }
}

bool is_unix_text(const char *text, size_t length) {
    json_t *valid = json_stringn(text, length);
    bool plain = valid && strcspn(text, "\r") == length && !strstr(text, "\xEF\xBB\xBF");
    json_decref(valid);
    return plain;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    return remove(path);
}

static void remove_home(void) {
    nftw(home, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void point_below_home(const char *variable, const char *folder) {
    char *path = str_format("%s/%s", home, folder);
    setenv(variable, path, 1);
    free(path);
}

static void enter_home(void) {
    const char *temporary = getenv("TMPDIR");
    PRINT(home, "%s/parlor-fuzz-XXXXXX", temporary && *temporary == '/' ? temporary : "/tmp");
    REQUIRE(mkdtemp(home) && chdir(home) == 0);
    atexit(remove_home);
    point_below_home("HOME", "");
    point_below_home("XDG_DATA_HOME", "data");
    point_below_home("XDG_CONFIG_HOME", "config");
    unsetenv("PARLOR_PLUGIN_PATH");
    const char *const needed[] = {"data/parlor/logs", "data/parlor/weights",
                                  "config/parlor/themes"};
    parlor_error error;
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        REQUIRE_OF(error.message, make_folders(needed[i], &error) == 0);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    signal(SIGPIPE, SIG_IGN);
    enter_home();
    settings_open(&folders);
    settings_find_plugins(&folders, &plugins);
    for (size_t i = 0; i < plugins.count; i++)
        catalog_at(&plugins, i);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    char *text = mem_alloc(size + 1, 1);
    memcpy(text, data, size);
    fuzz(text, size);
    free(text);
    return 0;
}
