/* The lasting addresses of games, players and races. */
#include "support/hosting.h"
#include "support/web.h"

static const char *body_of(const char *answer) {
    assert_status(answer, 200);
    return strstr(answer, "\r\n\r\n") + 4;
}

TEST(each_serves_the_same_page_whatever_the_name) {
    static const char *const paths[] = {"/game/7k2m9xq4hcw3ba",
                                        "/race/KQPXBCDF",
                                        "/player/Ada",
                                        "/player/Zo%C3%AB",
                                        "/player/a%2Fb",
                                        "/player/a/b",
                                        "/player/..%2F..%2Fbasic",
                                        "/player/../basic",
                                        "/player/100%",
                                        "/player/%00",
                                        "/player/%3Cb%3E%22",
                                        "/player/?name=..",
                                        "/player/main.js",
                                        "/player/a%3Fbasic"};
    const char *site = web_site(SERVE("--http", "0"));
    const char *page = body_of(web_get(site, "/", ""));
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        ck_assert_msg(str_equal(body_of(web_get(site, paths[i], "")), page), "%s", paths[i]);
    assert_contains(web_get(site, "/race/KQPX?basic", ""), "Location: /basic/join/KQPX\r");
    assert_contains(web_get(site, "/player/a%0D%0Ab?basic", ""), "Location: /basic\r");
}

TEST(what_cannot_be_a_game_is_not_found) {
    static const char *const names[] = {"",
                                        "short",
                                        "7K2M9XQ4HCW3BA",
                                        "7k2m9xq4hcw3ba/x",
                                        "7k2m9xq4hcw3ba.json",
                                        ".jsonl",
                                        "7k2m9xq4hcw3ba.jsonl",
                                        "..%2Fscores.db",
                                        "123456789012345678901234567890123"};
    const char *site = web_site(SERVE("--http", "0"));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_status(web_get(site, textf("/game/%s", names[i]), ""), 404);
    assert_status(web_get(web_site(START("--http", "0")), "/game/7k2m9xq4hcw3ba.jsonl", ""), 404);
}
