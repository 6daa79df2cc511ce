#include "kit/teaching/reach.h"

#include <inttypes.h>
#include <stdlib.h>

static int by_number(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

json_t *reach_of(json_t *ended, size_t games, int64_t goal) {
    size_t count = 0;
    int64_t *milestones = mem_alloc(json_object_size(ended) + 1, sizeof(int64_t));
    const char *key;
    json_t *value;
    json_object_foreach (ended, key, value)
        milestones[count++] = strtoll(key, NULL, 10);
    if (goal)
        milestones[count++] = goal;
    qsort(milestones, count, sizeof *milestones, by_number);
    json_t *reach = json_object();
    int64_t left = (int64_t)games;
    for (size_t i = 0; i < count; i++) {
        char name[24];
        PRINT(name, "%" PRId64, milestones[i]);
        if (json_object_get(reach, name))
            continue;
        json_put(reach, name, json_real((double)left / (double)games));
        left -= json_number_at(ended, name);
    }
    free(milestones);
    return reach;
}
