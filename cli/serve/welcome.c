#include "cli/serve/welcome.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/data_folder.h"
#include "common/token.h"

static struct db_argument pass_hash(const char *secret)
{
    struct token_hash hash = token_hash(secret);
    return db_pass_bytes(hash.bytes, sizeof hash.bytes);
}

bool welcome_owner_key(const struct settings *settings, PGconn *db, GError **error)
{
    /* A shared database keeps a key for each data folder, so that a new key replaces only that folder's. */
    g_autofree char *holder =
        settings->database_url ? data_folder_ensure_key(settings, "folder.id", error) : g_strdup("");
    g_autofree char *key = holder ? data_folder_ensure_key(settings, "owner.key", error) : NULL;
    return key && db_run(db, DB_QUERY("set_owner_key", pass_hash(key), db_pass_text(holder)), error);
}

static bool prints_to_journal(void)
{
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) != 0)
        return false;
    g_autofree char *stream = g_strdup_printf("%ju:%ju", (uintmax_t)output.st_dev, (uintmax_t)output.st_ino);
    return g_strcmp0(g_getenv("JOURNAL_STREAM"), stream) == 0;
}

static bool print_link(const struct settings *settings, PGconn *db, GError **error)
{
    struct token token = token_new();
    g_autofree char *link = token_link(settings->base_url, "signin", token.text);
    if (!db_run(db, DB_QUERY("add_signin_link", pass_hash(token.text)), error))
        return false;
    printf(" Open this link to sign in:\n\n    %s\n\n", link);
    if (g_str_equal(settings->reach, "machine"))
        puts("Only this machine can reach it. CROWDTUNE_LISTEN=0.0.0.0 opens it to the local network.");
    return true;
}

bool welcome_greet(const struct invocation *in, PGconn *db, GError **error)
{
    const struct settings *settings = &in->settings;
    bool is_server = in->only || g_str_equal(settings->reach, "public") || prints_to_journal();
    printf("\ncrowdtune%s%s is running, with its data in %s.", in->only ? " " : "", in->only ? in->only : "",
           settings->data);
    if (g_strcmp0(in->only, "engine") == 0)
        puts("");
    else if (is_server && !isatty(STDOUT_FILENO))
        puts(" `crowdtune signin` prints a link to sign in with.");
    else if (!print_link(settings, db, error))
        return false;
    puts("Ctrl-C stops it.");
    fflush(stdout);
    return true;
}
