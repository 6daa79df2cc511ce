#include "invitation.h"

#include "kit/base/text.h"
#include "kit/io/address.h"

#include <string.h>
#include <unistd.h>

/* Scripts parse this line too, so its words are fixed. */
#define LISTENING "spectator: listening on "

void invitation_hear(invitation *i, const char *announced) {
    if (strncmp(announced, LISTENING, strlen(LISTENING)) != 0)
        return;
    const char *where = announced + strlen(LISTENING);
    address bound = {0};
    parlor_error unused;
    if (address_parse(where, &bound, &unused) < 0)
        return;
    bool is_loopback = strncmp(bound.host, "127.", 4) == 0 || str_equal(bound.host, "::1");
    /* Nobody can connect to the address that stands for all of this machine's. */
    if (choice_has("0.0.0.0|::", bound.host) && gethostname(bound.host, sizeof bound.host) == 0)
        PRINT(i->command, "parlor watch %s:%s", bound.host, bound.port);
    else
        PRINT(i->command, "parlor watch %s", where);
    PRINT(i->sentence, "A friend%s can watch with: %s", is_loopback ? " on this machine" : "",
          i->command);
}
