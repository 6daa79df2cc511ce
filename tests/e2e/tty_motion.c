/* Animation changes the way to a position, never the position. */
#include "support/terminal.h"
#include "support/test.h"

static terminal *slide(const char *animation) {
    terminal *t = PLAY("--seed", "1", "--no-scores", "--animation", animation, "--board",
                       "0,0,64,64/0,0,0,0/0,0,0,0/0,0,0,0");
    await_text(t, "q quit");
    buffer_clear(&t->output);
    t->emulated = 0;
    terminal_type(t, ARROW_LEFT);
    await_text(t, "+128");
    await_no_text(t, "64");
    return t;
}

TEST(tiles_are_drawn_on_their_way_only_with_animation) {
    terminal *still = slide("off"), *moving = slide("on");
    await_text(moving, textf("%s", terminal_text(still)));
    assert_lacks(buffer_text(&still->output), " 64 ");
    assert_contains(buffer_text(&moving->output), "64");
}

TEST(keys_in_mid_animation_all_count) {
    const char *keys = repeated(ARROW_DOWN ARROW_RIGHT ARROW_UP ARROW_LEFT, 5);
    terminal *still = slide("off"), *moving = slide("on");
    terminal_type(still, textf("%sn", keys));
    terminal_type(moving, textf("%sn", keys));
    await_text(still, "y/n");
    await_text(still, "q quit");
    await_text(moving, textf("%s", terminal_text(still)));
}
