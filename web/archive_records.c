#include "web/archive_records.h"

#include "common/limits.h"
#include "web/designs.h"
#include "web/points.h"
#include "web/spec.h"

enum {
    MOST_ANSWERS = 2 * LIMIT_ANSWERS, /* imported ones, and then a whole budget */
    MOST_WORKERS = 4 * LIMIT_ANSWERS  /* some gave only answers that did not count */
};

static const double LATEST_TIME = 1e11; /* seconds, some three thousand years on */

void archive_clear(struct archive *archive)
{
    json_decref(archive->assets);
    json_decref(archive->spec);
    g_clear_pointer(&archive->has_worker, g_array_unref);
}

/* NULL if it is absent. */
static json_t *read_optional(struct fields record, const char *key, double least, double most)
{
    return field_any(record, key) ? json_integer(field_integer(record, key, REQUIRED_NUMBER, least, most))
                                  : NULL;
}

static json_t *read_design(const struct archive *archive, struct fields record, const char *key)
{
    double unit[BO_MAX_PARAMETERS];
    json_t *given = field_any(record, key), *design = json_object();
    design_read(record, key, given, &archive->parameters, unit);
    /* As it was given, to the last digit, but in the parameters' order. */
    for (size_t i = 0; i < archive->parameters.count && !*record.error; i++) {
        const struct parameter *p = &archive->parameters.at[i];
        const json_t *value =
            json_is_object(given) ? json_object_get(given, p->name) : json_array_get(given, i);
        json_object_set_new(design, p->name, parameter_value(p, parameter_number(p, value)));
    }
    return design;
}

/* Read from 2 to `most` designs in the unit cube, and return the count of their numbers. */
static size_t read_points(const struct archive *archive, struct fields record, const char *key, size_t most,
                          double *points)
{
    const json_t *given = field_array(record, key, most);
    size_t n = archive->parameters.count, count = MIN(json_array_size(given), most);
    if (count < 2)
        field_refuse(record, key, "must hold at least two designs");
    for (size_t i = 0; i < count; i++)
        points_read_one(record, key, json_array_get(given, i), n, points + i * n);
    return count * n;
}

/* Give the spec's assets, which `uses` lists with their fields, the ids that they have here. */
static void renumber_assets(const struct archive *archive, struct fields record, json_t *uses)
{
    size_t index = 0; /* within a field that holds several */
    const char *previous = NULL;
    for (size_t i = 0; i < json_array_size(uses) && !*record.error; i++) {
        json_t *use = json_array_get(uses, i), *id = json_object_get(archive->assets, member_text(use, "id"));
        const char *field = member_text(use, "field");
        index = g_strcmp0(field, previous) == 0 ? index + 1 : 0;
        previous = field;
        g_auto(GStrv) path = g_strsplit(field, ".", 2);
        json_t *holder = json_object_get(archive->spec, path[0]);
        if (!id)
            field_refuse(record, field, "the archive has no asset %s", member_text(use, "id"));
        else if (json_is_array(json_object_get(holder, path[1])))
            json_array_set(json_object_get(holder, path[1]), index, id);
        else
            json_object_set(holder, path[1], id);
        json_object_set(use, "id", id);
    }
}

/* Nothing in a file may reach what is on this service already, or anyone's money. */
static void read_spec(struct archive *archive, struct fields record, json_t *uses)
{
    struct fields request = {.object = fields_in(record, "spec").object, .error = record.error};
    FIELD_CHOICE(fields_in(request, "crowd"), "platform", "link", "me", "rehearsal");
    json_object_del(request.object, "start_from");
    json_decref(archive->spec);
    archive->spec = spec_read(request, uses);
    renumber_assets(archive, record, uses);
}

static void read_study(struct archive *archive, struct fields record, Batch *batch)
{
    if (++archive->studies > ARCHIVE_MOST_STUDIES)
        field_refuse(record, "record", "an archive holds at most %d studies", ARCHIVE_MOST_STUDIES);
    json_auto_t *uses = json_array();
    read_spec(archive, record, uses);
    if (*record.error)
        return;
    parameters_read(json_object_get(archive->spec, "parameters"), &archive->parameters);
    json_int_t workers = field_integer(record, "workers", REQUIRED_NUMBER, 0, MOST_WORKERS);
    g_clear_pointer(&archive->has_worker, g_array_unref);
    archive->has_worker = g_array_set_size(g_array_new(false, true, sizeof(bool)), workers + 1);
    archive->counted = 0;

    const char *state = FIELD_CHOICE(record, "state", "draft", "paused", "finished");
    json_int_t budget = member_integer(json_object_get(archive->spec, "budget"), "answers");
    json_int_t most_spent = g_str_equal(state, "draft") ? 0 : budget - g_str_equal(state, "paused");
    double duel[2 * BO_MAX_PARAMETERS];
    bool is_vote = archive->studies > 1 || field_any(record, "duel");
    size_t numbers = is_vote ? read_points(archive, record, "duel", 2, duel) : 0;
    batch_add(batch,
              json_pack("{sO sO ss sb sI sI sI sI sI so* so*}", "spec", archive->spec, "assets", uses,
                        "state", state, "near_best", field_flag(record, "near_best", false), "workers",
                        workers, "spent", (json_int_t)field_integer(record, "spent", 0, 0, most_spent),
                        "round", (json_int_t)field_integer(record, "round", 1, 1, LIMIT_ANSWERS),
                        "tasks_made", (json_int_t)field_integer(record, "tasks_made", 0, 0, UINT32_MAX),
                        "started_from", (json_int_t)field_integer(record, "started_from", 0, 0, BO_MAX_PAST),
                        "stopped_budget", read_optional(record, "stopped_budget", 1, LIMIT_ANSWERS),
                        "voted_design", is_vote ? read_design(archive, record, "voted_design") : NULL),
              duel, numbers);
}

