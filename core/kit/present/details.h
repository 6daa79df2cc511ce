/* What frontends show beside a view: legal cells, the last move and regions. */
#ifndef KIT_DETAILS_H
#define KIT_DETAILS_H

#include "kit/base/buffer.h"

#include <parlor/table.h>

/* Those of a position with no last move. `view` is the state's. */
void details_of(const parlor_plugin *game, const void *state, const parlor_view *view,
                parlor_details *details);

/* Asks a game for its regions, if it has any, after blanking them as the ABI promises. */
size_t regions_of(const parlor_plugin *game, const void *state,
                  parlor_region regions[PARLOR_MAX_REGIONS]);

/* Whether a region has cells, and all of them lie on the board. */
bool region_fits(const parlor_region *region, const parlor_view *view);
bool region_holds(const parlor_region *region, const parlor_view *view, int cell);

/* The region in which a cell lies, or NULL. */
const parlor_region *region_at(const parlor_view *view, const parlor_details *details, int cell);

/* The region that holds all the legal cells, or NULL. */
const parlor_region *region_to_play(const parlor_view *view, const parlor_details *details);

/* A bit for each row, and each column, before which a region begins or ends. The bit after the last
 * stands for the board's far edge. */
typedef struct seams {
    uint32_t rows;
    uint32_t columns;
} seams;

seams seams_of(const parlor_details *details);

/* Whether the rules keep the mover from some empty cell, so that the legal ones need pointing out.
 */
bool details_restrict(const parlor_view *view, const parlor_details *details);

/* Appends where the next move can be made, as words that can follow "play": "in the top board: d1
 * or e2", or "roll or bank". Appends nothing unless the rules restrict it. */
void details_add_where(buffer *out, const parlor_view *view, const parlor_details *details);

/* A bit for each region that a seat has; for PARLOR_NOBODY, each that has closed without an owner.
 */
uint32_t details_owned_by(const parlor_details *details, int owner);

/* Appends "the top board and the left board" for the regions whose bits are set in `which`. */
void details_add_regions(buffer *out, const parlor_details *details, uint32_t which,
                         const char *conjunction);

/* Appends a line such as "X has won the top board.", if that seat has any region. */
void details_add_won(buffer *out, const parlor_details *details, int seat, const char *side);

#endif
