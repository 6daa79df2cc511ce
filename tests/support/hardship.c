#include "support/hardship.h"

#include "kit/disk/files.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILLER "data/filler"

const char *capped(const char *script) {
    /* glibc sets aside 64 MiB of addresses for each thread's arena, which is no use of memory. */
    const char *memory = *PARLOR_SANITIZE ? "" : "ulimit -v 131072; export MALLOC_ARENA_MAX=1;";
    return textf("ulimit -t 10; %s %s", memory, script);
}

void limit_file_size(const process *child, rlim_t bytes) {
    struct rlimit limit;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = MIN(bytes, limit.rlim_max);
    ck_assert_int_eq(prlimit(child->pid, RLIMIT_FSIZE, &limit, NULL), 0);
}

static bool tell_kernel(const char *path, const char *text) {
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    bool told = fd >= 0 && write_fully(fd, text, strlen(text)) == 0;
    if (fd >= 0)
        close(fd);
    return told;
}

static bool enter_user_namespace(void) {
    const char *users = textf("%u %u 1", getuid(), getuid());
    const char *groups = textf("%u %u 1", getgid(), getgid());
    return unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && tell_kernel("/proc/self/uid_map", users) &&
           tell_kernel("/proc/self/setgroups", "deny") && tell_kernel("/proc/self/gid_map", groups);
}

bool small_disk_mount(void) {
    return small_disk_mount_sized(2);
}

bool small_disk_mount_sized(int mebibytes) {
    ck_assert_int_eq(mkdir("data", 0700), 0);
    bool mounted = (unshare(CLONE_NEWNS) == 0 || enter_user_namespace()) &&
                   mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
                   mount("small", "data", "tmpfs", 0, textf("size=%dm", mebibytes)) == 0;
    if (!mounted)
        fprintf(stderr, "%s: skipped, as no tmpfs can be mounted: %s\n", tcase_name(),
                strerror(errno));
    return mounted;
}

void small_disk_fill(void) {
    static const char block[4096];
    int fd = open(FILLER, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    ck_assert_int_ge(fd, 0);
    while (write_fully(fd, block, sizeof block) == 0)
        continue;
    ck_assert_int_eq(errno, ENOSPC);
    close(fd);
}

void small_disk_make_room(void) {
    ck_assert_int_eq(unlink(FILLER), 0);
}

/* Another user id might not reach the build folder, so root gives up its privileges instead. */
void obey_permissions(void) {
    if (geteuid() == 0)
        ck_assert(prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) == 0 &&
                  prctl(PR_CAPBSET_DROP, CAP_DAC_READ_SEARCH) == 0);
}

static void make_data_writable(void *unused) {
    SHELL("chmod -R u+rwX data");
}

void make_data_read_only(void) {
    obey_permissions();
    assert_clean(SHELL("mkdir -p data && chmod -R a-w data"));
    own(textf("data"), make_data_writable);
    ck_assert_int_ne(SHELL("touch data/probe").status, 0);
}

const char *fingerprint(const char *pattern) {
    outcome run = SHELL(textf("find %s -type f -exec sha256sum {} + | sort", pattern));
    assert_clean(run);
    ck_assert_str_ne(run.out, "");
    return run.out;
}

static int64_t highest(const json_t *objects, const char *key) {
    int64_t most = 0;
    for (size_t i = 0; i < json_array_size(objects); i++)
        most = MAX(most, json_number_at(json_array_get(objects, i), key));
    return most;
}

int64_t stored_best(void) {
    outcome run = RUN("", "scores", "--json");
    assert_clean(run);
    return highest(parse_json(run.out), "best");
}

const char *whole_lines(const char *path) {
    const char *text = file_read(path), *end = strrchr(text, '\n');
    return textf("%.*s", end ? (int)(end + 1 - text) : 0, text);
}

int64_t highest_score(const char *events) {
    return highest(events_of(events), "score");
}
