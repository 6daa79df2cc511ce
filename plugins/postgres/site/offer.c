#include "site/offer.h"

static void listen_to(parlor_site *self, const parlor_site_listener *listener, void *user) {
    membership *m = (membership *)self;
    m->listener = listener;
    m->user = user;
}

static parlor_member member_of(parlor_site *self) {
    return ((membership *)self)->post.self;
}

static void send_to(parlor_site *self, parlor_member to, const char *bytes, size_t length) {
    membership *m = (membership *)self;
    if (to && to != m->member && membership_is_whole(m))
        roster_note(&m->roster, to);
    post_send(&m->post, to, POST_MESSAGE, bytes, length);
}

static void publish(parlor_site *self, const parlor_place *place) {
    membership *m = (membership *)self;
    if (!m->is_leaving)
        writer_publish(&m->writer, place);
}

static void withdraw(parlor_site *self, const char *code) {
    membership *m = (membership *)self;
    if (!m->is_leaving)
        writer_withdraw(&m->writer, code);
}

static void find(parlor_site *self, const char *key, parlor_owner_taker *take, void *user) {
    directory_find(&((membership *)self)->directory, key, take, user);
}

static void list(parlor_site *self, bool tables, size_t first, size_t count,
                 parlor_listing_taker *take, void *user) {
    directory_list(&((membership *)self)->directory, tables, first, count, take, user);
}

static void leave(parlor_site *self) {
    membership_leave((membership *)self);
}

parlor_site *site_offer(membership *m) {
    m->offered = (parlor_site){listen_to, member_of, send_to, publish, withdraw, find, list, leave};
    return &m->offered;
}
