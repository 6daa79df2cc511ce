/* Prometheus's text format, version 0.0.4. */
#ifndef METRICS_EXPOSITION_H
#define METRICS_EXPOSITION_H

#include "kit/base/buffer.h"

/* Begins a family of samples. `type` is "counter", "gauge" or "histogram". */
void expose_family(buffer *out, const char *name, const char *type, const char *help);

/* `labels` has a name and a value in turn, and ends with NULL; or is NULL. */
void expose_sample(buffer *out, const char *name, const char *const *labels, double value);
#define LABELS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A family of one sample. */
void expose(buffer *out, const char *name, const char *type, const char *help, double value);

#endif
