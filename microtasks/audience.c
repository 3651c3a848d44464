/* The segments of a study's audience, and the blend of them that it aims at. */
#include "bo/tastes.h"
#include "microtasks/tastes.h"

typedef struct {
    size_t count;
    Model *models[BO_MAX_SEGMENTS];
} Segments;

static void segments_clear(Segments *segments)
{
    for (size_t i = 0; i < segments->count; i++)
        bo_model_free(segments->models[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Segments, segments_clear)

static bool fit(const struct study *study, const Answers *answers, const json_t *audience, Segments *segments,
                GError **error)
{
    const json_t *given = json_object_get(audience, "segment_of");
    size_t count = json_array_size(json_object_get(audience, "segments"));
    g_autoptr(GArray) segment_of = g_array_new(false, false, sizeof(int));
    for (size_t i = 0; i < json_array_size(given); i++)
        g_array_append_vals(segment_of, &(int){json_number_value(json_array_get(given, i))}, 1);
    if (!study_check(bo_fit_segments(study->model, answers, (int *)segment_of->data, count, segments->models),
                     "fit the audience's segments", error))
        return false;
    segments->count = count;
    return true;
}

/* Leaves *target NULL where the study aims at its sample, or no segment has answered. "All" are the segments
 * that have answered. */
static enum bo_status aim(const json_t *audience, const Segments *segments, Model **target)
{
    const Model *heard[BO_MAX_SEGMENTS];
    double weights[BO_MAX_SEGMENTS];
    size_t count = 0;
    for (size_t i = 0; i < segments->count; i++) {
        const json_t *segment = json_array_get(json_object_get(audience, "segments"), i);
        weights[i] = member_number(segment, "weight");
        if (member_integer(segment, "answers"))
            heard[count++] = segments->models[i];
    }
    if (!count)
        return BO_OK;
    if (member_is(audience, "aim", "weights"))
        return bo_blend((const Model *const *)segments->models, weights, segments->count, target);
    return member_is(audience, "aim", "all") ? bo_compromise(heard, count, target) : BO_OK;
}

static double total(const json_t *segments, const char *key)
{
    double sum = 0;
    for (size_t i = 0; i < json_array_size(segments); i++)
        sum += member_number(json_array_get(segments, i), key);
    return sum;
}

static bool publish(const struct job *job, const struct study *study, const json_t *audience,
                    const Segments *segments, const Model *target, GError **error)
{
    json_t *shown = json_object_get(audience, "segments");
    double answers = fmax(total(shown, "answers"), 1), weights = total(shown, "weight");
    if (!tastes_begin(job, "audience", error))
        return false;
    for (size_t i = 0; i < segments->count; i++) {
        json_t *segment = json_array_get(shown, i);
        g_autofree char *key = g_strdup_printf("segment-%zu", i + 1);
        double share = member_number(segment, "answers") / answers;
        json_object_update_new(segment,
                               json_pack("{ss sf sf}", "taste", key, "sample_share", share, "weight",
                                         weights > 0 ? member_number(segment, "weight") / weights : share));
        if (!tastes_add(job, study, "audience", key, segments->models[i], json_incref(segment), error))
            return false;
    }
    return tastes_add(job, study, "audience", "audience", target ? target : study->model,
                      json_pack("{sO sO so}", "by", json_object_get(audience, "by"), "segments", shown,
                                "sample_best",
                                parameters_design(&study->parameters, bo_model_best(study->model))),
                      error) &&
           db_execute(job->db, "COMMIT", error);
}

bool audience_follow(const struct job *job, struct study *study, const Answers *answers, GError **error)
{
    json_auto_t *audience = NULL;
    if (!db_fetch_json(job->db, DB_QUERY("load_segments", db_pass_integer(job->target)), &audience, error))
        return false;
    if (!member_text(audience, "by"))
        return true;
    g_auto(Segments) segments = {0};
    g_autoptr(Model) target = NULL;
    if (!fit(study, answers, audience, &segments, error) ||
        !study_check(aim(audience, &segments, &target), "blend the audience's segments", error) ||
        !publish(job, study, audience, &segments, target, error))
        return false;
    if (target) {
        bo_model_free(study->model);
        study->model = g_steal_pointer(&target);
    }
    return true;
}
