/* Why this design: what is lost as each parameter in turn moves away from it. */
#include <string.h>

#include "advice.h"
#include "model.h"
#include "numeric.h"

enum {
    STEPS = 20
};

static const double ACCEPTED_SHARE = 0.4;

enum bo_status bo_explain(const struct bo_model *model, struct bo_relevance *each)
{
    size_t n = model->posterior->basis.shape.parameters;
    double top = bo_posterior_goodness(model->posterior, model->best), design[BO_MAX_PARAMETERS], total = 0;
    for (size_t i = 0; i < n; i++) {
        memcpy(design, model->best, sizeof design);
        each[i] = (struct bo_relevance){.low = design[i], .high = design[i]};
        for (size_t s = 0; s <= STEPS; s++) {
            design[i] = (double)s / STEPS;
            double loss = fmax(top - bo_posterior_goodness(model->posterior, design), 0);
            each[i].importance += loss;
            if (bo_share(-loss, 0) >= ACCEPTED_SHARE) {
                each[i].low = fmin(each[i].low, design[i]);
                each[i].high = fmax(each[i].high, design[i]);
            }
        }
        total += each[i].importance;
    }
    for (size_t i = 0; i < n; i++)
        each[i].importance = total > 0 ? each[i].importance / total : 1.0 / n;
    return BO_OK;
}
