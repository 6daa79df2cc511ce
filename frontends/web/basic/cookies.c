#include "basic/cookies.h"

#include "basic/fields.h"
#include "http/response.h"
#include "kit/base/text.h"
#include "web.h"

#include <string.h>

#define VISITOR_COOKIE "parlor="
#define TICKET_COOKIE "parlor_seat="
#define EARLIER_COOKIE "parlor_earlier="
#define STAMP_COOKIE "parlor_stamp="
#define PLACE_COOKIE "parlor_place="
#define NAME_COOKIE "parlor_name="

enum { YEAR_SECONDS = 365 * 24 * 3600 };

static void read_secret(const char *cookie, const char *name, char *secret) {
    if (!*secret && strncmp(cookie, name, strlen(name)) == 0 &&
        strspn(cookie + strlen(name), "0123456789abcdef") == SECRET_TEXT - 1)
        print_into(secret, SECRET_TEXT, "%s", cookie + strlen(name));
}

static void read_name(char *cookie, char name[PARLOR_NAME]) {
    if (strncmp(cookie, NAME_COOKIE, strlen(NAME_COOKIE)) != 0)
        return;
    char *value = cookie + strlen(NAME_COOKIE);
    parlor_error ignored;
    if (lws_urldecode(value, value, MOST_HEAD) == 0 && name_check(value, &ignored) == 0)
        print_into(name, PARLOR_NAME, "%s", value);
}

static void read_place(const char *cookie, connection *c) {
    read_secret(cookie, STAMP_COOKIE, c->stamp);
    if (strncmp(cookie, PLACE_COOKIE, strlen(PLACE_COOKIE)) != 0)
        return;
    const char *value = cookie + strlen(PLACE_COOKIE);
    PRINT(c->place, "%.*s", (int)strspn(value, CODE_CHARACTERS), value);
}

void cookies_read(connection *c) {
    if (!c->web->host->serving)
        return;
    char cookies[MOST_HEAD];
    http_header(c, WSI_TOKEN_HTTP_COOKIE, cookies);
    char *rest;
    for (char *one = strtok_r(cookies, "; ", &rest); one; one = strtok_r(NULL, "; ", &rest)) {
        read_secret(one, VISITOR_COOKIE, c->visitor);
        read_secret(one, TICKET_COOKIE, c->ticket);
        read_secret(one, EARLIER_COOKIE, c->earlier_ticket);
        if (c->web->is_one_of_many)
            read_place(one, c);
        read_name(one, c->name);
    }
    if (!*c->visitor)
        secret_draw(c->visitor);
}

static void write_terms(const connection *c, char terms[MOST_HEAD]) {
    print_into(terms, MOST_HEAD, "Path=%s/basic; HttpOnly; SameSite=Lax%s",
               c->web->origin_check.prefix, c->web->origin_check.secure ? "; Secure" : "");
}

void cookies_add_place(buffer *out, const connection *c, const char *stamp, const char *place) {
    char terms[MOST_HEAD];
    write_terms(c, terms);
    buffer_print(out, "Set-Cookie: " STAMP_COOKIE "%s; %s\r\n", stamp, terms);
    buffer_print(out, "Set-Cookie: " PLACE_COOKIE "%s; %s\r\n", place, terms);
}

void cookies_add(buffer *out, const connection *c, const char *ticket, const char *earlier,
                 const char *name) {
    char terms[MOST_HEAD];
    write_terms(c, terms);
    buffer_print(out, "Set-Cookie: " VISITOR_COOKIE "%s; %s\r\n", c->visitor, terms);
    if (!str_equal(ticket, c->ticket))
        buffer_print(out, "Set-Cookie: " TICKET_COOKIE "%s; Max-Age=%d; %s\r\n", ticket,
                     *ticket ? YEAR_SECONDS : 0, terms);
    if (!str_equal(earlier, c->earlier_ticket))
        buffer_print(out, "Set-Cookie: " EARLIER_COOKIE "%s; Max-Age=%d; %s\r\n", earlier,
                     *earlier ? YEAR_SECONDS : 0, terms);
    if (!*name || str_equal(name, c->name))
        return;
    buffer_add(out, "Set-Cookie: " NAME_COOKIE);
    for (; *name; name++)
        buffer_print(out, "%%%02X", (unsigned char)*name);
    buffer_print(out, "; Max-Age=%d; %s\r\n", YEAR_SECONDS, terms);
}
