#include "train.h"

#include "exact/solve.h"
#include "kit/disk/files.h"
#include "survival/course.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void say(const parlor_training *t, char *sentence) {
    t->say(t->user, sentence);
    free(sentence);
}

static int set_aside(const char *path, parlor_error *error) {
    char *kept = damaged_name(path);
    int status =
        rename(path, kept) == 0 ? 0 : FAIL(error, "cannot set %s aside: %s", path, strerror(errno));
    free(kept);
    return status;
}

/* Starting afresh keeps a file that cannot be read, and never touches one from a newer version. */
static int take_up(weight_file **file, shape s, const char *path, bool afresh,
                   parlor_error *error) {
    if (access(path, F_OK) < 0)
        return 0;
    int status = weights_load(file, s, path, false, error);
    if (status == PARLOR_EINVAL)
        return FAIL(error, "%s; upgrade, or train into another file with --output", error->message);
    if (status < 0 && !afresh)
        return FAIL(error, "%s; add --afresh to set it aside and start again", error->message);
    return status < 0 ? set_aside(path, error) : 0;
}

/* Where it can, the file stays under its own name too, and plays until the new one is saved. */
static int keep_earlier_version(const char *path, const parlor_training *t, parlor_error *error) {
    char *kept = str_format("%s.version-1", path);
    for (int n = 2; access(kept, F_OK) == 0; n++) {
        free(kept);
        kept = str_format("%s.version-1-%d", path, n);
    }
    int status = link(path, kept) == 0 || rename(path, kept) == 0
                     ? 0
                     : FAIL(error, "cannot keep %s as %s: %s", path, kept, strerror(errno));
    if (status == 0)
        say(t, str_format("Weights from Parlor 1.0 cannot be trained further, so this begins a new "
                          "network. The old one is kept as %s",
                          kept));
    free(kept);
    return status;
}

static int train_network(shape s, const char *path, const parlor_training *t, parlor_error *error) {
    weight_file *file = weights_create(s, 0, error);
    int status = file ? course_run(file, path, t, error) : PARLOR_EFAIL;
    weights_free(file);
    return status;
}

static int train_solution(const char *path, const parlor_training *t, parlor_error *error) {
    t->say(t->user, "Solving 2048 on 3x3, which takes about half a minute.");
    findings found;
    weight_file *file = solve(t->cancelled, &found, error);
    int status = file ? weights_save(file, path, error) : PARLOR_EFAIL;
    if (status == 0) {
        say(t, str_format("There are %" PRIu64 " positions, and %" PRIu64 " boards after a slide. "
                          "Best play scores %.2f on average.",
                          found.positions, file->count, found.score));
        say(t, str_format("Saved %s", path));
    }
    weights_free(file);
    return status;
}

static int go_on(weight_file *file, const char *path, const parlor_training *t,
                 parlor_error *error) {
    if (file->shape == SOLUTION)
        t->say(t->user, "3x3 is solved already; --afresh solves it again.");
    else if ((double)file->milliseconds < t->seconds * 1000)
        return replace_file_is_possible(path, error) < 0 ? PARLOR_EFAIL
                                                         : course_run(file, path, t, error);
    else
        t->report(t->user, &(parlor_progress){.seconds = (double)file->milliseconds / 1000,
                                              .games = file->count});
    return 0;
}

int train_weights(shape s, const char *path, const parlor_training *t, parlor_error *error) {
    weight_file *file = NULL;
    if (take_up(&file, s, path, t->afresh, error) < 0)
        return PARLOR_EFAIL;
    bool is_earlier = file && file->version == POINTS_VERSION;
    if (file && !t->afresh && (!is_earlier || (double)file->milliseconds >= t->seconds * 1000)) {
        int status = go_on(file, path, t, error);
        weights_free(file);
        return status;
    }
    weights_free(file);
    if (replace_file_is_possible(path, error) < 0 ||
        (is_earlier && keep_earlier_version(path, t, error) < 0))
        return PARLOR_EFAIL;
    return s == SOLUTION ? train_solution(path, t, error) : train_network(s, path, t, error);
}
