#include "answers.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "numeric.h"

static const double SAME = 1e-9; /* how far the points of a repeated task may differ */

void bo_slider_design(const struct bo_task *slider, size_t parameters, double t, double *design)
{
    double place = bo_clamp(t, 0, 1) * (slider->count - 1);
    size_t segment = place < slider->count - 2 ? (size_t)place : slider->count - 2;
    const double *from = slider->points + segment * parameters, *to = from + parameters;
    double share = place - segment;
    for (size_t i = 0; i < parameters; i++)
        design[i] = bo_clamp((1 - share) * from[i] + share * to[i], 0, 1);
}

struct bo_answers *bo_answers_alloc(size_t parameters)
{
    if (parameters < 1 || parameters > BO_MAX_PARAMETERS)
        return NULL;
    struct bo_answers *answers = calloc(1, sizeof *answers);
    if (answers)
        answers->parameters = parameters;
    return answers;
}

void bo_answers_free(struct bo_answers *answers)
{
    if (!answers)
        return;
    for (size_t i = 0; i < answers->count; i++)
        free(answers->items[i].task.points);
    free(answers->items);
    free(answers->latest);
    free(answers->excluded);
    free(answers);
}

static bool in_range(const struct bo_task *task, double value)
{
    if (task->type == BO_PAIR)
        return task->count == 2 && value >= 1 && value <= BO_RATINGS && value == floor(value);
    return task->type == BO_SLIDER && task->count >= 2 && task->count <= BO_MAX_POINTS &&
           bo_in_cube(&value, 1) && bo_in_cube(&task->start, 1);
}

/* Hashes the two ends, rounded far more coarsely than SAME so that equal tasks all but surely round alike. */
static uint64_t key_of(const struct bo_task *task, size_t n)
{
    uint64_t key = 0;
    for (size_t end = 0; end < 2; end++) {
        uint32_t rounded[BO_MAX_PARAMETERS];
        for (size_t i = 0; i < n; i++)
            rounded[i] = lrint(task->points[end * (task->count - 1) * n + i] * 999983);
        key += bo_hash(rounded, n * sizeof *rounded);
    }
    return key;
}

static bool same_task(const struct bo_task *a, const struct bo_task *b, size_t n, bool mirrored)
{
    if (a->type != b->type || a->count != b->count)
        return false;
    for (size_t p = 0; p < a->count; p++)
        for (size_t i = 0; i < n; i++)
            if (fabs(a->points[p * n + i] - b->points[(mirrored ? a->count - 1 - p : p) * n + i]) > SAME)
                return false;
    return true;
}

/* Enter an answer in the table, and return the one that it replaces there, or NULL. */
static const struct bo_answer *enter(struct bo_answers *answers, size_t index)
{
    const struct bo_answer *answer = &answers->items[index], *found = NULL;
    const uint64_t both[] = {answer->key, answer->worker};
    size_t slots = 2 * answers->capacity, slot = bo_hash(both, sizeof both) % slots;
    for (; answers->latest[slot]; slot = (slot + 1) % slots) {
        const struct bo_answer *other = &answers->items[answers->latest[slot] - 1];
        if (other->key == answer->key && other->worker == answer->worker) {
            found = other;
            break;
        }
    }
    answers->latest[slot] = index + 1;
    return found;
}

static enum bo_status grow(struct bo_answers *answers)
{
    size_t capacity = 2 * answers->capacity + 128, *latest = calloc(2 * capacity, sizeof *latest);
    struct bo_answer *items = latest ? reallocarray(answers->items, capacity, sizeof *items) : NULL;
    if (!items) {
        free(latest);
        return BO_ENOMEM;
    }
    free(answers->latest);
    answers->latest = latest;
    answers->items = items;
    answers->capacity = capacity;
    for (size_t i = 0; i < answers->count; i++)
        enter(answers, i);
    return BO_OK;
}

enum bo_status bo_answers_add(struct bo_answers *answers, const struct bo_task *task, size_t worker,
                              double value)
{
    size_t n = answers->parameters;
    if (!in_range(task, value) || worker >= BO_MAX_WORKERS || !bo_in_cube(task->points, task->count * n))
        return BO_EINVAL;
    if (answers->count == answers->capacity && grow(answers))
        return BO_ENOMEM;
    struct bo_answer *answer = &answers->items[answers->count];
    *answer = (struct bo_answer){*task, worker, value, key_of(task, n), NAN, NAN, NAN};
    answer->task.points = malloc(task->count * n * sizeof(double));
    if (!answer->task.points)
        return BO_ENOMEM;
    memcpy(answer->task.points, task->points, task->count * n * sizeof(double));
    const struct bo_answer *last = enter(answers, answers->count++);
    if (last && same_task(task, &last->task, n, false))
        answer->earlier = last->value;
    else if (last && same_task(task, &last->task, n, true))
        answer->earlier = (task->type == BO_PAIR ? BO_RATINGS + 1 : 1) - last->value;
    if (worker >= answers->workers)
        answers->workers = worker + 1;
    return BO_OK;
}

void bo_answers_describe(struct bo_answers *answers, double elapsed_ms, const double *trace, size_t count)
{
    if (!answers->count)
        return;
    struct bo_answer *answer = &answers->items[answers->count - 1];
    double low = fmin(answer->task.start, answer->value), high = fmax(answer->task.start, answer->value);
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, trace[2 * i + 1]);
        high = fmax(high, trace[2 * i + 1]);
    }
    answer->elapsed_ms = elapsed_ms >= 0 ? fmin(elapsed_ms, FLT_MAX) : NAN;
    answer->explored = count ? fmin(high - low, 1) : NAN;
}

enum bo_status bo_answers_exclude(struct bo_answers *answers, size_t worker)
{
    if (worker >= BO_MAX_WORKERS)
        return BO_EINVAL;
    if (worker >= answers->flags) {
        bool *excluded = reallocarray(answers->excluded, worker + 1, sizeof *excluded);
        if (!excluded)
            return BO_ENOMEM;
        memset(excluded + answers->flags, 0, (worker + 1 - answers->flags) * sizeof *excluded);
        answers->excluded = excluded;
        answers->flags = worker + 1;
    }
    answers->excluded[worker] = true;
    return BO_OK;
}

uint64_t bo_exclusions(const struct bo_answers *answers)
{
    return answers->flags ? bo_hash(answers->excluded, answers->flags * sizeof(bool)) : 0;
}

size_t bo_answers_count(const struct bo_answers *answers)
{
    return answers->count;
}

enum bo_status bo_answers_thin(const struct bo_answers *answers, size_t most, struct bo_answers *view)
{
    *view = *answers;
    view->count = view->capacity = answers->count < most ? answers->count : most;
    view->items = calloc(view->count + 1, sizeof *view->items);
    if (!view->items)
        return BO_ENOMEM;
    for (size_t i = 0; i < view->count; i++)
        view->items[i] = answers->items[i * answers->count / view->count];
    return BO_OK;
}
