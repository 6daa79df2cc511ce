#include "budget.h"

#include "kit/io/files.h"
#include "kit/io/logfile.h"
#include "kit/io/logs.h"

#include <unistd.h>

/* A table keeps its log locked, so what can be claimed is in no one's use. */
static bool delete_if_unused(const char *path) {
    parlor_error unused;
    int fd = logfile_claim(path, false, &unused);
    bool deleted = fd >= 0 && logfile_check_ours(path, &unused) == 0 && unlink(path) == 0;
    if (fd >= 0)
        close(fd);
    return deleted;
}

/* Going a tenth below the limit leaves room until the next count. */
static void prune(uv_work_t *work) {
    budget *b = work->data;
    file_list logs = list_files(b->shelf->folder, LOG_ENDING, NEWEST_FIRST);
    uint64_t total = 0;
    for (size_t i = 0; i < logs.count; i++)
        total += (uint64_t)logs.items[i].size;
    for (size_t i = logs.count; i-- > 0 && total > b->limit - b->limit / 10;)
        if (delete_if_unused(logs.items[i].path))
            total -= (uint64_t)logs.items[i].size;
    b->counted = total;
    file_list_free(&logs);
}

static void after_pruning(uv_work_t *work, int status) {
    budget *b = work->data;
    shelf *s = b->shelf;
    if (b->counted > b->limit)
        s->host->warn(s->host, "the logs of open tables alone exceed --log-budget; they are kept");
    b->working = false;
    b->used += b->counted;
    b->next_at = MAX(b->limit, b->counted + b->limit / 10);
    budget_spend(b, 0);
    shelf_release(s);
}

void budget_spend(budget *b, size_t bytes) {
    b->used += bytes;
    if (!b->limit || !b->shelf->folder || b->working || b->used < b->next_at || b->shelf->emptied)
        return;
    b->working = true;
    b->used = 0;
    b->shelf->open++;
    b->work.data = b;
    uv_queue_work(b->shelf->host->loop, &b->work, prune, after_pruning);
}
