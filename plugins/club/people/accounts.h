/* The commands about one's own account, and signing out those who have lost theirs. */
#ifndef CLUB_ACCOUNTS_H
#define CLUB_ACCOUNTS_H

#include "people/members.h"

club_command command_register, command_login, command_logout, command_account;
club_command command_link, command_devices, command_device, command_revoke, command_recovery;
club_command command_delete_account, filter_name, filter_rejoin;

/* Signs out whoever is banned, deleted or on a revoked device, and ends their games. */
void accounts_check_members(club *c);

/* Whether it can be put into a link and a QR code. */
bool accounts_is_address(const char *text);

/* On a site: for one who has signed in at another host, and for what another host has told. */
void accounts_take_in(member *m, int64_t device);
void accounts_hear(club *c, const json_t *news);

#endif
