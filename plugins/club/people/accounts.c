#include "people/accounts.h"

#include "errands.h"
#include "kit/base/text.h"
#include "people/allowance.h"
#include "races/entering.h"
#include "reports.h"
#include "store/games/own_games.h"
#include "store/people/accounts.h"
#include "store/people/keys.h"
#include "waves.h"

#include <inttypes.h>
#include <string.h>

/* All who come through a proxy that is not trusted, and all scripts, come from loopback. */
enum { LOOPBACK_SHARES = 20, LONGEST_ADDRESS = 200 };

static json_t *guest_line(const char *cause, const char *message) {
    return json_pack("{ss sn s[] s[] ss* ss}", "event", "account", "name", "tables", "games",
                     "cause", cause, "message", message);
}

/* What it waited for, it waited for as someone else. */
static void become(member *m, const char *account, const char *name, int64_t device) {
    club *c = m->club;
    bool changes = !str_equal(member_account(m), account), had_account = m->device != 0;
    c->signed_in += (size_t)(device != 0) - (size_t)had_account;
    m->device = device;
    if (changes && had_account) {
        waves_withdraw(m);
        race_leave(m);
    }
    c->hosting->sign_in(m->client, account, name);
    race_note_sign_in(m);
}

static void add_open_tables(errand *e, member *m) {
    parlor_hosting *hosting = e->club->hosting;
    const json_t *games = json_object_get(e->task.reply, "games");
    size_t count = json_array_size(games);
    if (e->task.found)
        hosting->tables(hosting, json_text_at(e->task.found, "id"), own_games_add_open,
                        e->task.reply);
    if (json_array_size(games) > count)
        letter_write(&e->letter, json_incref(e->task.reply));
}

static void on_welcomed(errand *e, member *m) {
    const json_t *found = e->task.found;
    if (!m || !found)
        return;
    become(m, json_text_at(found, "id"), json_text_at(found, "name"),
           json_number_at(found, "device"));
    add_open_tables(e, m);
    errand_send(e->club, &chore_seen, m, NULL, "", NULL, NULL);
}

static uint64_t most_registrations(const member *m) {
    return m->club->registrations.most * (*member_address(m) ? 1 : LOOPBACK_SHARES);
}

static void on_registered(errand *e, member *m) {
    if (e->task.found)
        reports_add(e->club, "account", json_text_at(e->task.found, "name"), "registered");
    if (m && !e->task.found)
        allowance_return(&e->club->registrations, member_address(m), most_registrations(m));
    on_welcomed(e, m);
}

/* So ratings, daily games and profiles are people's alone. */
static bool refuses_bot(member *m, parlor_request *request) {
    bool is_bot = m->club->hosting->is_bot(m->client);
    if (is_bot)
        answer_error(m->club, request, "not-allowed", "a bot plays without an account");
    return is_bot;
}

void command_register(member *m, parlor_request *request, char *rest) {
    club *c = m->club;
    parlor_error error;
    uint64_t wait;
    if (refuses_bot(m, request))
        return;
    if (name_check(rest, &error) < 0)
        answer_error(c, request, "bad-option", "%s", error.message);
    else if ((wait = allowance_take(&c->registrations, member_address(m), most_registrations(m),
                                    club_now(c))))
        answer_error(
            c, request, "limit",
            "too many accounts have been made from your address; try again in %" PRIu64 " s", wait);
    else
        errand_send(c, &chore_register, m, request, rest,
                    json_pack("{ss}", "reserved", c->reserved_names), on_registered);
}

#define TOO_MANY_GUESSES                                                                           \
    "too many wrong keys have come from your address; try again in %" PRIu64 " s"

static void on_logged_in(errand *e, member *m) {
    allowance *guesses = &e->club->guesses;
    uint64_t wait = (uint64_t)json_number_at(e->task.given, "wait");
    bool is_wrong = str_equal(json_text_at(e->task.reply, "code"), "bad-key");
    if (wait && is_wrong)
        task_refuse(&e->task, "limit", TOO_MANY_GUESSES, wait);
    else if (m && !wait && !is_wrong)
        allowance_return(guesses, member_address(m), guesses->most);
    on_welcomed(e, m);
}

/* A guess is charged before it is tried, so that many at once gain nothing. A whole key cannot be
 * guessed, and a right one always works: else anyone could lock out all who share their address. */
void command_login(member *m, parlor_request *request, char *rest) {
    club *c = m->club;
    if (refuses_bot(m, request))
        return;
    uint64_t wait = allowance_take(&c->guesses, member_address(m), c->guesses.most, club_now(c));
    if (wait && key_is_short(rest))
        answer_error(c, request, "limit", TOO_MANY_GUESSES, wait);
    else
        errand_send(c, &chore_login, m, request, rest, json_pack("{sI}", "wait", (json_int_t)wait),
                    on_logged_in);
}

void command_logout(member *m, parlor_request *request, char *rest) {
    if (m->device)
        become(m, "", "", 0);
    answer(m->club, request, guest_line(NULL, "You are signed out, and play as a guest."));
}

void command_account(member *m, parlor_request *request, char *rest) {
    if (m->device)
        errand_send(m->club, &chore_account, m, request, "", NULL, add_open_tables);
    else
        answer(m->club, request,
               guest_line(NULL, "You are a guest; `register NAME` claims a name."));
}

