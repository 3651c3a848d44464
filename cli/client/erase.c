/* Erasing a worker who asks for it. */
#include "cli/client/api.h"
#include "cli/client/terminal.h"

bool command_erase(const struct invocation *in, GError **error)
{
    const char *id = api_study_id(in->operands[0], error), *number = in->operands[1];
    if (!id)
        return false;
    if (!g_ascii_string_to_unsigned(number, 10, 1, INT32_MAX, NULL, NULL))
        return FAIL(error, ERROR_USAGE, "\"%s\" is not a worker's number, such as the 7 of worker-7", number);
    g_autofree char *question =
        g_strdup_printf("Erase worker %s of study %s, and their answers?", number, id);
    if (!in->yes && !terminal_confirm(question))
        return FAIL(error, ERROR_DECLINED, "nothing was erased. --yes erases without asking");
    json_auto_t *left = api_call(in, error, "DELETE", NULL, "/studies/%s/workers/%s%s", id, number,
                                 in->forget_owed ? "?owed=forget" : "");
    return left != NULL;
}
