/* Commands whose answer comes later, from a service or a job. */
#ifndef HOST_REQUEST_H
#define HOST_REQUEST_H

#include "host/clients/client.h"

struct parlor_request {
    parlor_client *client;         /* NULL if it has gone, or has asked for something else */
    job *job;                      /* that works on it alone, to be cancelled then; or NULL */
    const parlor_plugin *answerer; /* the service that has been asked, or NULL */
    parlor_request *next;          /* for whoever keeps several */
};

/* Holds back the client's next command until the request is answered. */
parlor_request *request_open(parlor_client *client);

/* The same, for a service to answer. */
parlor_request *request_open_for(parlor_client *client, const parlor_plugin *answerer);

/* As request_open for a patient client. Any other goes on meanwhile, and has one such request at
 * most. */
parlor_request *request_open_aside(parlor_client *client);

/* Frees the request, and returns the client that is owed the reply, if any. */
parlor_client *request_close(parlor_request *request);

/* Frees a request from request_open, and has its command run again. */
void request_repeat(parlor_request *request);

/* The `pass` of parlor_hosting. */
void request_pass(parlor_request *request);

/* The `answer` of parlor_host, for a request from request_open_for. */
void request_answer(parlor_request *request, const char *line, const char *text);

/* For a client that is going: nobody is owed their answers any more. */
void requests_abandon(parlor_client *client);

#endif
