#include "http/reach.h"

#include "kit/base/text.h"

#include <string.h>
#include <uv.h>

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool reach_is_everywhere(const char *bound) {
    return begins_with(bound, "0.0.0.0:") || begins_with(bound, "[::]:");
}

/* A phone in the same room is not on the network of a container, a virtual machine or a VPN. */
static bool is_virtual(const char *interface) {
    static const char *const kinds[] = {"br-", "docker", "lxc",  "lxd",   "podman", "tailscale",
                                        "tun", "vbox",   "veth", "virbr", "vmnet",  "wg"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (begins_with(interface, kinds[i]))
            return true;
    return false;
}

/* The higher the better, and 0 if it is of no use. IPv4 is easier to type. */
static int merit(const uv_interface_address_t *place, bool takes_six) {
    bool is_six = place->address.address4.sin_family == AF_INET6;
    if (place->is_internal ||
        (is_six && (!takes_six || IN6_IS_ADDR_LINKLOCAL(&place->address.address6.sin6_addr))))
        return 0;
    return 1 + !is_six + 2 * !is_virtual(place->name);
}

static void write_url(const uv_interface_address_t *place, const char *port, char url[REACH_URL]) {
    char host[INET6_ADDRSTRLEN];
    bool is_six = place->address.address4.sin_family == AF_INET6;
    if (is_six)
        uv_ip6_name(&place->address.address6, host, sizeof host);
    else
        uv_ip4_name(&place->address.address4, host, sizeof host);
    print_into(url, REACH_URL, is_six ? "http://[%s]:%s" : "http://%s:%s", host, port);
}

bool reach_on_network(const char *bound, char url[REACH_URL]) {
    uv_interface_address_t *places;
    int count, best = 0;
    if (!reach_is_everywhere(bound) || uv_interface_addresses(&places, &count) < 0)
        return false;
    for (int i = 0; i < count; i++) {
        int own = merit(&places[i], *bound == '[');
        if (own > best)
            write_url(&places[i], strrchr(bound, ':') + 1, url);
        best = MAX(best, own);
    }
    uv_free_interface_addresses(places, count);
    return best > 0;
}
