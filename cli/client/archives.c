/* Moving a whole study from one service to another. */
#include "cli/client/api.h"
#include "cli/client/terminal.h"

bool command_pack(const struct invocation *in, GError **error)
{
    const char *id = api_study_id(in->operands[0], error);
    return id &&
           api_download(in, error, in->output, "/studies/%s/archive%s", id, in->ids ? "?workers=ids" : "");
}

bool command_unpack(const struct invocation *in, GError **error)
{
    json_auto_t *study = api_upload(in, error, in->operands[0], "/archives");
    if (study && in->json)
        terminal_print_json(study);
    else if (study)
        terminal_print("%s", member_text(study, "id"));
    if (member_text(study, "left_out"))
        terminal_say("%s", member_text(study, "left_out"));
    return study != NULL;
}
