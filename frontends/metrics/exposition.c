#include "exposition.h"

#include <inttypes.h>
#include <math.h>

void expose_family(buffer *out, const char *name, const char *type, const char *help) {
    buffer_print(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

/* Values are words of ours or a plugin's, so nothing is lost by leaving out what needs escaping. */
static void add_label(buffer *out, const char *name, const char *value) {
    buffer_print(out, "%s=\"", name);
    for (; *value; value++) {
        bool is_plain = *value >= ' ' && *value <= '~' && *value != '"' && *value != '\\';
        buffer_append(out, is_plain ? value : "_", 1);
    }
    buffer_add(out, "\"");
}

/* Not with %f, which follows the locale. No value is negative. */
static void add_number(buffer *out, double value) {
    double whole;
    int millionths = (int)(modf(value, &whole) * 1e6);
    buffer_print(out, "%" PRIu64, (uint64_t)whole);
    if (millionths)
        buffer_print(out, ".%06d", millionths);
}

void expose_sample(buffer *out, const char *name, const char *const *labels, double value) {
    buffer_add(out, name);
    for (size_t i = 0; labels && labels[i]; i += 2) {
        buffer_add(out, i ? "," : "{");
        add_label(out, labels[i], labels[i + 1]);
    }
    buffer_add(out, labels ? "} " : " ");
    add_number(out, value);
    buffer_add(out, "\n");
}

void expose(buffer *out, const char *name, const char *type, const char *help, double value) {
    expose_family(out, name, type, help);
    expose_sample(out, name, NULL, value);
}
