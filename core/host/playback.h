/* Tables whose moves come from elsewhere. A source feeds lines; they are checked, put on a tape and
 * shown from there, so pausing and seeking work alike for a log and for another host. */
#ifndef HOST_PLAYBACK_H
#define HOST_PLAYBACK_H

#include "host/table.h"

void playback_open(table *t, double speed);

/* The host table's `replay`. */
int playback_for_client(parlor_client *client, const char *title, int fd, parlor_error *error);

/* Stops the source and the playing. Does nothing to a live table. */
void playback_close(table *t);

/* Makes it a live table that has had no game yet. Does nothing to one that is live already. */
void playback_end(table *t);

/* Forgets the game that is shown, because the other host has moved us elsewhere. */
void playback_clear(table *t);

/* The host table's `feed` and `finish`. */
int playback_feed(table *t, const char *line, size_t length, bool live, parlor_error *error);
void playback_finish(table *t, const char *trouble);

/* Looks again at whether, and when, the next event is due. */
void playback_schedule(table *t);
void playback_halt(table *t);

/* "max" is 0. Returns 0 or PARLOR_EINVAL. */
int speed_parse(const char *text, double *speed, parlor_error *error);

void playback_set_speed(table *t, double speed);
void playback_pause(table *t, bool paused);

/* For a tape that was filled at once: shows its end, paused. */
void playback_show_finished(table *t);

/* Shows entry `position`: the very next one as the event that it is, any other as a `state`. */
void playback_seek(table *t, size_t position);

#endif
