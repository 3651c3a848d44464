/* The goodness of given designs, as JSON or as bare numbers. Parsing JSON takes thirty times as long as the
 * model. */
#include "web/designs.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/shares.h"

enum {
    MOST_DESIGNS = 5000
};

static void add_shares(json_t *reply, const struct bo_interval *intervals, size_t count)
{
    json_t *share = json_array(), *low = json_array(), *high = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(share, json_real(intervals[i].share));
        json_array_append_new(low, json_real(intervals[i].low));
        json_array_append_new(high, json_real(intervals[i].high));
    }
    json_object_update_new(reply,
                           json_pack("{so so so}", "share", share, "share_low", low, "share_high", high));
}

static void predict(struct call *call)
{
    g_autoptr(Study) study = modelled_take(call);
    if (!study)
        return;
    struct fields body = fields_of(call);
    FIELDS_ALLOW(body, "designs", "against", "were_best");
    bool were_best = field_flag(body, "were_best", false);
    const json_t *given = field_array(body, "designs", MOST_DESIGNS);
    if (!given)
        field_refuse(body, "designs", "is missing");
    size_t count = json_array_size(given), n = study->parameters.count;
    g_autoptr(GArray) room = g_array_sized_new(false, false, sizeof(double), count * (n + 2) + 1);
    double *designs = (double *)room->data, *mean = designs + count * n, *sd = mean + count,
           against[BO_MAX_PARAMETERS];
    for (size_t i = 0; i < count && !call->error; i++) {
        char key[32];
        g_snprintf(key, sizeof key, "designs[%zu]", i);
        design_read(body, key, json_array_get(given, i), &study->parameters, designs + i * n);
    }
    json_t *rival = field_any(body, "against");
    if (rival)
        design_read(body, "against", rival, &study->parameters, against);
    if (call->error ||
        !study_check(bo_model_predict(study->model, designs, count, rival ? against : NULL, mean, sd),
                     "predict", &call->error))
        return;
    struct bo_interval intervals[MOST_DESIGNS];
    for (size_t i = 0; rival && i < count; i++)
        intervals[i] = (were_best ? bo_best_interval : bo_share_interval)(study->model, mean[i], sd[i]);
    if (rival && shares_are_divided(call) && !shares_add_up(call, designs, count, against, intervals))
        return;
    json_t *reply = json_pack("{so so}", "mean", json_numbers(mean, count), "sd", json_numbers(sd, count));
    if (rival)
        add_shares(reply, intervals, count);
    reply_json(call, HTTP_STATUS_OK, reply);
}

void predict_json(struct call *call)
{
    (field_any(fields_of(call), "against") ? shares_load : modelled_load)(call, predict);
}

static bool read_rows(struct call *call, const struct parameters *parameters, size_t count, double *designs)
{
    size_t size = count * parameters->count * sizeof *designs;
    for (size_t at = 0; at < size;) {
        ssize_t got = call_read(call, (char *)designs + at, size - at);
        if (got <= 0)
            return got == 0 && FAIL(&call->error, ERROR_MALFORMED, "The body ended early.");
        at += got;
    }
    for (size_t i = 0; i < count * parameters->count; i++) {
        const struct parameter *p = &parameters->at[i % parameters->count];
        if (!parameter_admits(p, designs[i]))
            return FAIL(
                &call->error, ERROR_INVALID, "row %zu: \"%s\" can't be %.15g. Its %s from %.15g to %.15g.",
                i / parameters->count + 1, p->name, designs[i],
                p->type == PARAMETER_REAL ? "range is" : "values are the whole numbers", p->min, p->max);
        designs[i] = parameter_to_unit(p, designs[i]);
    }
    return true;
}

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static void predict_rows(struct call *call)
{
    g_autoptr(Study) study = modelled_take(call);
    if (!study)
        return;
    size_t n = study->parameters.count, size = call->request->http_body_length,
           count = size / (n * sizeof(double));
    if (size != count * n * sizeof(double) || count > MOST_DESIGNS) {
        error_set(&call->error, ERROR_INVALID,
                  "The body must be up to %d rows of %zu 64-bit floats, but has %zu bytes.", MOST_DESIGNS, n,
                  size);
        return;
    }
    g_autoptr(GArray) room = g_array_sized_new(false, false, sizeof(double), count * (n + 2) + 1);
    double *designs = (double *)room->data, *mean = designs + count * n;
    if (read_rows(call, &study->parameters, count, designs) &&
        study_check(bo_model_predict(study->model, designs, count, NULL, mean, mean + count), "predict",
                    &call->error))
        reply_bytes(call, HTTP_STATUS_OK, "application/octet-stream", mean, 2 * count * sizeof *mean);
}

void predict_binary(struct call *call)
{
    modelled_load(call, predict_rows);
}
