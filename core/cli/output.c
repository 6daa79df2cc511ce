/* What subcommands print. */
#include "cli/cli.h"
#include "kit/disk/files.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

enum { WORTH_WRITING = 32768 };

int cli_print(buffer *text, parlor_error *error) {
    int status = write_fully(STDOUT_FILENO, buffer_text(text), text->length);
    if (status < 0)
        set_error(error, "cannot write to standard output: %s", strerror(errno));
    buffer_free(text);
    return status < 0 ? PARLOR_EFAIL : 0;
}

bool cli_print_some(buffer *text) {
    if (text->length < WORTH_WRITING)
        return true;
    bool written = write_fully(STDOUT_FILENO, buffer_text(text), text->length) == 0;
    if (written)
        buffer_clear(text);
    return written;
}

bool cli_shows_unicode(void) {
    setlocale(LC_CTYPE, "");
    return str_equal(nl_langinfo(CODESET), "UTF-8");
}
