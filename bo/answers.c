#include "answers.h"

#include <stdlib.h>
#include <string.h>

#include "numeric.h"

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
    free(answers);
}

static bool in_range(const struct bo_task *task, double value)
{
    if (task->type == BO_PAIR)
        return task->count == 2 && value >= 1 && value <= BO_RATINGS && value == floor(value);
    return task->type == BO_SLIDER && task->count >= 2 && task->count <= BO_MAX_POINTS &&
           bo_in_cube(&value, 1) && bo_in_cube(&task->start, 1);
}

enum bo_status bo_answers_add(struct bo_answers *answers, const struct bo_task *task, size_t worker,
                              double value)
{
    size_t values = task->count * answers->parameters;
    if (!in_range(task, value) || worker >= BO_MAX_WORKERS || !bo_in_cube(task->points, values))
        return BO_EINVAL;
    if (answers->count == answers->capacity) {
        size_t capacity = 2 * answers->capacity + 128;
        struct bo_answer *items = reallocarray(answers->items, capacity, sizeof *items);
        if (!items)
            return BO_ENOMEM;
        answers->items = items;
        answers->capacity = capacity;
    }
    struct bo_answer answer = {.task = *task, .worker = worker, .value = value};
    answer.task.points = malloc(values * sizeof(double));
    if (!answer.task.points)
        return BO_ENOMEM;
    memcpy(answer.task.points, task->points, values * sizeof(double));
    answers->items[answers->count++] = answer;
    if (worker >= answers->workers)
        answers->workers = worker + 1;
    return BO_OK;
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
