#include "db/rows.h"

#include <endian.h>

#include "common/error.h"

enum {
    FLOAT8_OID = 701,
    ARRAY_HEADER_BYTES = 20,
    ARRAY_ELEMENT_BYTES = 12
};

struct db_query *db_query_new(const char *function, const struct db_argument *arguments, size_t count)
{
    g_assert(count - 1 <= DB_MAX_ARGUMENTS);
    struct db_query *query = g_new0(struct db_query, 1);
    query->function = function;
    query->count = count - 1;
    for (int i = 0; i < query->count; i++) {
        query->values[i] = arguments[i + 1].data;
        query->sizes[i] = arguments[i + 1].size;
        query->formats[i] = arguments[i + 1].binary;
    }
    return query;
}

void db_query_free(struct db_query *query)
{
    if (!query)
        return;
    for (int i = 0; i < query->count; i++)
        g_free(query->values[i]);
    g_free(query);
}

static char *query_text(const struct db_query *query)
{
    GString *sql = g_string_new(NULL);
    g_string_printf(sql, "SELECT * FROM %s(", query->function);
    for (int i = 0; i < query->count; i++)
        g_string_append_printf(sql, "%s$%d", i ? ", " : "", i + 1);
    g_string_append_c(sql, ')');
    return g_string_free(sql, false);
}

bool db_query_send(const struct db_query *query, PGconn *connection)
{
    g_autofree char *sql = query_text(query);
    return PQsendQueryParams(connection, sql, query->count, NULL, (const char *const *)query->values,
                             query->sizes, query->formats, 1);
}

bool db_query_prepare(const struct db_query *query, PGconn *connection)
{
    g_autofree char *sql = query_text(query);
    return PQsendPrepare(connection, query->function, sql, query->count, NULL);
}

bool db_query_send_prepared(const struct db_query *query, PGconn *connection)
{
    return PQsendQueryPrepared(connection, query->function, query->count, (const char *const *)query->values,
                               query->sizes, query->formats, 1);
}

struct db_argument db_pass_text(const char *text)
{
    return (struct db_argument){.data = g_strdup(text)};
}

struct db_argument db_pass_json(const json_t *json)
{
    /* g_free is free, on every GLib since 2.46. */
    return (struct db_argument){.data = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY)};
}

struct db_argument db_pass_bytes(const void *data, size_t size)
{
    return (struct db_argument){.data = g_memdup2(data, size), .size = size, .binary = true};
}

struct db_argument db_pass_integer(int64_t value)
{
    return (struct db_argument){.data = g_strdup_printf("%" G_GINT64_FORMAT, value)};
}

struct db_argument db_pass_double(double value)
{
    return (struct db_argument){.data = g_strdup_printf("%.17g", value)};
}

struct db_argument db_pass_bool(bool value)
{
    return db_pass_text(value ? "true" : "false");
}

struct db_argument db_pass_doubles(const double *values, size_t count)
{
    /* Dimensions, whether there are nulls, element type, length and first index; then each size and value. */
    const uint32_t header[] = {htobe32(1), 0, htobe32(FLOAT8_OID), htobe32(count), htobe32(1)};
    const uint32_t element_size = htobe32(sizeof(double));
    size_t size = ARRAY_HEADER_BYTES + count * ARRAY_ELEMENT_BYTES;
    char *data = g_malloc(size);
    char *at = mempcpy(data, header, sizeof header);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        bits = htobe64(bits);
        at = mempcpy(mempcpy(at, &element_size, sizeof element_size), &bits, sizeof bits);
    }
    return (struct db_argument){.data = data, .size = size, .binary = true};
}

struct db_value db_field(const PGresult *result, int row, int column)
{
    if (row >= PQntuples(result) || PQgetisnull(result, row, column))
        return (struct db_value){0};
    return (struct db_value){PQgetvalue(result, row, column), PQgetlength(result, row, column)};
}

struct db_value db_column(const PGresult *result, int row, const char *name)
{
    int column = PQfnumber(result, name);
    g_assert(column >= 0);
    return db_field(result, row, column);
}

int64_t db_integer(struct db_value value)
{
    uint64_t bits = value.size > 0 && (value.data[0] & 0x80) ? UINT64_MAX : 0;
    for (size_t i = 0; i < value.size; i++)
        bits = bits << 8 | (unsigned char)value.data[i];
    return bits;
}

double db_double(struct db_value value)
{
    uint64_t bits = 0;
    double number;
    if (value.data)
        memcpy(&bits, value.data, sizeof bits);
    bits = be64toh(bits);
    memcpy(&number, &bits, sizeof number);
    return number;
}

json_t *db_json(struct db_value value)
{
    /* PostgreSQL writes 1e30 out in full, which is too large for an integer. */
    return value.data ? json_loadb(value.data, value.size, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
}

size_t db_doubles(struct db_value value, double *values, size_t room)
{
    if (value.size < ARRAY_HEADER_BYTES)
        return 0;
    size_t count = MIN((value.size - ARRAY_HEADER_BYTES) / ARRAY_ELEMENT_BYTES, room);
    const char *first = value.data + ARRAY_HEADER_BYTES + sizeof(uint32_t);
    for (size_t i = 0; i < count; i++)
        values[i] = db_double((struct db_value){first + i * ARRAY_ELEMENT_BYTES, sizeof(double)});
    return count;
}

bool db_check(const PGresult *result, GError **error)
{
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_TUPLES_OK || status == PGRES_COMMAND_OK)
        return true;
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    if (!state)
        return FAIL(error, ERROR_UNAVAILABLE, "the database can't be reached");
    if (g_str_has_prefix(state, "CT"))
        return FAIL(error, g_ascii_strtoll(state + 2, NULL, 10), "%s", message);
    /* A lost connection, a standby, a rolled-back transaction, exhausted resources, a shutdown, failed I/O.
     */
    static const char *const passing_states[] = {"08", "25006", "40", "53", "57", "58"};
    bool passing = false;
    for (size_t i = 0; i < G_N_ELEMENTS(passing_states); i++)
        passing |= g_str_has_prefix(state, passing_states[i]);
    return FAIL(error, passing ? ERROR_UNAVAILABLE : ERROR_INTERNAL, "%s (SQLSTATE %s)", message, state);
}
