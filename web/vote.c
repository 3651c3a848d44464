/* Making the study that puts another's result to a blind vote against its start. */
#include "common/limits.h"
#include "web/access.h"
#include "web/designs.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/spec.h"

enum {
    USUAL_VOTERS = 30
};

/* The study's own crowd unless another is given, less what was worked out for a longer sitting. */
static json_t *choose_crowd(struct fields body, json_t *own)
{
    json_t *given = fields_in(body, "crowd").object;
    json_t *crowd = given                              ? json_copy(given)
                    : member_is(own, "platform", "me") ? json_object()
                                                       : json_copy(own);
    static const char *const derived[] = {"minutes", "reward", "spare_places", "max_sittings"};
    for (size_t i = 0; !given && i < G_N_ELEMENTS(derived); i++)
        json_object_del(crowd, derived[i]);
    if (member_is(crowd, "platform", "me"))
        field_refuse(body, "crowd", "a vote is among other people");
    json_object_update_new(crowd, json_pack("{si sb}", "tasks_per_worker", 1, "allow_more", false));
    return crowd;
}

static void create_vote(struct call *call)
{
    json_auto_t *source = db_json(db_field(call->result, 0, 0)), *assets = json_array();
    if (member_flag(source, "is_due")) {
        reply_pending(call);
        return;
    }
    struct fields body = fields_of(call),
                  request = {.object = json_object_get(source, "spec"), .error = body.error};
    FIELDS_ALLOW(body, "answers", "crowd");
    spec_drop_sealed(call->body);
    json_int_t voters = field_integer(body, "answers", USUAL_VOTERS, 1, LIMIT_ANSWERS);
    g_autofree char *name = g_strconcat("Vote: ", member_text(request.object, "name"), NULL);
    g_autofree char *cut = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), LIMIT_NAME));
    json_object_update_new(
        request.object,
        json_pack("{ss ss s{sI} so sn sn}", "name", cut, "mode", "map", "budget", "answers", voters, "crowd",
                  choose_crowd(body, json_object_get(request.object, "crowd")), "start_from", "audience"));
    json_auto_t *spec = spec_read(request, assets);

    struct parameters parameters;
    parameters_read(json_object_get(spec, "parameters"), &parameters);
    size_t n = parameters.count;
    double duel[2 * BO_MAX_PARAMETERS];
    parameters_start(&parameters, duel);
    design_read(body, "best", json_object_get(source, "best"), &parameters, duel + n);
    if (!call->error)
        call_query(call,
                   DB_QUERY("create_vote", access_pass_caller(call), db_pass_integer(call->ids[0]),
                            db_pass_json(spec), db_pass_json(assets), db_pass_doubles(duel, 2 * n),
                            db_pass_json(json_object_get(source, "best"))),
                   reply_created);
}

void vote_create(struct call *call)
{
    call_query(call, DB_QUERY("vote_source", db_pass_integer(call->ids[0])), create_vote);
}
