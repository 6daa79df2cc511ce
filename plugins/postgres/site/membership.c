#include "site/membership.h"

#include "kit/io/threads.h"

enum {
    RENEWAL_MS = 500,
    LEASE_MS = 2500,
    LONGEST_SILENCE_MS = 10000, /* on the other connections, which may wait for the disk */
    RETRY_MS = 200,
    ADOPTED_AT_ONCE = 100,
    ADOPTED_PIECES = 100,
    REST_MS_A_HOST = 2,
    LONGEST_REST_MS = 6,
};

static void renew(membership *m);
static void enrol_again(uv_timer_t *timer);

static void finish_if_done(membership *m) {
    if (m->closed && !membership_is_whole(m) && !m->is_enrolling)
        handles_close(&m->handles, m->closed, m->closed_user);
}

static void disband(membership *m) {
    writer_attach(&m->writer, NULL, 0);
    post_attach(&m->post, NULL, 0);
    directory_attach(&m->directory, NULL);
    records_forget(&m->records);
    roster_clear(&m->roster);
    uv_timer_stop(&m->timer);
    for (wire_use use = 0; use < WIRES; use++) {
        wire *w = m->wires[use];
        m->wires[use] = NULL;
        if (w)
            wire_close(w);
    }
    m->is_renewing = m->renews_again = m->is_adopting = false;
}

static void warn(const membership *m, const char *what, const char *cause) {
    parlor_error line;
    set_error(&line, "%s: %s", what, cause);
    m->host->warn(m->host, line.message);
}

static void on_failed(void *user, const char *cause) {
    membership *m = user;
    if (!membership_is_whole(m))
        return;
    warn(m, "lost the database", cause);
    server_end_term(m->server);
    disband(m);
    if (m->listener)
        m->listener->cut_off(m->user);
    if (!m->is_leaving)
        uv_timer_start(&m->timer, enrol_again, 0, 0);
    finish_if_done(m);
}

static void on_outlived(void *user) {
    on_failed(user, "a game was woken while the host was cut off");
}

/* One without a payload says that the hosts have changed. */
static void on_notified(void *user, const char *payload) {
    membership *m = user;
    if (*payload)
        post_hear(&m->post, payload);
    else
        renew(m);
}

static void adopt(membership *m);

static void on_adopted(void *user, const PGresult *rows) {
    membership *m = user;
    m->is_adopting = false;
    for (int i = 0; m->listener && i < PQntuples(rows); i++) {
        bool has_log = !PQgetisnull(rows, i, 5);
        m->listener->adopted(
            m->user,
            &(parlor_orphan){.code = PQgetvalue(rows, i, 0),
                             .is_table = cell_flag(rows, i, 1),
                             .facts = PQgetvalue(rows, i, 2),
                             .left_at = cell_number(rows, i, 3),
                             .log = has_log ? journal_adopt(&m->journal, PQgetvalue(rows, i, 4),
                                                            cell_number(rows, i, 5))
                                            : NULL,
                             .head = PQgetvalue(rows, i, 6),
                             .tail = PQgetvalue(rows, i, 7)});
    }
    if (PQntuples(rows) == ADOPTED_AT_ONCE)
        adopt(m);
}

static void adopt(membership *m) {
    if (m->is_adopting || !m->listener || !membership_is_whole(m))
        return;
    m->is_adopting = true;
    wire_ask(m->wires[FOR_LEASE],
             query_of("SELECT * FROM adopt($1, $2, $3)", "iii", (int64_t)m->member,
                      (int64_t)ADOPTED_AT_ONCE, (int64_t)ADOPTED_PIECES),
             on_adopted, m);
}

/* Every host wakes for every notification, so the more there are, the fewer each sends. */
static void on_renewed(void *user, const PGresult *members) {
    membership *m = user;
    if (!members)
        return;
    m->is_renewing = false;
    m->renewed_at = m->asked_at;
    m->writer.pace.rest_ms = m->post.pace.rest_ms =
        (uint64_t)MIN(PQntuples(members) * REST_MS_A_HOST, LONGEST_REST_MS);
    roster_take(&m->roster, members);
    if (cell_flag(members, 0, 1))
        adopt(m);
    if (m->renews_again)
        renew(m);
}

static void renew(membership *m) {
    m->renews_again = m->is_renewing;
    if (m->is_renewing || m->is_leaving || !membership_is_whole(m))
        return;
    m->is_renewing = true;
    m->asked_at = uv_now(m->host->loop);
    m->roster.roll_calls++;
    wire_ask(m->wires[FOR_LEASE],
             query_of("SELECT * FROM renew($1, $2, $3)", "iii", (int64_t)m->member,
                      m->clock->date(m->clock), (int64_t)LEASE_MS),
             on_renewed, m);
}

/* The post is given something to do, or a listener that has been cut off would never know. */
static void on_tick(uv_timer_t *timer) {
    membership *m = timer->data;
    bool is_silent = uv_now(timer->loop) - m->renewed_at > LEASE_MS;
    for (wire_use use = 0; use < WIRES; use++)
        is_silent |= wire_silence(m->wires[use]) > LONGEST_SILENCE_MS;
    if (is_silent) {
        on_failed(m, "it has not answered in time");
        return;
    }
    pace_want(&m->post.pace);
    renew(m);
}

