#include "web/shares.h"

struct division {
    PGresult *parts;
    call_step *then;
};

static void division_free(void *division)
{
    PQclear(((struct division *)division)->parts);
    g_free(division);
}

static void load_study(struct call *call)
{
    struct division *division = call->state;
    division->parts = g_steal_pointer(&call->result);
    modelled_load(call, division->then);
}

void shares_load(struct call *call, call_step *then)
{
    g_autofree char *taste = call_argument(call, "taste");
    call_keep(call, g_memdup2(&(struct division){.then = then}, sizeof(struct division)), division_free);
    call_query(call, DB_QUERY("taste_parts", db_pass_integer(call->ids[0]), db_pass_text(taste)), load_study);
}

bool shares_are_divided(const struct call *call)
{
    const struct division *division = call->state;
    return PQntuples(division->parts) > 0;
}

/* The parts' errors add in quadrature. Until the end, `low` and `high` hold their squares, and `squares` the
 * mean square of the parts' shares. */
static bool add_part(struct call *call, int part, const double *designs, size_t count, const double *against,
                     struct bo_interval *sums, double *squares)
{
    const PGresult *parts = ((struct division *)call->state)->parts;
    struct db_value saved = db_column(parts, part, "saved");
    double weight = db_double(db_column(parts, part, "weight")), *mean = squares + count, *sd = mean + count;
    g_autoptr(Model) model = NULL;
    enum bo_status status = bo_model_load(saved.data, saved.size, &model);
    if (status == BO_EINVAL) {
        modelled_refit(call);
        return false;
    }
    if (!study_check(status ? status : bo_model_predict(model, designs, count, against, mean, sd), "predict",
                     &call->error))
        return false;
    for (size_t i = 0; i < count; i++) {
        struct bo_interval own = bo_share_interval(model, mean[i], sd[i]);
        sums[i].share += weight * own.share;
        sums[i].low += pow(weight * (own.share - own.low), 2);
        sums[i].high += pow(weight * (own.high - own.share), 2);
        squares[i] += weight * own.share * own.share;
    }
    return true;
}

bool shares_add_up(struct call *call, const double *designs, size_t count, const double *against,
                   struct bo_interval *intervals)
{
    const PGresult *parts = ((struct division *)call->state)->parts;
    g_autoptr(GArray) room = g_array_new(false, true, sizeof(double));
    double *squares = (double *)g_array_set_size(room, 3 * count + 1)->data;
    memset(intervals, 0, count * sizeof *intervals);
    for (int part = 0; part < PQntuples(parts); part++)
        if (!add_part(call, part, designs, count, against, intervals, squares))
            return false;
    /* The sizes of groups are themselves estimated from so many people. An audience's weights are given. */
    double people = (double)db_integer(db_column(parts, 0, "people"));
    for (size_t i = 0; i < count; i++) {
        double share = intervals[i].share;
        double sampling = people ? BO_Z_90 * BO_Z_90 * fmax(squares[i] - share * share, 0) / people : 0;
        intervals[i].low = fmax(share - sqrt(intervals[i].low + sampling), 0);
        intervals[i].high = fmin(share + sqrt(intervals[i].high + sampling), 1);
    }
    return true;
}
