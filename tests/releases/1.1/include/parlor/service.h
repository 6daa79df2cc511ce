/* A service: a frontend, a source of recorded games, or a keeper such as the logger. It lives on
 * the host's libuv loop. Everything here is for the loop thread only. */
#ifndef PARLOR_SERVICE_H
#define PARLOR_SERVICE_H

#include <parlor/table.h>

struct uv_loop_s;

enum {
    PARLOR_MAX_COMMAND = 4096, /* bytes in a command line */
    PARLOR_MAX_LINE = 65536,   /* bytes in a line of a log or from a host */
};

/* Someone who gives commands and is at no more than one table. */
typedef struct parlor_client parlor_client;

/* A command that a service has taken on. */
typedef struct parlor_request parlor_request;

/* May submit, connect and disconnect, its own client included. */
typedef void parlor_listener(void *user, const parlor_event *event);

enum {
    /* Plays: as the owner of the local table, or as a guest under `parlor serve`. Without this
     * flag a client can only watch. */
    PARLOR_CLIENT_PLAYS = 1 << 0,
    /* Its commands wait while a computer seat is to move or another host has yet to answer. */
    PARLOR_CLIENT_PATIENT = 1 << 1,
};

/* What a client may do at its table right now. Frontends ask this, never which mode they run in. */
enum {
    PARLOR_MAY_MOVE = 1 << 0, /* when it is its turn */
    PARLOR_MAY_RESTART = 1 << 1,
    PARLOR_MAY_UNDO = 1 << 2,
    PARLOR_MAY_SEEK = 1 << 3,
    PARLOR_MAY_TAKE_OVER = 1 << 4, /* play on, as practice, from the recorded position shown */
    PARLOR_MAY_BROWSE = 1 << 5,    /* list and replay the games played on this machine */
    PARLOR_MAY_RENAME = 1 << 6,
    PARLOR_MAY_LEAVE = 1 << 7,  /* this table, for the one that it came from or for none */
    PARLOR_MAY_CHOOSE = 1 << 8, /* list the host's tables and watch another */
    PARLOR_MAY_SIT = 1 << 9,    /* open a table on the host, or take a seat at one */
    PARLOR_MAY_RESIGN = 1 << 10,
    PARLOR_MAY_HINT = 1 << 11,
    PARLOR_MAY_AUTOPLAY = 1 << 12,
    PARLOR_MAY_REVIEW = 1 << 13, /* a game that has ended, or a recorded one */
    PARLOR_MAY_REWIND = 1 << 14, /* see the game that has ended as a replay */
};

typedef enum parlor_resumed {
    PARLOR_RESUMED,
    PARLOR_FINISHED,  /* the log's last game has ended */
    PARLOR_UNRELATED, /* it is another game, has other options, or is someone else's */
} parlor_resumed;

/* Each running service has its own, alive until it calls `stopped`. May grow. */
typedef struct parlor_host parlor_host;
struct parlor_host {
    struct uv_loop_s *loop;
    const parlor_table *table; /* the local table or the one a source feeds; NULL when serving */
    const char *argument;      /* what a source is to open, else NULL */
    int descriptor; /* or, unless it is -1, an open file that `argument` only names; the source
                       closes it */
    const char *data_folder;   /* may not exist yet; NULL if the user has no home */
    const char *config_folder; /* likewise */
    const char *share_folder;  /* what was installed with the program */
    bool lingers;              /* a person is looking, so the end of a recording is not an exit */
    bool input_taken;          /* standard input carries a log, not commands or keys */
    bool serving; /* this is `parlor serve`: clients are guests, and tables come and go */
    bool hurried; /* a signal asked for the exit: do not wait for slow readers */

    /* An option's value from a flag, config.ini or its default; "on" for a switch; or NULL. */
    const char *(*setting)(const parlor_host *host, const char *name);
    /* Keeps a choice as the option's default for later runs. */
    void (*remember)(const parlor_host *host, const char *name, const char *value);

