/* `parlor admin backup` and `parlor admin restore`. */
#include "interrupt.h"
#include "kit/base/common.h"
#include "packing.h"
#include "restoring.h"

#include <parlor/admin.h>
#include <parlor/service.h>
#include <stdlib.h>

typedef struct backup {
    parlor_admin admin; /* first, so that the extension is its service */
    const parlor_host *host;
} backup;

static int run(parlor_admin *self, const char *verb, const char *file, parlor_error *said) {
    const char *folder = ((backup *)self)->host->data_folder;
    interrupt_catch();
    int status = str_equal(verb, "backup")    ? pack_folder(folder, file, said)
                 : str_equal(verb, "restore") ? restore_folder(folder, file, said)
                                              : INVALID(said, "the backup plugin cannot %s", verb);
    interrupt_release();
    return status;
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    backup *b = *instance = mem_alloc(1, sizeof *b);
    *b = (backup){{run}, host};
    return 0;
}

static void stop(void *instance) {
    const parlor_host *host = ((backup *)instance)->host;
    free(instance);
    host->stopped(host);
}

static void *extension(void *instance, const char *name) {
    return str_equal(name, PARLOR_ADMIN) ? instance : NULL;
}

static const parlor_service service = {.start = start, .stop = stop, .extension = extension};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "backup", .version = PARLOR_VERSION,
              .summary = "backs up and restores results, accounts and logs", .service = &service);
