#include "memo.h"

#include "kit/base/json.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ENDING ".best"

/* Another process may remove a memo that is still empty; its writer's own transaction follows. */
void memo_write(const char *folder, const score_key *key, int64_t score) {
    parlor_error unused;
    if (!folder || make_folders(folder, &unused) < 0)
        return;
    char *path = str_format("%s/scores.XXXXXX" ENDING, folder);
    buffer text = {0};
    json_add_line(&text,
                  json_pack("{ss ss ss sI}", "game", key->game, "options", key->options, "name",
                            key->name, "best", (json_int_t)score),
                  0);
    int fd = mkostemps(path, (int)strlen(ENDING), O_CLOEXEC);
    if (fd >= 0 && write_fully(fd, buffer_text(&text), text.length) < 0)
        unlink(path);
    if (fd >= 0)
        close(fd);
    buffer_free(&text);
    free(path);
}

file_list memos_in(const char *folder) {
    return folder ? list_files(folder, ENDING, BY_NAME) : (file_list){0};
}

bool memo_read(const char *path, score_key *key, int64_t *score) {
    json_t *memo = json_load_file(path, 0, NULL);
    PRINT(key->game, "%s", json_text_at(memo, "game"));
    PRINT(key->options, "%s", json_text_at(memo, "options"));
    PRINT(key->name, "%s", json_text_at(memo, "name"));
    *score = json_number_at(memo, "best");
    json_decref(memo);
    return *score > 0;
}
