/* The jobs that open an upload: checking it and making its previews, and exporting a photo. */
#include "microtasks/decoder.h"
#include "microtasks/files.h"
#include "microtasks/jobs.h"

typedef struct {
    int files[3]; /* the decoder's input, output and thumb */
    char kind[8]; /* of the asset, which is also the decoder's task */
} Workbench;

static void workbench_clear(Workbench *bench)
{
    for (size_t i = 0; i < G_N_ELEMENTS(bench->files); i++)
        if (bench->files[i] > 0)
            close(bench->files[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Workbench, workbench_clear)

static bool workbench_fill(Workbench *bench, PGconn *db, int64_t asset, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(bench->files); i++) {
        bench->files[i] = file_scratch(error);
        if (bench->files[i] < 0)
            return false;
    }
    g_autoptr(PGresult) row = db_fetch(db, DB_QUERY("load_original", db_pass_integer(asset)), error);
    if (!row)
        return false;
    if (PQntuples(row) == 0)
        return FAIL(error, ERROR_NOT_FOUND, "the asset is gone");
    g_strlcpy(bench->kind, db_column(row, 0, "kind").data, sizeof bench->kind);
    return file_fetch(db, db_integer(db_column(row, 0, "file")), db_integer(db_column(row, 0, "size")),
                      bench->files[0], error);
}

/* A file that can't be used is the job's result, which `function` records. Anything else is its failure. */
static bool record_refusal(struct job *job, const char *function, GError *refusal, GError **error)
{
    return job_is_settled(refusal, error) &&
           db_run(job->db, DB_QUERY(function, db_pass_integer(job->target), db_pass_text(refusal->message)),
                  error);
}

/* A model has no preview, and a frame no thumb. What is not WebP is a frame's SVG. */
static bool store_if_written(const struct job *job, const char *role, int file, GError **error)
{
    char first;
    return pread(file, &first, 1, 0) == 0 ||
           file_store(job->db, (struct file_owner){.asset = job->target, .role = role},
                      first == 'R' ? "image/webp" : "image/svg+xml", file, error);
}

bool job_preview(struct job *job, GError **error)
{
    g_auto(Workbench) bench = {0};
    g_autoptr(GError) refusal = NULL;
    if (!workbench_fill(&bench, job->db, job->target, error))
        return false;
    if (!decoder_run((const char *[]){"decoder", bench.kind, NULL}, bench.files, &refusal))
        return record_refusal(job, "settle_asset", refusal, error);
    return store_if_written(job, "preview", bench.files[1], error) &&
           store_if_written(job, "thumb", bench.files[2], error) &&
           db_run(job->db, DB_QUERY("settle_asset", db_pass_integer(job->target), DB_NULL), error);
}

bool job_export(struct job *job, GError **error)
{
    g_autoptr(PGresult) row = db_fetch(job->db, DB_QUERY("load_export", db_pass_integer(job->target)), error);
    if (!row || PQntuples(row) == 0)
        return row != NULL;
    const char *format = db_column(row, 0, "format").data, *look = db_column(row, 0, "look").data;
    const char *title =
        db_integer(db_column(row, 0, "simulated")) ? "crowdtune, simulated crowd" : "crowdtune";
    g_auto(Workbench) bench = {0};
    g_autoptr(GError) refusal = NULL;
    if (!workbench_fill(&bench, job->db, db_integer(db_column(row, 0, "asset")), error))
        return false;
    if (!decoder_run((const char *[]){"decoder", format, look, title, NULL}, bench.files, &refusal))
        return record_refusal(job, "fail_export", refusal, error);
    g_autofree char *type =
        g_str_equal(format, "cube") ? g_strdup("text/plain") : g_strconcat("image/", format, NULL);
    return file_store(job->db, (struct file_owner){.export = job->target, .role = "export"}, type,
                      bench.files[1], error);
}
