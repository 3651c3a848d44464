/* Erasing a worker who asks for it. */
#include "cli/client/api.h"
#include "cli/client/terminal.h"

bool command_erase(const struct invocation *in, GError **error)
{
    const char *id = api_study_id(in->operands[0], error), *worker = in->operands[1];
    if (!id)
        return false;
    if (!in->by_id && !g_ascii_string_to_unsigned(worker, 10, 1, INT32_MAX, NULL, NULL))
        return FAIL(error, ERROR_USAGE,
                    "\"%s\" is not a worker's number, such as the 7 of worker-7. For an id, add --by-id",
                    worker);
    g_autofree char *question =
        g_strdup_printf("Erase worker %s of study %s, and their answers?", worker, id);
    if (!in->yes && !terminal_confirm(question))
        return FAIL(error, ERROR_DECLINED, "nothing was erased. --yes erases without asking");
    const char *query = in->forget_owed ? "?owed=forget" : "";
    json_auto_t *left =
        in->by_id ? api_call(in, error, "POST", json_pack("{ss}", "worker", worker),
                             "/studies/%s/workers/erase%s", id, query)
                  : api_call(in, error, "DELETE", NULL, "/studies/%s/workers/%s%s", id, worker, query);
    return left != NULL;
}
