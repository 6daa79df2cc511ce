/* The details of a view as fields of an object, which the page and the editors read. A field that
 * would say nothing is left out. */
#ifndef KIT_DETAILS_JSON_H
#define KIT_DETAILS_JSON_H

#include "kit/base/json.h"

#include <parlor/table.h>

void details_put_json(json_t *into, const parlor_view *view, const parlor_details *details);

/* Takes only what fits the view, since the object may be another host's. */
void details_from_json(const json_t *from, const parlor_view *view, parlor_details *details);

#endif
