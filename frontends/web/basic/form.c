#include "basic/form.h"

#include "basic/html.h"

void form_open(buffer *out, const basic_page *p) {
    HTML(out,
         "<form method=\"post\" action=\"/basic\">"
         "<input type=\"hidden\" name=\"token\" value=\"$\">\n",
         p->token);
}

void form_add_button(buffer *out, const char *command, const char *label) {
    HTML(out, "<input type=\"submit\" name=\"do $\" value=\"$\">\n", command, label);
}
