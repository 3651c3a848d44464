#include "space.h"

#include <stddef.h>
#include <string.h>

#include <gsl/gsl_cblas.h>

#include "numeric.h"

static const double LEVELS_APART = 0.4; /* about as far as two random values of a real */

static bool valid_axis(struct bo_axis axis)
{
    if (axis.kind == BO_REAL)
        return axis.levels == 0;
    return axis.levels >= 2 &&
           (axis.kind == BO_INTEGER || (axis.kind == BO_CATEGORY && axis.levels <= BO_MAX_CHOICES));
}

bool bo_space_valid(const struct bo_space *space)
{
    size_t n = space->parameters, choices = 0;
    if (n < 1 || n > BO_MAX_PARAMETERS || space->constraints > BO_MAX_CONSTRAINTS)
        return false;
    for (size_t i = 0; i < n; i++) {
        struct bo_axis axis = space->axes[i];
        if (!valid_axis(axis) || (axis.kind == BO_CATEGORY && axis.levels > 2 && bo_limited(space, i)))
            return false;
        choices += axis.kind == BO_CATEGORY ? axis.levels : 0;
    }
    for (size_t k = 0; k < space->constraints * (n + 1); k++)
        if (!isfinite(space->limits[k]))
            return false;
    return choices <= BO_MAX_ALL_CHOICES;
}

enum bo_status bo_space_init(struct bo_space *space, const struct bo_settings *settings)
{
    size_t n = settings->parameters;
    if (n > BO_MAX_PARAMETERS || settings->constraints > BO_MAX_CONSTRAINTS ||
        (settings->constraints && !settings->limits))
        return BO_EINVAL;
    memset(space, 0, offsetof(struct bo_space, limits));
    space->parameters = n;
    space->constraints = settings->constraints;
    for (size_t i = 0; settings->axes && i < n; i++)
        if (settings->axes[i].kind != BO_REAL) {
            space->axes[i] = settings->axes[i];
            space->discrete++;
        }
    for (size_t c = 0; c < space->constraints; c++) {
        const double *given = settings->limits + c * (n + 1);
        double length = cblas_dnrm2(n, given, 1);
        for (size_t i = 0; i <= n; i++)
            space->limits[c * (n + 1) + i] = length > 0 ? given[i] / length : given[i];
    }
    return bo_space_valid(space) ? BO_OK : BO_EINVAL;
}

bool bo_same_axes(const struct bo_space *a, const struct bo_space *b)
{
    return a->parameters == b->parameters && !memcmp(a->axes, b->axes, a->parameters * sizeof *a->axes);
}

bool bo_limited(const struct bo_space *space, size_t i)
{
    for (size_t c = 0; c < space->constraints; c++)
        if (bo_limit(space, c)[i] != 0)
            return true;
    return false;
}

void bo_snap(const struct bo_space *space, double *design)
{
    for (size_t i = 0; space->discrete && i < space->parameters; i++)
        design[i] = bo_snapped(space->axes[i], design[i]);
}

const double *bo_shown(const struct bo_space *space, const double *design, double *room)
{
    if (!space->discrete)
        return design;
    bo_snap(space, memcpy(room, design, space->parameters * sizeof *design));
    return room;
}

double bo_separation(const struct bo_space *space, const double *a, const double *b)
{
    double sum = 0;
    for (size_t i = 0; i < space->parameters; i++)
        sum += bo_square(space->axes[i].kind == BO_CATEGORY ? LEVELS_APART * (a[i] != b[i]) : a[i] - b[i]);
    return sqrt(sum);
}

void bo_box_init(struct bo_box *box, const struct bo_space *space, const double *lower, const double *upper)
{
    for (size_t i = 0; i < space->parameters; i++) {
        box->lower[i] = bo_snapped(space->axes[i], lower ? lower[i] : 0);
        box->upper[i] = bo_snapped(space->axes[i], upper ? upper[i] : 1);
    }
}

bool bo_box_hold(struct bo_box *box, const struct bo_space *space, enum bo_kind kind, const double *design)
{
    bool any = false;
    for (size_t i = 0; i < space->parameters; i++)
        if (space->axes[i].kind == kind) {
            box->lower[i] = box->upper[i] = design[i];
            any = true;
        }
    return any;
}
