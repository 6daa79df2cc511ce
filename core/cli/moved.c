#include "cli/moved.h"

#include "host/loop/notices.h"
#include "kit/disk/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MARK "%s/moved-to-site"

void moved_mark(const cli *c) {
    static const char text[] = "parlor admin import has copied this folder to a database.\n";
    char *path = str_format(MARK, c->settings.data_folder);
    replace_file(path, text, strlen(text), &(parlor_error){""});
    free(path);
}

void moved_warn(cli *c, core *k) {
    if (cli_database(c) || !c->settings.data_folder)
        return;
    char *path = str_format(MARK, c->settings.data_folder);
    char *text = str_format("this is the data folder from before the move to a site; give "
                            "--database for the site, or remove %s to go on with the folder",
                            path);
    if (access(path, F_OK) == 0)
        notice_add(k, PARLOR_EVENT_WARNING, text);
    free(text);
    free(path);
}
