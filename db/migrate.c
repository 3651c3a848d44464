#include "db/db.h"

#include "common/system.h"

static char *read_sql(const char *folder, const char *name, GError **error)
{
    g_autofree char *relative = g_build_filename("share/db", folder, name, NULL);
    g_autofree char *path = system_path(relative);
    char *sql = NULL;
    g_file_get_contents(path, &sql, NULL, error);
    return sql;
}

/* The texts of a folder's files, in the order of their names, and then NULL. */
static GStrv read_folder(const char *folder, GError **error)
{
    g_autofree char *relative = g_build_filename("share/db", folder, NULL);
    g_autofree char *path = system_path(relative);
    g_autoptr(GPtrArray) names = system_list(path, error);
    if (!names)
        return NULL;
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    for (size_t i = 0; i < names->len; i++) {
        g_autofree char *sql = read_sql(folder, names->pdata[i], error);
        if (!sql)
            return NULL;
        g_strv_builder_add(texts, sql);
    }
    return g_strv_builder_end(texts);
}

bool db_read_version(PGconn *db, unsigned *version, GError **error)
{
    static const char undefined_table[] = "42P01";
    g_autoptr(PGresult) row = PQexec(db, "SELECT migrations FROM schema_version");
    *version = PQntuples(row) ? g_ascii_strtoull(PQgetvalue(row, 0, 0), NULL, 10) : 0;
    return g_strcmp0(PQresultErrorField(row, PG_DIAG_SQLSTATE), undefined_table) == 0 || db_check(row, error);
}

bool db_expect_known(const char *what, unsigned version, GError **error)
{
    g_autofree char *path = system_path("share/db/migrations");
    g_autoptr(GPtrArray) known = system_list(path, error);
    return known && (version <= known->len ||
                     FAIL(error, ERROR_INTERNAL,
                          "%s is at version %u and this crowdtune knows only %u: run a newer crowdtune", what,
                          version, known->len));
}

bool db_migrate(PGconn *db, GError **error)
{
    g_autofree char *prepare = read_sql("", "prepare.sql", error);
    g_auto(GStrv) migrations = prepare ? read_folder("migrations", error) : NULL;
    g_auto(GStrv) functions = migrations ? read_folder("functions", error) : NULL;
    if (!functions || !db_execute(db, "BEGIN", error))
        return false;
    g_autoptr(PGresult) version = PQexec(db, prepare);
    if (!db_check(version, error))
        return false;

    unsigned known = g_strv_length(migrations),
             applied = g_ascii_strtoull(PQgetvalue(version, 0, 0), NULL, 10);
    g_autofree char *definitions = g_strjoinv("\n", functions);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, definitions, -1);
    if (!db_expect_known("the database", applied, error))
        return false;
    if (applied == known && g_str_equal(digest, PQgetvalue(version, 0, 1)))
        return db_execute(db, "COMMIT", error);

    g_autofree char *missing = g_strjoinv("\n", migrations + applied);
    g_autofree char *script =
        g_strdup_printf("DROP SCHEMA IF EXISTS crowdtune CASCADE;\n%s\n"
                        "CREATE SCHEMA crowdtune; SET LOCAL search_path = crowdtune, public;\n%s\n"
                        "UPDATE schema_version SET migrations = %u, functions = '%s'; COMMIT",
                        missing, definitions, known, digest);
    if (db_execute(db, script, error))
        return true;
    g_prefix_error(error, "could not migrate the database, which is unchanged: ");
    return false;
}
