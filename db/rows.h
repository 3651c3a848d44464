/* Arguments to the SQL functions of db/functions/, and the values in their results, which are binary. */
#ifndef DB_ROWS_H
#define DB_ROWS_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>
#include <jansson.h>
#include <libpq-fe.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGresult, PQclear)

enum {
    DB_MAX_ARGUMENTS = 12
};

/* A call of one SQL function, which owns copies of its arguments. */
struct db_query {
    const char *function;
    unsigned group; /* web/pool.h says what it means */
    int count;
    char *values[DB_MAX_ARGUMENTS];
    int sizes[DB_MAX_ARGUMENTS], formats[DB_MAX_ARGUMENTS];
};

struct db_argument {
    char *data; /* from g_malloc, or NULL for SQL's null */
    int size;
    bool binary;
};

/* As in DB_QUERY("move_study", db_pass_integer(id), db_pass_text("pause")). */
#define DB_QUERY(function, ...)                                                                              \
    db_query_new(function, (struct db_argument[]){{0}, ##__VA_ARGS__},                                       \
                 sizeof((struct db_argument[]){{0}, ##__VA_ARGS__}) / sizeof(struct db_argument))

/* For DB_QUERY: the first of `arguments` is padding, which lets the list be empty. */
struct db_query *db_query_new(const char *function, const struct db_argument *arguments, size_t count);
void db_query_free(struct db_query *query);

/* Start the query on a connection, as PQsendQueryParams does. */
bool db_query_send(const struct db_query *query, PGconn *connection);

/* The same in two steps, of which a connection needs the first only once for each function. */
bool db_query_prepare(const struct db_query *query, PGconn *connection);
bool db_query_send_prepared(const struct db_query *query, PGconn *connection);

/* A NULL pointer passes null. */
struct db_argument db_pass_text(const char *text);
struct db_argument db_pass_json(const json_t *json);
struct db_argument db_pass_bytes(const void *data, size_t size);
struct db_argument db_pass_integer(int64_t value);
struct db_argument db_pass_double(double value);
struct db_argument db_pass_bool(bool value);
struct db_argument db_pass_doubles(const double *values, size_t count);
#define DB_NULL ((struct db_argument){0})

/* A value in a result, which owns it. `data` is NULL for null; text and json end with a zero byte. */
struct db_value {
    const char *data;
    size_t size;
};

struct db_value db_field(const PGresult *result, int row, int column);
struct db_value db_column(const PGresult *result, int row, const char *name);

/* Null reads as 0, or as NULL. db_integer also reads a boolean. */
int64_t db_integer(struct db_value value);
double db_double(struct db_value value);
json_t *db_json(struct db_value value);

/* Read at most `room` elements of a float8[] without nulls, and return their number. */
size_t db_doubles(struct db_value value, double *values, size_t room);

/* Whether the query succeeded. A refusal by an SQL function becomes an error with its HTTP status, and a lost
 * connection or a full disk ERROR_UNAVAILABLE. `result` may be NULL. */
bool db_check(const PGresult *result, GError **error);

#endif
