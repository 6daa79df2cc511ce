#include "support/test.h"

#include "kit/io/address.h"

#include <arpa/inet.h>

static const struct {
    const char *text, *host, *port;
} addresses[] = {
    {"80", "default", "80"},
    {":80", "default", "80"},
    {"0", "default", "0"},
    {"parlor", "parlor", "2048"},
    {"parlor:65535", "parlor", "65535"},
    {"127.0.0.1", "127.0.0.1", "2048"},
    {"[::1]:80", "::1", "80"},
    {"[::1]", "::1", "2048"},
    {"::1", "::1", "2048"},
};

TEST_EACH(what_is_left_out_keeps_its_default, addresses) {
    address parsed = {"default", "2048"};
    parlor_error error;
    ck_assert_int_eq(address_parse(addresses[_i].text, &parsed, &error), 0);
    ck_assert_str_eq(parsed.host, addresses[_i].host);
    ck_assert_str_eq(parsed.port, addresses[_i].port);
}

static const char *const mistakes[] = {"65536", "-1", "parlor:", "parlor:http", "[::1", "[::1]80"};

TEST_EACH(a_bad_address_is_quoted_in_its_error, mistakes) {
    address parsed = {0};
    parlor_error error;
    ck_assert_int_eq(address_parse(mistakes[_i], &parsed, &error), PARLOR_EINVAL);
    assert_contains(error.message, mistakes[_i]);
}

TEST(a_host_name_is_never_cut_short) {
    address parsed = {0};
    parlor_error error;
    ck_assert_int_eq(address_parse(repeated("a", 256), &parsed, &error), PARLOR_EINVAL);
}

TEST(listening_is_on_loopback_and_a_busy_port_is_named) {
    parlor_error error;
    int fd = address_listen("0", "--listen", &error);
    ck_assert_int_ge(fd, 0);
    char bound[ADDRESS_TEXT];
    address_of_socket(fd, bound);
    assert_contains(bound, "127.0.0.1:");

    ck_assert_int_eq(address_listen(bound, "--listen", &error), PARLOR_EFAIL);
    assert_contains(error.message, bound);
    assert_contains(error.message, "in use");
    assert_contains(error.message, "--listen");
}

static bool is_loopback(const char *text) {
    struct sockaddr_storage peer = {.ss_family = strchr(text, ':') ? AF_INET6 : AF_INET};
    void *number = &((struct sockaddr_in *)&peer)->sin_addr;
    if (peer.ss_family == AF_INET6)
        number = &((struct sockaddr_in6 *)&peer)->sin6_addr;
    ck_assert_int_eq(inet_pton(peer.ss_family, text, number), 1);
    return address_is_loopback(&peer);
}

TEST(loopback_is_known_in_both_families) {
    ck_assert(is_loopback("127.0.0.1") && is_loopback("127.9.9.9"));
    ck_assert(is_loopback("::1") && is_loopback("::ffff:127.0.0.1"));
    ck_assert(!is_loopback("192.0.2.1") && !is_loopback("::ffff:192.0.2.1"));
    ck_assert(!is_loopback("2001:db8::1"));
}
