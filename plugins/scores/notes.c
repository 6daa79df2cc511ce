#include "notes.h"

#include "kit/base/record_fields.h"
#include "kit/disk/files.h"
#include "rows.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ENDING ".pending"
#define OLD_ENDING ".best"

char *notes_path(const char *folder) {
    return str_format("%s/scores.%ld-%" PRId64 ENDING, folder, (long)getpid(), unix_milliseconds());
}

/* Each begins with a newline, so that one cut short by a full disk does not spoil the next. */
bool notes_add(const char *path, const parlor_record *record) {
    buffer line = {0};
    buffer_add(&line, "\n");
    record_fields_add(&line, record);
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    bool written = fd >= 0 && write_fully(fd, buffer_text(&line), line.length) == 0;
    if (fd >= 0 && lseek(fd, 0, SEEK_END) == 0)
        unlink(path);
    if (fd >= 0)
        close(fd);
    buffer_free(&line);
    return written;
}

static void take_note(connection *c, const json_t *note) {
    parlor_record record;
    record_fields_from_json(note, &record);
    if (!*record.id) {
        rows_inherit_best(c, record.game, record.options, json_text_at(note, "name"), record.best);
        return;
    }
    rows_put_found(c, &record);
    if (record.log)
        rows_note_log(c, record.log, -1, LOG_CLOSED);
}

typedef struct note_file {
    const char *path;
    long taken; /* bytes */
} note_file;

static void take_file(connection *c, void *user) {
    note_file *notes = user;
    FILE *file = fopen(notes->path, "re");
    char *line = NULL;
    size_t size = 0;
    while (file && getline(&line, &size, file) > 0) {
        json_t *note = json_loads(line, 0, NULL);
        take_note(c, note);
        json_decref(note);
    }
    notes->taken = file ? ftell(file) : -1;
    free(line);
    if (file)
        fclose(file);
}

/* A file that has grown meanwhile belongs to a running process, which deletes it itself. */
static int take_all(database *db, const char *ending, parlor_error *error) {
    file_list files = list_files(db->folder, ending, BY_NAME);
    int status = 0;
    for (size_t i = 0; status == 0 && i < files.count; i++) {
        note_file notes = {files.items[i].path, -1};
        if (strncmp(files.items[i].name, "scores.", strlen("scores.")) != 0)
            continue;
        struct stat about;
        status = database_transact(db, TO_KEEP, take_file, &notes, error);
        if (status == 0 && stat(notes.path, &about) == 0 && about.st_size == notes.taken)
            unlink(notes.path);
    }
    file_list_free(&files);
    return status;
}

int notes_take_in(database *db, parlor_error *error) {
    if (db->is_private)
        return 0;
    int status = take_all(db, OLD_ENDING, error);
    return status < 0 ? status : take_all(db, ENDING, error);
}
