/* Queries on their way over one connection in libpq's pipeline mode. Those that are sent together share a
 * transaction, and so one wait for the disk. Should any of them fail, each is run again by itself. */
#ifndef WEB_PIPELINE_H
#define WEB_PIPELINE_H

#include "web/pool.h"

struct pool_request {
    struct db_query *query;
    pool_done *done; /* NULL once abandoned */
    void *context;
    uint64_t deadline;
    PGresult *result;
};

struct pipeline {
    GQueue requests;
    GHashTable *prepared; /* names of statements */
    unsigned preparing;   /* statements whose results come before the requests' */
    unsigned answered;    /* requests of the open transaction */
    bool failed, apart;
};

/* Send `requests`. Like pipeline_receive, it returns false if the connection is of no more use. */
bool pipeline_send(struct pipeline *pipeline, PGconn *db);

/* Take in what has arrived. A request is ended only once its transaction has. */
bool pipeline_receive(struct pipeline *pipeline, PGconn *db);

/* End every request without a result, and forget the connection. */
void pipeline_clear(struct pipeline *pipeline);

void pipeline_free_request(struct pool_request *request);

#endif
