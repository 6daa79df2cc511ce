#include "abilities.h"

#include "kit/present/board.h"

uint32_t abilities_at(const parlor_table *table, uint32_t allowed) {
    if (!table || !table->game)
        return allowed;
    if (table->standing.turn != PARLOR_NOBODY)
        allowed |= IN_PLAY;
    if (table->autoplaying && allowed & PARLOR_MAY_AUTOPLAY)
        allowed |= IN_AUTOPLAY;
    if (allowed & PARLOR_MAY_MOVE)
        allowed |= view_takes_cells(table->view) ? CAN_CHOOSE : CAN_STEER;
    if (allowed & PARLOR_MAY_RESTART && !(allowed & PARLOR_MAY_SIT) && table_option(table, "vs"))
        allowed |= CAN_SWITCH;
    return allowed;
}

const char *table_option(const parlor_table *table, const char *name) {
    for (size_t i = 0; i < table->option_count; i++)
        if (str_equal(table->options[i].name, name))
            return table->options[i].value;
    return NULL;
}

bool table_is_recorded(const parlor_table *table) {
    return table && table->timeline && !table->timeline->live;
}
