#include "ticket.h"

#include "kit/base/text.h"
#include "kit/disk/files.h"
#include "kit/present/terms.h"
#include "words.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <unistd.h>

#define FOLDER "seats"
#define ENDING ".json"

#define DOUBTED_FOR_MS (INT64_C(30) * 24 * 3600 * 1000)

static file_list list_tickets(const char *data_folder) {
    char *folder = str_format("%s/" FOLDER, data_folder);
    file_list files = list_files(folder, ENDING, NEWEST_FIRST);
    free(folder);
    return files;
}

/* Whether the opening gives a value to one of "a|b". */
static bool sets_any(const char *opening, const char *names) {
    char name[PARLOR_WORD], setting[PARLOR_WORD + 2];
    while (choice_next(&names, name, sizeof name)) {
        PRINT(setting, " %s=", name);
        if (strstr(opening, setting))
            return true;
    }
    return false;
}

static bool is_one_off(const char *opening) {
    return sets_any(opening, "seed|board");
}

/* Only the options that were given narrow the choice, as they do for a local game. A table that
 * still waits for a player has told none. */
static bool fits_game(const json_t *facts, const char *wanted) {
    char *words = str_copy(wanted);
    char *rest = words;
    bool fits = str_equal(strsep(&rest, " "), json_text_at(facts, "game"));
    while (fits && rest && json_object_get(facts, "options")) {
        char *value = strsep(&rest, " ");
        const json_t *option =
            json_object_get(json_object_get(facts, "options"), strsep(&value, "="));
        char played[sizeof((parlor_setting *)0)->value] = "";
        if (option)
            json_option_text(option, played, sizeof played);
        fits = value && strcasecmp(value, played) == 0;
    }
    free(words);
    return fits;
}

static bool fits(const json_t *facts, const ticket_request *request) {
    const char *opening = request->opening, *earlier = json_text_at(facts, "opening");
    const char *operand = operand_of(opening);
    const char *account = json_text_at(facts, "account");
    const json_t *terms = json_object_get(facts, "terms");
    if (!str_equal(json_text_at(facts, "host"), request->host) ||
        json_object_get(request->refused, json_text_at(facts, "token")) ||
        !(*account ? str_equal(account, request->account)
                   : str_equal(json_text_at(facts, "name"), request->name)))
        return false;
    if (is_command(opening, "join"))
        return *operand && (strcasecmp(operand, json_text_at(facts, "table")) == 0 ||
                            strcasecmp(operand, json_text_at(terms, "race")) == 0);
    if (!is_command(opening, "new") || sets_any(opening, TERM_NAMES) || json_object_size(terms))
        return str_equal(opening, earlier);
    if (is_one_off(opening) || is_one_off(earlier))
        return request->repeats_seeds && str_equal(opening, earlier);
    return str_equal(opening, earlier) || fits_game(facts, operand);
}

bool ticket_find(ticket *t, const char *data_folder, const ticket_request *request) {
    file_list files = list_tickets(data_folder);
    for (size_t i = 0; i < files.count && t->fd < 0; i++) {
        t->fd = open(files.items[i].path, O_RDWR | O_CLOEXEC | O_NOFOLLOW);
        t->path = str_copy(files.items[i].path);
        t->facts = t->fd < 0 ? NULL : json_loadfd(t->fd, JSON_DISABLE_EOF_CHECK, NULL);
        if (!fits(t->facts, request) || flock(t->fd, LOCK_EX | LOCK_NB) < 0)
            ticket_put_aside(t);
    }
    file_list_free(&files);
    return t->fd >= 0;
}

/* Named by a hash, so that a seat has one file however often it is taken back. */
static int create(ticket *t, const char *data_folder, const char *token, parlor_error *error) {
    uint64_t hash = 0;
    for (; *token; token++)
        hash = hash * 1099511628211U + (unsigned char)*token;
    char *folder = str_format("%s/" FOLDER, data_folder);
    int status = make_folders(folder, error);
    t->path = str_format("%s/%016" PRIx64 ENDING, folder, hash);
    free(folder);
    if (status < 0)
        return status;
    t->fd = open(t->path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (t->fd < 0)
        return FAIL(error, "%s: %s", t->path, strerror(errno));
    flock(t->fd, LOCK_EX | LOCK_NB);
    return 0;
}

/* In place and with one write, since a new file would not have the lock. */
static int store(const ticket *t, parlor_error *error) {
    buffer text = {0};
    json_add_line(&text, json_incref(t->facts), 0);
    bool written = lseek(t->fd, 0, SEEK_SET) == 0 &&
                   write_fully(t->fd, buffer_text(&text), text.length) == 0 &&
                   ftruncate(t->fd, (off_t)text.length) == 0;
    int status = written ? 0 : FAIL(error, "%s: %s", t->path, strerror(errno));
    buffer_free(&text);
    return status;
}

/* An account's seat gets a new token each time that it is taken, which voids older tickets. */
static void destroy_older(const ticket *t, const char *data_folder) {
    static const char *const same[] = {"host", "account", "id"};
    file_list files = list_tickets(data_folder);
    for (size_t i = 0; i < files.count; i++) {
        json_t *facts = json_load_file(files.items[i].path, JSON_DISABLE_EOF_CHECK, NULL);
        bool is_older = !str_equal(files.items[i].path, t->path);
        for (size_t k = 0; k < COUNT_OF(same); k++)
            is_older &= str_equal(json_text_at(facts, same[k]), json_text_at(t->facts, same[k]));
        if (is_older)
            unlink(files.items[i].path);
        json_decref(facts);
    }
    file_list_free(&files);
}

int ticket_keep(ticket *t, const char *data_folder, json_t *facts, parlor_error *error) {
    const char *token = json_text_at(facts, "token");
    if (!str_equal(token, json_text_at(t->facts, "token")))
        ticket_destroy(t);
    bool is_stored = json_equal(facts, t->facts);
    bool is_new_game = *json_text_at(facts, "id") &&
                       !str_equal(json_text_at(facts, "id"), json_text_at(t->facts, "id"));
    json_decref(t->facts);
    t->facts = facts;
    if (is_stored)
        return 0;
    if (!t->path && create(t, data_folder, token, error) < 0)
        return PARLOR_EFAIL;
    if (is_new_game && *json_text_at(facts, "account"))
        destroy_older(t, data_folder);
    return t->fd < 0 ? 0 : store(t, error);
}

void ticket_put_aside(ticket *t) {
    if (t->fd >= 0)
        close(t->fd);
    free(t->path);
    json_decref(t->facts);
    t->fd = -1;
    t->path = NULL;
    t->facts = NULL;
}

void ticket_destroy(ticket *t) {
    if (t->fd >= 0)
        unlink(t->path);
    ticket_put_aside(t);
}

void ticket_doubt(ticket *t) {
    int64_t since = json_number_at(t->facts, "refused"), now = unix_milliseconds();
    parlor_error unused;
    if (!*json_text_at(t->facts, "id") || *json_text_at(t->facts, "account") ||
        (since && now - since > DOUBTED_FOR_MS)) {
        ticket_destroy(t);
    } else if (!since && t->fd >= 0) {
        json_put(t->facts, "refused", json_integer(now));
        store(t, &unused);
    }
    ticket_put_aside(t);
}