    /* Makes a client. Its first events, the position and PARLOR_EVENT_READY, come later. */
    parlor_client *(*connect)(const parlor_host *host, uint32_t flags, parlor_listener *listener,
                              void *user);
    /* The same for someone on the network, who counts against the host's caps. `peer` names their
     * address, or is "" for loopback. Returns NULL if there is no room. */
    parlor_client *(*admit)(const parlor_host *host, const char *peer, uint32_t flags,
                            parlor_listener *listener, void *user, parlor_error *error);
    /* Frees a client and drops its queued commands. Its listener is never called again. */
    void (*disconnect)(parlor_client *client);
    /* Queues a command; it runs once the current event has reached every subscriber. The line is
     * copied and has no newline. Returns 0, PARLOR_EFULL, or PARLOR_ECANCELED on the way out. */
    int (*submit)(parlor_client *client, const char *line, size_t length);
    /* Says that a client has fallen behind and lost `missed` events. It hears no further shared
     * event until `refresh`. */
    void (*skip)(parlor_client *client, uint64_t missed);
    /* Calls the client's listener with a fresh `state` at once. Not from inside a listener. */
    void (*refresh)(parlor_client *client);
    /* While a client holds, replays and computer players at its table wait for it. */
    void (*hold)(parlor_client *client, bool holding);
    /* PARLOR_MAY_ bits. */
    uint32_t (*allowed)(const parlor_client *client);
    /* Its seat at its table, or -1. */
    int (*seat)(const parlor_client *client);

    /* Moves a client to a table of its own that replays the log in `fd`, which the host closes.
     * Since 1.1, it may also be another program's record.
     * Not from inside a listener. Returns 0, PARLOR_EFULL or PARLOR_EFAIL. */
    int (*replay)(parlor_client *client, const char *title, int fd, parlor_error *error);

    /* Shows a number beside a table's board, until a game of another kind begins. */
    void (*set_counter)(const parlor_table *table, const char *name, int64_t value);

    /* Sources: appends one line of events to `table`, checked against the rules. A `live` line is
     * shown at once, others at their recorded pace. Not from inside a listener.
     * Returns 0, PARLOR_ESYNTAX or PARLOR_EFAIL. */
    int (*feed)(const parlor_host *host, const char *line, size_t length, bool live,
                parlor_error *error);
    /* Sources: sets the table's note. */
    void (*set_note)(const parlor_host *host, const char *note);
    /* Sources: nothing more will be fed, because of `trouble` unless that is NULL. */
    void (*finish)(const parlor_host *host, const char *trouble);

    /* During `start`: continues a log's last game if it is unfinished and what the user asked for,
     * and sets `*table`. With `one_game`, the first line tells whether it is related.
     * Returns a parlor_resumed, or PARLOR_EFAIL if the log does not hold. */
    int (*resume)(const parlor_host *host, const char *path, bool one_game,
                  const parlor_table **table, parlor_error *error);

    /* Ends a request and frees it. `line` is the reply as JSON, or NULL if events have said it
     * all; `text` is the same for people, or NULL. */
    void (*answer)(parlor_request *request, const char *line, const char *text);

    /* One line for the user: on standard error, or on the screen while a frontend has it. */
    void (*warn)(const parlor_host *host, const char *text);
    /* Like `warn`, and the exit status will be 1. The program goes on. */
    void (*fail)(const parlor_host *host, const char *text);
    /* During `start`: where the service listens, told once everything has started. */
    void (*announce)(const parlor_host *host, const char *text);
    /* Begins the way out. Services are stopped on a later turn of the loop. */
    void (*quit)(const parlor_host *host);
    /* Ends `stop`, once the service has disconnected its clients and its handles have closed. */
    void (*stopped)(const parlor_host *host);

    /* Since 1.1. */

    /* The name under which a client plays its next game. Valid until its next command. */
    const char *(*name)(const parlor_client *client);
    /* What to ask a person before submitting `command` for them, such as "Give up this game for a
     * new one?"; or NULL if it costs them nothing. The text is constant. */
    const char *(*question)(const parlor_client *client, const char *command);
    /* What was given to `admit`, alive as long as the client; or NULL if `connect` made it. */
    const char *(*peer)(const parlor_client *client);
    /* A number that no other client of this run has. A service keeps this rather than the client,
     * which may go at any time; `client` gives NULL then. */
    uint64_t (*number)(const parlor_client *client);
    parlor_client *(*client)(const parlor_host *host, uint64_t number);
    /* Who gave a command, or NULL if they have gone. */
    parlor_client *(*asker)(const parlor_request *request);

