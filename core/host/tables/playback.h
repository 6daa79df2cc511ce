/* The playhead of a table whose moves come from elsewhere. Checked steps are put on the tape and
 * shown from there, so pausing and seeking work alike for a log and for another host. */
#ifndef HOST_PLAYBACK_H
#define HOST_PLAYBACK_H

#include "host/tables/table.h"
#include "protocol/follow.h"

typedef struct playback {
    parlor_timeline timeline;
    follower follower;
    service *source; /* NULL if the tape was filled at once */
    size_t next;     /* the entry to show next */
    size_t reached;  /* entries below this have been shown, and logged, before */
    uint64_t shown_at;
    bool halted;
    host_timer timer;
    uv_idle_t idle;
    handles handles;
} playback;

void playback_open(table *t, double speed);

/* Also stops the source. */
void playback_close(table *t);

/* Forgets the game that is shown. */
void playback_clear(table *t);

/* Takes what the follower has just made of a line. */
void playback_take(table *t, followed what);

/* That many entries have been put before the others on the tape. */
void playback_shift(table *t, size_t count);

/* Nothing more will be fed. */
void playback_complete(table *t);

/* Looks again at whether, and when, the next event is due. */
void playback_schedule(table *t);
void playback_halt(table *t);

/* "max" is 0. Returns 0 or PARLOR_EINVAL. */
int speed_parse(const char *text, double *speed, parlor_error *error);

void playback_set_speed(table *t, double speed);
void playback_pause(table *t, bool paused);

/* For a tape that was filled at once: shows its end, paused; or its start. */
void playback_show_finished(table *t);
void playback_show_start(table *t);

/* Shows entry `position`: the very next one as the event that it is, any other as a `state`. */
void playback_seek(table *t, size_t position);

#endif
