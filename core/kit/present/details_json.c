#include "kit/present/details_json.h"

#include "kit/present/details.h"

static json_t *describe_region(const parlor_region *r) {
    json_t *region = json_pack("{so si si si si}", "name", json_safe_string(r->name), "top", r->top,
                               "left", r->left, "rows", r->rows, "columns", r->columns);
    if (r->owner >= 0)
        json_put(region, "owner", json_integer(r->owner));
    if (r->closed)
        json_put(region, "closed", json_true());
    if (r->winning)
        json_put(region, "winning", json_true());
    return region;
}

void details_put_json(json_t *into, const parlor_view *view, const parlor_details *details) {
    if (details_restrict(view, details)) {
        json_t *legal = json_array();
        for (int i = 0; i < view->rows * view->columns; i++)
            if (details->legal[i])
                json_array_append_new(legal, json_integer(i));
        json_put(into, "legal", legal);
    }
    if (details->last >= 0)
        json_put(into, "last", json_integer(details->last));
    if (details->coordinates)
        json_put(into, "coordinates", json_true());
    if (details->region_count) {
        json_t *regions = json_array();
        for (size_t i = 0; i < details->region_count; i++)
            json_array_append_new(regions, describe_region(&details->regions[i]));
        json_put(into, "regions", regions);
    }
    if (*details->extra)
        json_put(into, "extra", json_safe_string(details->extra));
}

static uint8_t side_at(const json_t *region, const char *key) {
    return (uint8_t)CLAMP(json_number_at(region, key), 0, PARLOR_MAX_SIDE);
}

static parlor_region read_region(const json_t *from) {
    parlor_region region = {.top = side_at(from, "top"),
                            .left = side_at(from, "left"),
                            .rows = side_at(from, "rows"),
                            .columns = side_at(from, "columns"),
                            .owner = PARLOR_NOBODY,
                            .closed = json_flag_at(from, "closed"),
                            .winning = json_flag_at(from, "winning")};
    if (json_object_get(from, "owner"))
        region.owner = (int8_t)CLAMP(json_number_at(from, "owner"), 0, PARLOR_MAX_SEATS - 1);
    PRINT(region.name, "%s", json_text_at(from, "name"));
    return region;
}

void details_from_json(const json_t *from, const parlor_view *view, parlor_details *details) {
    int cells = view->rows * view->columns;
    *details = (parlor_details){.last = -1, .coordinates = json_flag_at(from, "coordinates")};
    const json_t *legal = json_object_get(from, "legal");
    for (size_t i = 0; i < json_array_size(legal); i++) {
        json_int_t cell = json_integer_value(json_array_get(legal, i));
        if (cell >= 0 && cell < cells)
            details->legal[cell] = true;
    }
    const json_t *regions = json_object_get(from, "regions");
    for (size_t i = 0; i < MIN(json_array_size(regions), PARLOR_MAX_REGIONS); i++) {
        parlor_region region = read_region(json_array_get(regions, i));
        if (region_fits(&region, view))
            details->regions[details->region_count++] = region;
    }
    PRINT(details->extra, "%s", json_text_at(from, "extra"));
}
