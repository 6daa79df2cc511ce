#include "store/uptime.h"

#include "kit/base/days.h"
#include "kit/present/terms.h"

/* Other hosts may be running, which say only now and then that they are. */
enum { SHORTEST_ON_A_SITE_MS = 45000 };

int64_t downtime_since(store *s, int64_t date) {
    sql_row *row =
        sql_run(&s->db,
                "SELECT sum(until - CASE WHEN since > ?1 THEN since ELSE ?1 END) FROM downtimes"
                " WHERE until > ?1",
                "i", date);
    return row ? sql_integer(row, 0) : 0;
}

int64_t downtime_before(store *s, int64_t date) {
    return downtime_since(s, 0) - downtime_since(s, date);
}

void uptime_note_alive(store *s, int64_t date) {
    fact_set(s, "alive", date);
}

/* A clock that was running before the gaps that are left out has long run out. */
json_t *uptime_begin(store *s, int64_t date) {
    int64_t alive = fact_get(s, "alive");
    if (alive && alive + (s->server ? SHORTEST_ON_A_SITE_MS : 0) < date)
        sql_run(&s->db, "INSERT INTO downtimes VALUES (?, ?) ON CONFLICT DO NOTHING", "ii", alive,
                date);
    uptime_note_alive(s, date);
    json_t *gaps = json_array();
    int64_t served = 0, later = date;
    for (sql_row *row =
             sql_run(&s->db, "SELECT since, until FROM downtimes ORDER BY since DESC", "");
         row && served <= (int64_t)MOST_DAYS * DAY_MS; row = sql_next(&s->db, row)) {
        int64_t since = sql_integer(row, 0), until = sql_integer(row, 1);
        json_array_append_new(gaps, json_pack("[II]", (json_int_t)since, (json_int_t)until));
        served += later - until;
        later = since;
    }
    return gaps;
}
