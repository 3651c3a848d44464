/* The pages' files, read into memory at start. A request can only name one of them, never a path on disk. */
#include "common/system.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/routes.h"

static const struct {
    const char *ending, *type;
} media_types[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".json", "application/json"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".jpg", "image/jpeg"},
    {".webp", "image/webp"},
    {".woff2", "font/woff2"},
    {".wasm", "application/wasm"},
    {".glb", "model/gltf-binary"},
    {".glsl", "text/plain; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {"", "application/octet-stream"},
};

struct file {
    char *data, *tag;
    size_t size;
};

static GHashTable *files; /* by path under share/, with the build's NAME.gz beside NAME */

static bool load(const char *name, GError **error)
{
    g_autofree char *relative = g_strconcat("share", name, NULL);
    g_autofree char *path = system_path(relative);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GPtrArray) names = system_list(path, error);
        for (size_t i = 0; names && i < names->len; i++) {
            g_autofree char *inner = g_build_filename(name, names->pdata[i], NULL);
            if (!load(inner, error))
                return false;
        }
        return names != NULL;
    }
    struct file file;
    if (!g_file_get_contents(path, &file.data, &file.size, error))
        return false;
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)file.data, file.size);
    file.tag = g_strdup_printf("\"%s\"", digest);
    g_hash_table_insert(files, g_strdup(name), g_memdup2(&file, sizeof file));
    return true;
}

bool pages_load(GError **error)
{
    files = g_hash_table_new(g_str_hash, g_str_equal);
    return load("/static", error) && load("/templates", error) && load("/web", error);
}

static const char *media_type(const char *name)
{
    size_t i = 0;
    while (!g_str_has_suffix(name, media_types[i].ending))
        i++;
    return media_types[i].type;
}

void pages_send(struct call *call)
{
    const char *name = call->route->argument ? call->route->argument : call->request->path;
    const struct file *file = g_hash_table_lookup(files, name);
    if (!file) {
        error_set(&call->error, ERROR_NOT_FOUND, "There is nothing at %s.", call->request->path);
        return;
    }
    const char *encodings = call_header(call, "accept-encoding"),
               *cached = call_header(call, "if-none-match");
    g_autofree char *packed_name = g_strconcat(name, ".gz", NULL);
    const struct file *packed = g_hash_table_lookup(files, packed_name);
    if (packed && encodings && strstr(encodings, "gzip")) {
        file = packed;
        http_response_header(call->request, "content-encoding", "gzip");
    }
    http_response_header(call->request, "vary", "accept-encoding");
    http_response_header(call->request, "etag", file->tag);
    if (cached && strstr(cached, file->tag)) {
        reply_bytes(call, HTTP_STATUS_NOT_MODIFIED, NULL, NULL, file->size);
        return;
    }
    reply_bytes(call, HTTP_STATUS_OK, media_type(name), NULL, file->size);
    /* Not a copy, which every slow reader would hold on to. */
    if (call->request->method != HTTP_METHOD_HEAD)
        net_send_stream(call->request->owner, file->data, file->size, NULL, NULL);
}
