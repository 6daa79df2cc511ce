#include "site/enrolment.h"

#include "schema.h"
#include "site/post.h"
#include "store/writer.h"

static parlor_member draw_number(db_link *l, parlor_error *error) {
    PGresult *rows = link_ask(l, query_of("SELECT nextval('host_ids')", ""), error);
    parlor_member member = rows ? (parlor_member)cell_number(rows, 0, 0) : 0;
    PQclear(rows);
    return member;
}

/* It listens before anyone can know of it. The lease need not wait for the disk: if a crash loses a
 * change of owner, it loses every later write too. */
static parlor_member enrol(enrolment *e) {
    for (wire_use use = 0; use < WIRES; use++)
        if (!(e->links[use] = link_open(e->server, &e->error)))
            return 0;
    db_link *lease = e->links[FOR_LEASE];
    char tag[TAG_TEXT];
    server_tag(e->server, lease->term, tag);
    parlor_member member = 0;
    bool is_done = schema_bring_up_to_date(lease, &e->error) == 0 &&
                   (member = draw_number(lease, &e->error)) &&
                   writer_prepare(e->links[FOR_WRITING], &e->error) == 0 &&
                   post_listen(e->links[FOR_POST], member, &e->error) == 0 &&
                   link_do(lease,
                           query_of("SELECT enrol($1, $2, $3, $4)", "itii", (int64_t)member, tag,
                                    e->date, (int64_t)e->former),
                           &e->error) == 0 &&
                   link_script(lease, "SET synchronous_commit = off", &e->error) == 0;
    return is_done ? member : 0;
}

void enrolment_make(enrolment *e) {
    e->member = enrol(e);
    for (wire_use use = 0; !e->member && use < WIRES; use++) {
        link_close(e->links[use]);
        e->links[use] = NULL;
    }
}
