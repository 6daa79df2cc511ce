/* How other devices learn where the page is. These tests connect only through loopback. */
#include "support/hosting.h"
#include "support/web.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <signal.h>

#define OTHERS "web: on other devices, open "

static bool is_on_a_network(void) {
    struct ifaddrs *all;
    bool found = false;
    ck_assert_int_eq(getifaddrs(&all), 0);
    for (const struct ifaddrs *a = all; a; a = a->ifa_next)
        found |= a->ifa_addr && a->ifa_addr->sa_family == AF_INET &&
                 (a->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    freeifaddrs(all);
    return found;
}

TEST(a_host_on_all_addresses_says_which_to_open) {
    process *server = SERVE("--http", "0.0.0.0:0");
    const char *port = between(process_announced(server, "web: "), "http://0.0.0.0:", "/");
    if (!is_on_a_network())
        return;
    const char *url = process_announced(server, OTHERS);
    assert_contains(url, textf(":%s/", port));
    assert_lacks(url, "//0.0.0.0");
    assert_lacks(url, "//127.");
}

static const char *const public_flags[] = {"--public-url", "--site"};

TEST_EACH(a_public_address_is_the_one_to_open, public_flags) {
    process *server = SERVE("--http", "0.0.0.0:0", public_flags[_i], "https://a.example/club/");
    ck_assert_str_eq(process_announced(server, OTHERS), "https://a.example/club/");
}

TEST(a_host_on_loopback_offers_other_devices_nothing) {
    process *server = SERVE("--http", "0");
    assert_status(web_get(web_site(server), "/", ""), 200);
    assert_lacks(process_kill(server, SIGTERM).err, OTHERS);
}

TEST(whoever_uses_an_unknown_name_is_told_what_works) {
    const char *answer = web_exchange(web_site(SERVE("--http", "0")),
                                      "GET / HTTP/1.0\r\nHost: laptop.local\r\n\r\n");
    assert_status(answer, 403);
    assert_contains(answer, "IP address");
}
