/* Starts and stops the parts, and passes the host's events to them. */
#include "web.h"

#include "kit/base/text.h"

#include <parlor/coaching.h>
#include <stdlib.h>
#include <string.h>

static void dismiss_enquirer(web *w) {
    if (w->enquirer)
        w->host->disconnect(w->enquirer);
    w->enquirer = NULL;
}

static void on_enquiry(void *user, const parlor_event *event) {
    web *w = user;
    if (!str_equal(event->name, "games"))
        return;
    json_t *reply = json_loadb(event->line, event->length, 0, NULL);
    w->games = json_incref(json_object_get(reply, "games"));
    json_decref(reply);
    dismiss_enquirer(w);
}

static void ask_for_games(web *w) {
    w->enquirer = w->host->connect(w->host, PARLOR_CLIENT_PLAYS, on_enquiry, w);
    w->host->submit(w->enquirer, "games", strlen("games"));
}

static void on_event(void *instance, const parlor_event *event) {
    tabs_hear(instance, event);
}

/* The club's --site says the same as --public-url, but admits no name. */
static void read_public_url(web *w) {
    const char *site = w->host->serving ? w->host->setting(w->host, "site") : NULL;
    if (*w->origin_check.public_origin)
        PRINT(w->public_url, "%s%s", w->origin_check.public_origin, w->origin_check.prefix);
    else if (site)
        PRINT(w->public_url, "%.*s", (int)strlen(site) - str_ends_with(site, "/"), site);
}

static int read_settings(web *w, parlor_error *error) {
    const parlor_host *host = w->host;
    if (number_option("max-http", host->setting(host, "max-http"), 1, 65536, &w->listener.capacity,
                      error) < 0 ||
        number_option("max-upload", host->setting(host, "max-upload"), 1, 1U << 30, &w->max_upload,
                      error) < 0 ||
        number_option("http-timeout", host->setting(host, "http-timeout"), 1, 3600,
                      &w->listener.patience_seconds, error) < 0 ||
        number_option("max-sessions", host->setting(host, "max-sessions"), 1, 65536,
                      &w->sessions.capacity, error) < 0 ||
        number_option("idle-session", host->setting(host, "idle-session"), 1, 1000000,
                      &w->sessions.idle_seconds, error) < 0 ||
        number_option("web-silence", host->setting(host, "web-silence"), 1, 3600,
                      &w->tabs.silence_seconds, error) < 0 ||
        proxies_read(&w->listener.proxies, host->setting(host, "trust-proxy"), error) < 0 ||
        origin_check_open(&w->origin_check, host->setting(host, "http"),
                          host->setting(host, "public-url"), error) < 0)
        return PARLOR_EINVAL;
    read_public_url(w);
    w->is_one_of_many = host->serving && host->setting(host, "database");
    /* A form may be sent to any host of a site. Its token then rests on a cookie alone, which is a
     * secret too. */
    if (w->is_one_of_many)
        *w->origin_check.secret = '\0';
    return theme_css_load(&w->theme_css, host, error);
}

static void announce(const web *w) {
    char text[ADDRESS_TEXT + 64];
    const char *drill = w->host->setting(w->host, PARLOR_DRILL_SETTING);
    PRINT(text, "web: http://%s/%s%s", w->listener.acceptor.address,
          !drill   ? ""
          : *drill ? "#drill="
                   : "#drill",
          drill ? drill : "");
    w->host->announce(w->host, text);
}

static void announce_to_others(const web *w) {
    const char *bound = w->listener.acceptor.address;
    char url[REACH_URL], text[REACH_URL + 64];
    if (!reach_is_everywhere(bound) || (!*w->public_url && !reach_on_network(bound, url)))
        return;
    PRINT(text, "web: on other devices, open %s/", *w->public_url ? w->public_url : url);
    w->host->announce(w->host, text);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    web *w = *instance = mem_alloc(1, sizeof *w);
    w->host = host;
    listener_init(&w->listener, host->loop, server_adopt, w);
    w->listener.vitals = w->vitals = host->extension(host, PARLOR_VITALS);
    server_init(w);
    tabs_init(w, &w->server.handles);
    sessions_init(w);
    int status = read_settings(w, error);
    if (status < 0 ||
        (status = listener_listen(&w->listener, host->setting(host, "http"), error)) < 0 ||
        (status = server_start(w, error)) < 0)
        return status;
    ask_for_games(w);
    announce(w);
    announce_to_others(w);
    return 0;
}

static void on_part_closed(void *instance) {
    web *w = instance;
    if (--w->parts_open)
        return;
    const parlor_host *host = w->host;
    listener_free(&w->listener);
    tabs_free(&w->tabs);
    theme_css_free(&w->theme_css);
    json_decref(w->games);
    free(w);
    host->stopped(host);
}

static void stop(void *instance) {
    web *w = instance;
    dismiss_enquirer(w);
    w->parts_open = 4;
    downloads_close(w, on_part_closed);
    listener_close(&w->listener, on_part_closed);
    sessions_close(w, on_part_closed);
    server_stop(w, on_part_closed);
}

static const parlor_option options[] = {
    {"http", "[HOST:]PORT", NULL, "127.0.0.1:8048", "the page's address; port 0 picks a free one",
     PARLOR_OPTION_IMPLIES},
    {"public-url", "URL", NULL, NULL,
     "the address that browsers use, if it has another name or a path", 0},
    {"trust-proxy", "ADDRESS[,...]", NULL, NULL,
     "serve: believe X-Forwarded-For from these addresses or ranges", 0},
    {"max-http", "N", NULL, "4096", "connections from browsers", 0},
    {"http-timeout", "SECONDS", NULL, "10", "how long a request may take to arrive", 0},
    {"web-silence", "SECONDS", NULL, "25", "how soon a browser that has vanished is given up", 0},
    {"max-upload", "BYTES", NULL, "16777216", "the largest log that a page may open", 0},
    {"max-sessions", "N", NULL, "256", "serve: guests who play at /basic", 0},
    {"idle-session", "SECONDS", NULL, "900", "how long /basic remembers a silent guest", 0},
    {0},
};

static const parlor_service service = {
    .flags = PARLOR_SERVICE_FRONTEND | PARLOR_SERVICE_PRESENTS | PARLOR_SERVICE_RESUMES |
             PARLOR_SERVICE_LINGERS,
    .start = start,
    .event = on_event,
    .stop = stop,
};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "web", .version = PARLOR_VERSION,
              .summary = "plays in a browser", .options = options, .service = &service);
