#include "history.h"

#include "kit/base/json.h"
#include "kit/io/logs.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_LOGS = 200, WINDOW = 8192 };

typedef struct listing {
    uv_work_t work;
    shelf *shelf;
    parlor_request *request;
    buffer line;
    buffer text;
} listing;

/* Every event has the whole position, so a log's two ends tell all that a list needs. */
static json_t *event_near(int fd, off_t offset, bool last) {
    char bytes[WINDOW];
    lines reader = {.limit = WINDOW, .ended = true};
    ssize_t count = pread(fd, bytes, sizeof bytes, offset);
    lines_add(&reader, bytes, (size_t)MAX(count, 0));
    json_t *found = NULL;
    for (line next; (last || !found) && lines_next(&reader, &next);) {
        json_t *event = json_loadb(next.text, next.length, 0, NULL);
        bool usable = json_object_get(event, "seq") != NULL;
        json_decref(usable ? found : event);
        found = usable ? event : found;
    }
    lines_free(&reader);
    return found;
}

static json_t *summarize(const file_entry *file, json_t *first, json_t *last) {
    bool over = *json_text_at(last, "result");
    int64_t events = MAX(json_number_at(last, "seq"), 0) - MAX(json_number_at(first, "seq"), 0);
    return json_pack(
        "{ss ss sO sO sI sI sO* ss sO*}", "log", file->name, "game", json_text_at(first, "game"),
        "options", json_object_get(first, "options"), "players", json_object_get(first, "players"),
        "time", (json_int_t)json_number_at(first, "time"), "moves",
        (json_int_t)(MAX(events, over) - over), "score", json_object_get(last, "score"), "result",
        over ? json_text_at(last, "result") : "unfinished", "winner",
        json_object_get(last, "winner"));
}

static json_t *read_summary(const file_entry *file) {
    int fd = open(file->path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    json_t *first = event_near(fd, 0, false);
    json_t *last = event_near(fd, MAX(file->size - WINDOW, 0), true);
    json_t *summary = first && last ? summarize(file, first, last) : NULL;
    json_decref(first);
    json_decref(last);
    close(fd);
    return summary;
}

bool history_is_over(const file_entry *file) {
    json_t *summary = read_summary(file);
    bool over = summary && !str_equal(json_text_at(summary, "result"), "unfinished");
    json_decref(summary);
    return over;
}

static void read_logs(uv_work_t *work) {
    listing *l = work->data;
    file_list files = {0};
    if (l->shelf->folder)
        files = list_files(l->shelf->folder, LOG_ENDING, NEWEST_FIRST);
    json_t *logs = json_array();
    for (size_t i = 0; i < files.count && json_array_size(logs) < MOST_LOGS; i++) {
        json_t *summary = read_summary(&files.items[i]);
        if (json_number_at(summary, "moves") > 0) {
            buffer_join(&l->text, "\n", files.items[i].name);
            buffer_print(&l->text, "  %s", json_text_at(summary, "result"));
            json_array_append(logs, summary);
        }
        json_decref(summary);
    }
    json_add_line(&l->line, json_pack("{ss so}", "event", "history", "logs", logs), 0);
    file_list_free(&files);
}

static void after_reading(uv_work_t *work, int status) {
    listing *l = work->data;
    l->shelf->host->answer(l->request, buffer_text(&l->line),
                           l->text.length ? buffer_text(&l->text) : "No games yet.");
    shelf_release(l->shelf);
    buffer_free(&l->line);
    buffer_free(&l->text);
    free(l);
}

void history_answer(shelf *s, parlor_request *request) {
    listing *l = mem_alloc(1, sizeof *l);
    *l = (listing){.work = {.data = l}, .shelf = s, .request = request};
    s->open++;
    uv_queue_work(s->host->loop, &l->work, read_logs, after_reading);
}