    /* Under `parlor serve`: opens a table for `game`, which is what follows `new`, and seats the
     * guests there, the first on the side that it names. Seats that are left over stay free. Not
     * from inside a listener. Returns 0, PARLOR_EINVAL or PARLOR_EFULL. */
    int (*open_table)(const parlor_host *host, const char *game, parlor_client *const *guests,
                      size_t count, parlor_error *error);

    /* The extension of that name, or NULL. The host's own are alive for as long as `host`. The
     * journal, the ledger and PARLOR_SQL are there from the keepers' start until all other services
     * have stopped. PARLOR_CLUB and PARLOR_PEERS end when services begin to stop. */
    void *(*extension)(const parlor_host *host, const char *name);
    /* Whether a plugin for the game of that name is installed and can be loaded. */
    bool (*has_game)(const parlor_host *host, const char *name);
    /* Under `parlor serve`: a dated line in the operator's log, for what is no trouble. */
    void (*report)(const parlor_host *host, const char *text);
};

enum {
    PARLOR_SERVICE_FRONTEND = 1 << 0, /* can be named in --frontend */
    PARLOR_SERVICE_PRESENTS = 1 << 1, /* lets someone play or look, so no default is added */
    PARLOR_SERVICE_RESUMES = 1 << 2,  /* is for people, who expect their unfinished game */
    PARLOR_SERVICE_LINGERS = 1 << 3,  /* stays when a recording ends */
    PARLOR_SERVICE_CONSOLE = 1 << 4,  /* needs standard input and output to itself */
    PARLOR_SERVICE_SCREEN = 1 << 5,   /* shows warnings and addresses itself; starts last */
    PARLOR_SERVICE_KEEPER = 1 << 6,   /* stores things; stops last */
    PARLOR_SERVICE_LATE = 1 << 7,     /* since 1.1: uses the ledger, so starts after the keepers */
    PARLOR_SERVICE_IMPORTS = 1 << 8,  /* since 1.1: needs no `start`; see parlor/importer.h */
};

enum {
    /* Under `parlor join` it goes to the other host, whose plugin answers. */
    PARLOR_COMMAND_RELAYED = 1 << 0,
    /* It is one of the host's own, which the service sees first and answers or passes on. Only its
     * name is needed. See parlor/hosting.h. */
    PARLOR_COMMAND_FILTER = 1 << 1,
};

/* Describes a command, for `help` and for the checks that the host makes before it runs.
 * Constant, like the service. Since 1.1. */
typedef struct parlor_command {
    const char *name;      /* in lower case; NULL ends a list */
    const char *arguments; /* as help shows them; "" if it takes none */
    const char *help;
    uint32_t rights; /* it needs one of these PARLOR_MAY_ bits, if any are given */
    uint32_t flags;
} parlor_command;

/* May grow. */
typedef struct parlor_service {
    uint32_t flags;

    /* Returns 0, PARLOR_EINVAL or PARLOR_EFAIL. If it has set `*instance`, `stop` is called
     * whatever it returns, so a failed start needs no clean-up of its own. */
    int (*start)(const parlor_host *host, void **instance, parlor_error *error);

    /* Hears every table, until `stop`. May be NULL. */
    parlor_listener *event;

    /* Finishes its work, frees the instance and calls `host->stopped`, now or later. */
    void (*stop)(void *instance);

    /* Commands that it adds, as "a|b", or NULL. Each request must get one `host->answer`, before
     * `host->stopped`. `line` is borrowed and begins with the command's name in lower case. */
    const char *commands;
    void (*command)(void *instance, parlor_request *request, const char *line);

    /* Sources that talk to another host: sends it a command and feeds what comes back. Unless
     * `request` is NULL, it is answered once the other host has. May be NULL. */
    void (*relay)(void *instance, parlor_request *request, const char *line);

    /* Since 1.1. */

    /* Commands that it adds, like `commands`, but described. May be NULL. */
    const parlor_command *described;

    /* Its extension of that name, alive until `stop`; or NULL. Asked after `start`; but an
     * importer, which is never started, is asked with a NULL instance. May be NULL. */
    void *(*extension)(void *instance, const char *name);
} parlor_service;

#endif
