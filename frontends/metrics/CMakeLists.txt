parlor_plugin(metrics SOURCES endpoint.c exposition.c lag.c metrics.c play.c process.c)
