/* What a friend should type to watch the game in this terminal. */
#ifndef TTY_INVITATION_H
#define TTY_INVITATION_H

/* Both are "" while nobody can watch. */
typedef struct invitation {
    char command[128];
    char sentence[192]; /* with the command in it */
} invitation;

/* Takes what a service has announced, and ignores all but the address for watchers. */
void invitation_hear(invitation *i, const char *announced);

#endif
