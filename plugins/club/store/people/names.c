#include "store/people/names.h"

#include "store/people/likeness.h"

static bool take(sql_row *row, holder *found) {
    if (!row)
        return false;
    PRINT(found->id, "%s", sql_text(row, 0));
    PRINT(found->name, "%s", sql_text(row, 1));
    found->since = sql_integer(row, 2);
    return true;
}

bool names_find(store *s, const char *name, holder *found) {
    likeness l;
    likeness_of(name, &l);
    return take(sql_run(&s->db,
                        "SELECT id, name, since FROM names JOIN accounts ON id = account"
                        " WHERE likeness IN (?1, ?2) ORDER BY name = ?3 DESC, likeness = ?1 DESC",
                        "ttt", l.forms[0], l.forms[1], name),
                found);
}

bool names_of_account(store *s, const char *account, holder *found) {
    return take(sql_run(&s->db, "SELECT id, name, since FROM accounts WHERE id = ?", "t", account),
                found);
}

bool names_require(store *s, task *t, const char *name, holder *found) {
    bool exists = names_find(s, name, found);
    if (!exists)
        task_refuse(t, "no-such-player", "no account has the name '%.128s'", name);
    return exists;
}

void names_add(store *s, const char *account, const char *name) {
    likeness l;
    likeness_of(name, &l);
    sql_run(&s->db, "INSERT INTO names VALUES (?1, ?3), (?2, ?3) ON CONFLICT DO NOTHING", "ttt",
            l.forms[0], l.forms[1], account);
}

void names_remove(store *s, const holder *h) {
    likeness l;
    likeness_of(h->name, &l);
    sql_run(&s->db, "DELETE FROM names WHERE likeness IN (?, ?) AND account = ?", "ttt", l.forms[0],
            l.forms[1], h->id);
}

void names_make_again(store *s) {
    sql_run(&s->db, "DELETE FROM names", "");
    for (sql_row *row = sql_run(&s->db, "SELECT id, name FROM accounts ORDER BY since", ""); row;
         row = sql_next(&s->db, row))
        names_add(s, sql_text(row, 0), sql_text(row, 1));
}
