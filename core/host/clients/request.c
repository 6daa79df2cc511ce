#include "host/clients/request.h"

#include "host/clients/reply.h"
#include "host/loop/notices.h"

#include <stdlib.h>

static void abandon(parlor_request *request) {
    if (request)
        request->client = NULL;
    if (request && request->job)
        job_cancel(request->job);
}

void requests_abandon(parlor_client *client) {
    abandon(client->request);
    abandon(client->aside);
}

parlor_request *request_open(parlor_client *client) {
    client->request = mem_alloc(1, sizeof *client->request);
    client->request->client = client;
    return client->request;
}

parlor_request *request_open_for(parlor_client *client, const parlor_plugin *answerer) {
    parlor_request *request = request_open(client);
    request->answerer = answerer;
    return request;
}

parlor_request *request_open_aside(parlor_client *client) {
    if (client->flags & PARLOR_CLIENT_PATIENT)
        return request_open(client);
    abandon(client->aside);
    client->aside = mem_alloc(1, sizeof *client->aside);
    client->aside->client = client;
    return client->aside;
}

parlor_client *request_close(parlor_request *request) {
    parlor_client *client = request->client;
    if (client) {
        *(client->aside == request ? &client->aside : &client->request) = NULL;
        client_wake(client);
    }
    free(request);
    return client;
}

void request_repeat(parlor_request *request) {
    parlor_client *client = request_close(request);
    if (client)
        client_repeat(client);
}

void request_pass(parlor_request *request) {
    if (request->client)
        request->client->latest->passed = true;
    request_repeat(request);
}

void request_answer(parlor_request *request, const char *line, const char *text) {
    const parlor_plugin *answerer = request->answerer;
    parlor_client *client = request_close(request);
    if (!client || !line || !*line)
        return;
    json_t *parsed = json_loads(line, 0, NULL);
    if (parsed) {
        client_reply(client, parsed, text ? text : json_text_at(parsed, "message"));
        return;
    }
    parlor_error error;
    set_error(&error, "the %s plugin gave an answer that is not JSON",
              answerer ? answerer->name : "answering");
    notice_print_failure(client->core, error.message);
    reply_error(client, "unavailable", "%s", error.message);
}
