/* The arrays from which static/model.js evaluates the model. basis.h, peaks.h and link.h give their meaning.
 */
#include <stdlib.h>
#include <string.h>

#include "model.h"
#include "numeric.h"

enum {
    DRAWS = 12
};

/* Draws lie this close to the mode, in standard deviations, where goodness is linear in the weights as
 * bo_model_predict takes it to be. */
static const double SPREAD = 0.1;

static void emit_floats(bo_emit *emit, void *context, const char *name, const float *values, size_t count,
                        double *buffer)
{
    for (size_t i = 0; i < count; i++)
        buffer[i] = values[i];
    emit(context, name, buffer, count);
}

static void emit_axes(bo_emit *emit, void *context, const struct bo_basis *basis, double *buffer)
{
    const struct bo_space *space = &basis->shape.space;
    size_t categories = 0;
    if (!space->discrete)
        return;
    for (size_t i = 0; i < space->parameters; i++)
        buffer[i] = space->axes[i].levels;
    emit(context, "levels", buffer, space->parameters);
    for (size_t i = 0; i < space->parameters; i++)
        if (space->axes[i].kind == BO_CATEGORY)
            buffer[categories++] = i;
    emit(context, "categories", buffer, categories);
    emit(context, "tilts", &(double){basis->tilts}, 1);
    emit(context, "shift", &(double){BO_LEVEL_SHIFT}, 1);
}

static void emit_peaks(bo_emit *emit, void *context, const struct bo_peaks *peaks, double *buffer)
{
    if (!peaks->count)
        return;
    size_t n = peaks->parameters;
    double *next = buffer;
    for (size_t k = 0; k < peaks->count; k++) {
        *next++ = peaks->each[k].height;
        next = mempcpy(next, peaks->each[k].centre, n * sizeof *next);
        for (size_t i = 0; i < n; i++)
            next = mempcpy(next, peaks->each[k].root[i], n * sizeof *next);
    }
    emit(context, "peaks", buffer, next - buffer);
    emit(context, "crest", (double[]){peaks->depth, peaks->softness, BO_PEAK_LIFT, BO_PEAK_SHIFT}, 4);
}

enum bo_status bo_model_export(const struct bo_model *model, bo_emit *emit, void *context)
{
    const struct bo_posterior *posterior = model->posterior;
    const struct bo_basis *basis = &posterior->basis;
    const struct bo_shape *shape = &basis->shape;
    double *buffer = malloc(sizeof(double) * BO_MAX_PARAMETERS * BO_MAX_WAVES);
    _Static_assert(DRAWS * BO_MAX_TERMS <= BO_MAX_PARAMETERS * BO_MAX_WAVES, "the draws fit the buffer");
    gsl_rng *rng = bo_rng_alloc(shape->seed, 1);
    enum bo_status status = buffer && rng ? BO_OK : BO_ENOMEM;
    if (!status) {
        emit(context, "start", shape->start, shape->parameters);
        emit(context, "degree", &(double){shape->degree}, 1);
        for (size_t i = 0; i < shape->couples; i++)
            buffer[i] = shape->coupled[i];
        emit(context, "coupled", buffer, shape->couples);
        emit_axes(emit, context, basis, buffer);
        emit_peaks(emit, context, &basis->summits, buffer);
        emit_floats(emit, context, "phases", basis->phases, shape->waves, buffer);
        emit_floats(emit, context, "frequencies", basis->frequencies, shape->parameters * shape->waves,
                    buffer);
        emit(context, "weights", posterior->weights, basis->terms);
        for (size_t d = 0; d < DRAWS; d++)
            bo_posterior_draw(posterior, rng, SPREAD, buffer + d * basis->terms);
        emit(context, "draws", buffer, DRAWS * basis->terms);
        emit(context, "spread", &SPREAD, 1);
    }
    gsl_rng_free(rng);
    free(buffer);
    return status;
}