static json_t *read_replies(struct fields audience)
{
    json_t *replies = json_object(), *choice;
    const char *question;
    json_object_foreach (audience.object, question, choice)
        json_object_set_new(replies, question,
                            json_string(field_text(audience, question, REQUIRED_TEXT, LIMIT_NAME)));
    return replies;
}

static void read_worker(struct archive *archive, struct fields record, Batch *batch)
{
    json_int_t number = field_integer(record, "number", REQUIRED_NUMBER, 1, archive->has_worker->len - 1);
    if (*record.error)
        return;
    if (g_array_index(archive->has_worker, bool, number))
        field_refuse(record, "number", "an earlier worker has it too");
    g_array_index(archive->has_worker, bool, number) = true;
    json_array_append_new(batch->items, json_pack("{sI ss ss* sb sb so}", "number", number, "worker",
                                                  field_text(record, "worker", REQUIRED_TEXT, LIMIT_NAME),
                                                  "name", field_text(record, "name", NULL, LIMIT_NAME),
                                                  "excluded", field_flag(record, "excluded", false),
                                                  "vouched", field_flag(record, "vouched", false), "audience",
                                                  read_replies(fields_in(record, "audience"))));
}

/* Add what the crowd's answers and the owner's have in common, and return the item for more. */
static json_t *add_answer(const struct archive *archive, struct fields record, Batch *batch)
{
    const char *type = FIELD_CHOICE(record, "type", "slider", "pair");
    bool is_slider = g_str_equal(type, "slider");
    double points[BO_MAX_POINTS * BO_MAX_PARAMETERS];
    size_t numbers = read_points(archive, record, "points", is_slider ? BO_MAX_POINTS : 2, points);
    json_t *item = is_slider ? json_pack("{ss sf sf}", "type", type, "value",
                                         field_number(record, "value", REQUIRED_NUMBER, 0, 1), "start",
                                         field_number(record, "start", REQUIRED_NUMBER, 0, 1))
                             : json_pack("{ss sI}", "type", type, "value",
                                         (json_int_t)field_integer(record, "value", REQUIRED_NUMBER, 1, 5));
    batch_add(batch, item, points, numbers);
    return item;
}

static void read_own_answer(struct archive *archive, struct fields record, Batch *batch)
{
    add_answer(archive, record, batch);
}

static json_t *read_trace(struct fields record)
{
    const json_t *given = field_array(record, "trace", LIMIT_TRACE_POINTS);
    json_t *flat = json_array_size(given) ? json_array() : NULL;
    for (size_t i = 0; i < json_array_size(given) && !*record.error; i++) {
        double time, position;
        if (json_unpack(json_array_get(given, i), "[FF!]", &time, &position) != 0)
            field_refuse(record, "trace", "each point must be two numbers");
        else
            json_array_extend(flat, json_array_get(given, i));
    }
    return flat;
}

static void read_answer(struct archive *archive, struct fields record, Batch *batch)
{
    json_int_t worker = field_integer(record, "worker", REQUIRED_NUMBER, 1, MOST_WORKERS);
    bool counted = field_flag(record, "counted", true);
    if (worker >= archive->has_worker->len || !g_array_index(archive->has_worker, bool, worker))
        field_refuse(record, "worker", "no earlier line has a worker with this number");
    if (counted && ++archive->counted > MOST_ANSWERS)
        field_refuse(record, "record", "a study holds at most %d answers", MOST_ANSWERS);
    json_t *item = add_answer(archive, record, batch);
    json_object_update_new(
        item,
        json_pack("{sI so* sb sb so* so* so*}", "worker", worker, "round",
                  read_optional(record, "round", 1, LIMIT_ANSWERS), "counted", counted, "imported",
                  field_flag(record, "imported", false), "elapsed_ms",
                  read_optional(record, "elapsed_ms", 0, INT32_MAX), "trace", read_trace(record), "at",
                  field_any(record, "at") ? json_real(field_number(record, "at", 0, 0, LATEST_TIME)) : NULL));
}

static void read_snapshot(struct archive *archive, struct fields record, Batch *batch)
{
    json_array_append_new(batch->items, json_pack("{sI so}", "answers",
                                                  (json_int_t)field_integer(record, "answers",
                                                                            REQUIRED_NUMBER, 1, MOST_ANSWERS),
                                                  "design", read_design(archive, record, "design")));
}

static void read_favourite(struct archive *archive, struct fields record, Batch *batch)
{
    json_array_append_new(batch->items,
                          json_pack("{ss so}", "name", field_text(record, "name", REQUIRED_TEXT, LIMIT_NAME),
                                    "design", read_design(archive, record, "design")));
}

static const struct {
    const char *name;
    void (*read)(struct archive *archive, struct fields record, Batch *batch);
} kinds[] = {
    {"study", read_study},       {"worker", read_worker},       {"answer", read_answer},
    {"snapshot", read_snapshot}, {"favourite", read_favourite}, {"own_answer", read_own_answer},
};

void archive_read_record(struct archive *archive, struct fields record, Batch *batch)
{
    size_t i = 0;
    while (i < G_N_ELEMENTS(kinds) && !member_is(record.object, "record", kinds[i].name))
        i++;
    if (i == G_N_ELEMENTS(kinds))
        field_refuse(record, "record", "is not a kind that this crowdtune knows");
    else if (archive->studies == 0 && kinds[i].read != read_study)
        field_refuse(record, "record", "comes before any study");
    else
        kinds[i].read(archive, record, batch);
}