static void on_joined(uv_timer_t *timer) {
    membership *m = timer->data;
    m->renewed_at = uv_now(timer->loop);
    uv_timer_start(timer, on_tick, RENEWAL_MS, RENEWAL_MS);
    renew(m);
}

static bool take_enrolment(membership *m) {
    enrolment *e = &m->enrolment;
    bool is_whole = e->member;
    m->member = e->member ? e->member : m->member;
    for (wire_use use = 0; e->member && use < WIRES; use++)
        is_whole &= (m->wires[use] = wire_open(m->host->loop, e->links[use],
                                               (wire_owner){on_failed, on_notified, m})) != NULL;
    if (e->member && !is_whole) {
        set_error(&e->error, "there are no descriptors to spare");
        server_end_term(m->server);
        disband(m);
    }
    if (!is_whole)
        return false;
    atomic_store(&m->server->member, m->member);
    atomic_store(&m->server->is_away, false);
    writer_attach(&m->writer, m->wires[FOR_WRITING], m->member);
    post_attach(&m->post, m->wires[FOR_POST], m->member);
    directory_attach(&m->directory, m->wires[FOR_DIRECTORY]);
    uv_timer_start(&m->timer, on_joined, 0, 0);
    return true;
}

static void on_resigned(void *user, const PGresult *rows) {
    membership *m = user;
    if (!rows)
        return;
    disband(m);
    finish_if_done(m);
}

static void resign(void *user) {
    membership *m = user;
    if (membership_is_whole(m))
        wire_ask(
            m->wires[FOR_LEASE],
            query_of("SELECT resign($1, $2)", "ii", (int64_t)m->member, m->clock->date(m->clock)),
            on_resigned, m);
}

static void on_enrolled(void *user) {
    membership *m = user;
    uv_thread_join(&m->enroller);
    m->is_enrolling = false;
    if (take_enrolment(m) && m->is_leaving) {
        resign(m);
    } else if (membership_is_whole(m)) {
        m->listener->joined(m->user);
    } else if (m->is_leaving) {
        finish_if_done(m);
    } else {
        warn(m, "waiting for the database", m->enrolment.error.message);
        uv_timer_start(&m->timer, enrol_again, RETRY_MS, 0);
    }
}

static void enrol_on_thread(void *user) {
    membership *m = user;
    enrolment_make(&m->enrolment);
    mailbox_call(m->mail, on_enrolled, m);
}

static enrolment next_enrolment(const membership *m) {
    return (enrolment){.server = m->server, .date = m->clock->date(m->clock), .former = m->member};
}

static void enrol_again(uv_timer_t *timer) {
    membership *m = timer->data;
    m->is_enrolling = true;
    m->enrolment = next_enrolment(m);
    thread_start(&m->enroller, enrol_on_thread, m);
}

int membership_join(membership *m, parlor_error *error) {
    m->enrolment = next_enrolment(m);
    enrolment_make(&m->enrolment);
    return take_enrolment(m) ? 0 : FAIL(error, "%s", m->enrolment.error.message);
}

void membership_leave(membership *m) {
    if (m->is_leaving)
        return;
    m->is_leaving = true;
    m->listener = NULL;
    if (!membership_is_whole(m)) {
        uv_timer_stop(&m->timer);
        return;
    }
    directory_attach(&m->directory, NULL);
    roster_clear(&m->roster);
    writer_await(&m->writer, (awaiter){resign, m, false});
}

void membership_close(membership *m, void (*closed)(void *user), void *user) {
    membership_leave(m);
    m->closed = closed;
    m->closed_user = user;
    finish_if_done(m);
}

static void on_post(void *user, parlor_member from, post_kind kind, const char *bytes,
                    size_t length) {
    membership *m = user;
    if (from != m->member)
        roster_note(&m->roster, from)->is_silent = false;
    if (kind == POST_FLUSH || kind == POST_FLUSHED)
        roster_hear(&m->roster, from, kind, bytes);
    else if (kind == POST_MESSAGE && m->listener)
        m->listener->received(m->user, from, bytes, length);
}

static void on_gone(void *user, parlor_member member) {
    const membership *m = user;
    if (m->listener)
        m->listener->gone(m->user, member);
}

static void on_clashed(void *user, const char *code) {
    const membership *m = user;
    if (m->listener)
        m->listener->clashed(m->user, code);
}

void membership_open(membership *m, const parlor_host *host, server *s, mailbox *mail) {
    *m = (membership){
        .host = host,
        .clock = host->extension(host, PARLOR_CLOCK),
        .server = s,
        .mail = mail,
        .handles = {.loop = host->loop},
        .writer = {.mail = mail, .clashed = on_clashed, .user = m},
        .journal = {.server = s, .writer = &m->writer, .outlived = on_outlived, .user = m},
        .roster = {.post = &m->post, .writer = &m->writer, .gone = on_gone, .user = m}};
    handles_timer(&m->handles, &m->timer, m);
    writer_open(&m->writer, &m->handles);
    journal_open(&m->journal);
    records_open(&m->records, &m->handles, &m->writer);
    post_open(&m->post, &m->handles, on_post, m);
    roster_open(&m->roster, &m->handles);
    directory_open(&m->directory, &m->handles, &m->roster);
}

void membership_free(membership *m) {
    writer_free(&m->writer);
    post_free(&m->post);
    roster_free(&m->roster);
}
