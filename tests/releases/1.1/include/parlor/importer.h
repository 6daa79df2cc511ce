/* A reader of another program's recorded games. It is an extension of a service with the flag
 * PARLOR_SERVICE_IMPORTS, which is never started: the host asks for it with a NULL instance.
 *
 * The importer only says what the file holds. The host checks each move against the rules, and
 * makes a log of the game. Any thread. The structs here never change: a later design gets another
 * name. */
#ifndef PARLOR_IMPORTER_H
#define PARLOR_IMPORTER_H

#include <parlor/game.h>

#define PARLOR_IMPORTER "importer/1"

/* The host's, for the length of one `read`. Each int is 0, or a code that `read` must return. */
typedef struct parlor_transcript parlor_transcript;
struct parlor_transcript {
    /* Once, first. `position` is text for the game's position option, and its other options are
     * those that follow from it or their defaults. `time` is Unix milliseconds, or 0 if unknown. */
    int (*begin)(parlor_transcript *self, const char *game, const char *position, int64_t time,
                 parlor_error *error);

    /* A move by its name, what chance did next, and the milliseconds since the move before. The
     * spawn's weight is 0 if there is none. */
    int (*move)(parlor_transcript *self, const char *move, parlor_spawn spawn, int64_t pause,
                parlor_error *error);

    /* The position so far, to compare with what the file says of it. */
    void (*look)(const parlor_transcript *self, parlor_view *view, parlor_standing *standing);
};

/* Constant, and alive for as long as its plugin is loaded. The text that it gets is borrowed, is
 * UTF-8 unless the file is damaged, has no byte-order mark, and is followed by a NUL. */
typedef struct parlor_importer {
    const char *format; /* what such a file is called in messages: "2048verse replay" */

    /* Sees the beginning of a file, up to 64 KiB. */
    bool (*recognises)(const char *text, size_t length);

    /* Returns 0, or 1 with a warning in `error`. It returns PARLOR_EFAIL for damage at the next
     * move, whose number the host adds, and PARLOR_EINVAL for a fault of the whole file. */
    int (*read)(const char *text, size_t length, parlor_transcript *transcript,
                parlor_error *error);
} parlor_importer;

#endif
