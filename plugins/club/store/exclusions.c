#include "store/exclusions.h"

enum { MOST_AT_ONCE = 50 };

void exclusions_set(store *s, const char *id, bool excluded) {
    sql_run(&s->db,
            "INSERT INTO exclusions VALUES (?1, ?2, 0)"
            " ON CONFLICT (id) DO UPDATE SET lifted = ?2, passed_on = 0",
            "ti", id, (int64_t)!excluded);
}

bool exclusions_have(store *s, const char *id) {
    return sql_run(&s->db, "SELECT 1 FROM exclusions WHERE id = ? AND lifted = 0", "t", id) != NULL;
}

void exclusions_pass_on(store *s, task *t) {
    for (int i = 0; i < MOST_AT_ONCE; i++) {
        sql_row *row =
            sql_run(&s->db, "SELECT id, lifted FROM exclusions WHERE passed_on = 0 LIMIT 1", "");
        if (!row)
            return;
        char id[PARLOR_ID];
        PRINT(id, "%s", sql_text(row, 0));
        bool lifted = (int)sql_integer(row, 1);
        parlor_error unused;
        if (s->ledger->exclude(s->ledger, id, lifted, &unused) < 0)
            return;
        sql_run(&s->db,
                lifted ? "DELETE FROM exclusions WHERE id = ?"
                       : "UPDATE exclusions SET passed_on = 1 WHERE id = ?",
                "t", id);
    }
    s->is_behind = true;
}