static void send_own(member *m, parlor_request *request, const chore *what, const char *operand,
                     errand_done *done) {
    if (m->device)
        errand_send(m->club, what, m, request, operand, NULL, done);
    else
        answer_error(m->club, request, "not-allowed",
                     "that is for accounts; `register NAME` makes one, and `login KEY` signs in");
}

bool accounts_is_address(const char *text) {
    size_t length = 0;
    while (text[length] > ' ' && text[length] <= '~' && text[length] != '#')
        length++;
    return !text[length] && length <= LONGEST_ADDRESS &&
           (strncmp(text, "https://", 8) == 0 || strncmp(text, "http://", 7) == 0);
}

void command_link(member *m, parlor_request *request, char *rest) {
    const parlor_host *host = m->club->host;
    const char *site = host->setting(host, "site");
    if (*rest && !accounts_is_address(rest))
        answer_error(m->club, request, "bad-option",
                     "link takes nothing, or the page's address, such as https://example.org/");
    else
        send_own(m, request, &chore_link, *rest || !site ? rest : site, NULL);
}

void command_devices(member *m, parlor_request *request, char *rest) {
    send_own(m, request, &chore_devices, "", NULL);
}

void command_device(member *m, parlor_request *request, char *rest) {
    parlor_error error;
    if (name_check(rest, &error) < 0)
        answer_error(m->club, request, "bad-option", "%s", error.message);
    else
        send_own(m, request, &chore_device, rest, NULL);
}

void command_recovery(member *m, parlor_request *request, char *rest) {
    send_own(m, request, &chore_recovery, "", NULL);
}

static void sign_out(member *m, const char *cause) {
    become(m, "", "", 0);
    tell(m->club, m->client,
         guest_line(cause, str_equal(cause, "revoked")
                               ? "This device's key has been revoked, so you are signed out."
                           : str_equal(cause, "banned")
                               ? "Your account has been banned from this host."
                               : "Your account has been deleted."));
}

static void dismiss_here(club *c, const char *account, int64_t device, const char *cause) {
    bool is_one_device = str_equal(cause, "revoked");
    member *m;
    TAILQ_FOREACH (m, &c->members, in_club)
        if (str_equal(member_account(m), account) && (!is_one_device || m->device == device))
            sign_out(m, cause);
    if (!is_one_device)
        c->hosting->evict(c->hosting, account);
}

static void dismiss(club *c, const char *account, int64_t device, const char *cause) {
    tell_other_hosts(c, json_pack("{ss sI ss}", "dismissed", account, "device", (json_int_t)device,
                                  "cause", cause));
    dismiss_here(c, account, device, cause);
}

void accounts_hear(club *c, const json_t *news) {
    dismiss_here(c, json_text_at(news, "dismissed"), json_number_at(news, "device"),
                 json_text_at(news, "cause"));
}

/* Whoever has asked to be signed out has their answer in that. */
static void drop_reply(errand *e) {
    json_decref(e->task.reply);
    e->task.reply = NULL;
}

static void on_revoked(errand *e, member *m) {
    int64_t device = json_number_at(e->task.found, "device");
    if (!device)
        return;
    if (device == e->task.device)
        drop_reply(e);
    dismiss(e->club, e->task.account, device, "revoked");
}

void command_revoke(member *m, parlor_request *request, char *rest) {
    send_own(m, request, &chore_revoke, rest, on_revoked);
}

static void on_deleted(errand *e, member *m) {
    if (e->task.found)
        dismiss(e->club, e->task.account, 0, "deleted");
}

void command_delete_account(member *m, parlor_request *request, char *rest) {
    send_own(m, request, &chore_delete_account, rest, on_deleted);
}

/* If the accounts cannot be read, guests still play; they are marked as guests in any case. */
static void pass_unless_refused(errand *e, member *m) {
    if (e->status == 0 && !errand_succeeded(e))
        return;
    e->club->hosting->pass(e->request);
    e->request = NULL;
}

void filter_name(member *m, parlor_request *request, char *rest) {
    errand_send(m->club, &chore_check_name, m, request, rest, NULL, pass_unless_refused);
}

void filter_rejoin(member *m, parlor_request *request, char *rest) {
    errand_send(m->club, &chore_check_token, m, request, rest, NULL, pass_unless_refused);
}

static void on_members_checked(errand *e, member *unused) {
    for (size_t i = 0; i < json_array_size(e->task.found); i++) {
        const json_t *lost = json_array_get(e->task.found, i);
        dismiss(e->club, json_string_value(json_array_get(lost, 0)),
                json_integer_value(json_array_get(lost, 1)),
                json_string_value(json_array_get(lost, 2)));
    }
}

void accounts_check_members(club *c) {
    json_t *devices = json_array();
    const member *m;
    TAILQ_FOREACH (m, &c->members, in_club)
        if (m->device)
            json_array_append_new(devices,
                                  json_pack("[sI]", member_account(m), (json_int_t)m->device));
    errand_send(c, &chore_check_members, NULL, NULL, "", devices, on_members_checked);
}

/* They may have been dismissed while they were on their way. */
void accounts_take_in(member *m, int64_t device) {
    m->club->signed_in += !m->device;
    m->device = device;
    errand_send(m->club, &chore_check_members, NULL, NULL, "",
                json_pack("[[sI]]", member_account(m), (json_int_t)device), on_members_checked);
}
