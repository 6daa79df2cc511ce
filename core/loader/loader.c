#include "loader/loader.h"

#include "kit/base/common.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <parlor/player.h>
#include <parlor/service.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The dynamic linker maps segments without checking that the file has them, and a file that was
 * cut short would end the process with SIGBUS. */
static int check_segments(int fd, parlor_error *error) {
    struct stat about;
    ElfW(Ehdr) header;
    if (fstat(fd, &about) < 0 || pread(fd, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return FAIL(error, "it is not a shared object");
    for (size_t i = 0; header.e_phentsize == sizeof(ElfW(Phdr)) && i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        off_t place = (off_t)(header.e_phoff + i * sizeof segment);
        if (pread(fd, &segment, sizeof segment, place) != sizeof segment ||
            segment.p_offset + segment.p_filesz > (uint64_t)about.st_size)
            return FAIL(error, "the file is cut short");
    }
    return 0;
}

static int check_file(const char *path, parlor_error *error) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return FAIL(error, "%s", strerror(errno));
    int status = check_segments(fd, error);
    close(fd);
    return status;
}

static bool is_word(const char *text) {
    return text && *text && strlen(text) < sizeof((parlor_setting){0}.name) &&
           !text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-")];
}

typedef struct need {
    bool is_met;
    const char *what; /* NULL ends a list */
} need;

#define FIELD(table, name)                                                                         \
    { (table)->name != NULL, "`" #name "`" }
#define FUNCTION(table, name)                                                                      \
    { (table)->name != NULL, "a function: `" #name "`" }

static int check_needs(const char *part, const need *needs, parlor_error *error) {
    for (; needs->what; needs++)
        if (!needs->is_met)
            return FAIL(error, "its %s lacks %s", part, needs->what);
    return 0;
}

static int check_game(const parlor_game *game, parlor_error *error) {
    const need needs[] = {FIELD(game, title),
                          FIELD(game, rules),
                          FUNCTION(game, setup),
                          FUNCTION(game, load),
                          FUNCTION(game, standing),
                          FUNCTION(game, view),
                          FUNCTION(game, moves),
                          FUNCTION(game, play),
                          FUNCTION(game, parse_move),
                          FUNCTION(game, name_move),
                          {0}};
    if (check_needs("game", needs, error) < 0)
        return PARLOR_EFAIL;
    if (!game->spawns != !game->place)
        return FAIL(error, "its game must have both spawns and place, or neither");
    if (game->seats < 1 || game->seats > PARLOR_MAX_SEATS ||
        (game->seats > 1 && (!game->seat_names[0] || !game->seat_names[1])))
        return FAIL(error, "its game must have one seat, or two with names");
    if (!game->state_size || game->state_size > PARLOR_MAX_STATE)
        return FAIL(error, "its state must take 1 to %d bytes", PARLOR_MAX_STATE);
    return 0;
}

static int check_additions(const parlor_game *game, parlor_error *error) {
    if (!game->write_extra != !game->read_extra)
        return FAIL(error, "its game must have both write_extra and read_extra, or neither");
    if (!game->stages != !game->stage)
        return FAIL(error, "its game must have both stages and stage, or neither");
    for (const parlor_opponent *own = game->opponents; own && own->name; own++) {
        if (!is_word(own->name) || str_equal(own->name, "human"))
            return FAIL(error, "opponent %td needs a lower-case name other than human",
                        own - game->opponents + 1);
        if (!own->about || own->effort < 0)
            return FAIL(error, "the opponent %s needs `about`, and no negative effort", own->name);
        if (!own->player == !own->rank)
            return FAIL(error, "the opponent %s needs either `player` or `rank`", own->name);
    }
    return 0;
}

static int check_player(const parlor_player *player, parlor_error *error) {
    const need needs[] = {
        FIELD(player, names), FUNCTION(player, plays), FUNCTION(player, rank), {0}};
    return check_needs("player", needs, error);
}

const parlor_command *plugin_commands(const parlor_plugin *service) {
    return service->abi_minor >= 1 ? service->service->described : NULL;
}

static int check_service(const parlor_plugin *plugin, parlor_error *error) {
    const parlor_service *service = plugin->service;
    const parlor_command *command = plugin_commands(plugin);
    if (plugin->abi_minor >= 1 && service->flags == PARLOR_SERVICE_IMPORTS)
        return service->extension ? 0 : FAIL(error, "its service lacks its extension");
    bool has_commands = service->commands || command;
    const need needs[] = {
        FUNCTION(service, start),
        FUNCTION(service, stop),
        {!has_commands || service->command, "a function: `command`"},
        {has_commands || !service->command, "`described`, though it has `command`"},
        {0}};
    if (check_needs("service", needs, error) < 0)
        return PARLOR_EFAIL;
    for (; command && command->name; command++)
        if (!is_word(command->name) || !command->arguments || !command->help)
            return FAIL(error,
                        "a command needs a lower-case name, its arguments and a line of help");
    return 0;
}

static int check_options(const parlor_plugin *plugin, parlor_error *error) {
    for (size_t i = 0; plugin->options && plugin->options[i].name; i++) {
        if (!is_word(plugin->options[i].name) || !plugin->options[i].help)
            return FAIL(error, "option %zu needs a lower-case name and a line of help", i + 1);
        if (plugin->kind == PARLOR_GAME && i == PARLOR_MAX_OPTIONS)
            return FAIL(error, "a game has at most %d options", PARLOR_MAX_OPTIONS);
    }
    return 0;
}

static int check_descriptor(const parlor_plugin *plugin, parlor_error *error) {
    if (plugin->abi_major != PARLOR_ABI_MAJOR || plugin->abi_minor > PARLOR_ABI_MINOR)
        return FAIL(error,
                    "it needs plugin ABI version %d.%d, and this Parlor has %d.%d; rebuild it",
                    plugin->abi_major, plugin->abi_minor, PARLOR_ABI_MAJOR, PARLOR_ABI_MINOR);
    if (plugin->size < offsetof(parlor_plugin, game) + sizeof(void *))
        return FAIL(error, "its descriptor is too small; define it with PARLOR_PLUGIN");
    const need needs[] = {{is_word(plugin->name), "a lower-case `name`"},
                          FIELD(plugin, version),
                          FIELD(plugin, summary),
                          {plugin->game != NULL, "its `game`, `player` or `service`"},
                          {0}};
    if (check_needs("descriptor", needs, error) < 0 || check_options(plugin, error) < 0)
        return PARLOR_EFAIL;
    switch (plugin->kind) {
    case PARLOR_GAME:
        if (check_game(plugin->game, error) < 0)
            return PARLOR_EFAIL;
        return plugin->abi_minor >= 1 ? check_additions(plugin->game, error) : 0;
    case PARLOR_PLAYER:
        return check_player(plugin->player, error);
    case PARLOR_SERVICE:
        return check_service(plugin, error);
    default:
        return FAIL(error, "its kind is unknown");
    }
}

const parlor_plugin *loader_open(const char *path, uv_lib_t *library, parlor_error *error) {
    if (check_file(path, error) < 0)
        return NULL;
    /* Without a slash the dynamic linker would search the system's folders instead. */
    char *located = str_format("%s%s", strchr(path, '/') ? "" : "./", path);
    void *symbol = NULL;
    if (uv_dlopen(located, library) < 0)
        set_error(error, "%s", uv_dlerror(library));
    else if (uv_dlsym(library, "parlor_plugin_entry", &symbol) < 0)
        set_error(error, "it is not a Parlor plugin: it has no parlor_plugin_entry");
    free(located);
    if (symbol && check_descriptor(symbol, error) == 0)
        return symbol;
    uv_dlclose(library);
    return NULL;
}
