/* The room that a host sets aside, to write the ends of games on a full disk. */
#include "support/hardship.h"
#include "support/hosting.h"

#define RESERVE DATA_FOLDER "/hosted.reserve"

enum { FULL_SIZE = 4 << 20 };

static size_t reserve_after_a_game(const process *server) {
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4 2 5 3");
    stream_expect(x.io, "over");
    stream_close(x.io);
    stream_close(o.io);
    return file_size(RESERVE);
}

TEST(it_is_made_good_even_if_no_log_was_waiting_for_room) {
    if (!small_disk_mount_sized(64))
        return;
    process *server = SERVE(NULL);
    ck_assert_uint_eq(reserve_after_a_game(server), FULL_SIZE);
    WAIT_UNTIL((small_disk_fill(), reserve_after_a_game(server) < FULL_SIZE));
    small_disk_make_room();
    WAIT_UNTIL(reserve_after_a_game(server) == FULL_SIZE);
}
