/* Where a study's designs may lie, in bo/'s terms: its discrete axes, and its constraints in the unit cube.
 */
#ifndef COMMON_SPACE_H
#define COMMON_SPACE_H

#include "common/parameters.h"

struct space {
    struct bo_settings settings; /* points into the rest */
    struct bo_axis axes[BO_MAX_PARAMETERS];
    double start[BO_MAX_PARAMETERS];
    double limits[BO_MAX_CONSTRAINTS * (BO_MAX_PARAMETERS + 1)];
};

/* `constraints` and `fixed` are a study's, as web/spec.h checks them. The start is moved to the nearest
 * design that they allow; BO_EINVAL if they leave no room. */
enum bo_status space_init(struct space *space, const struct parameters *parameters, const json_t *constraints,
                          const json_t *fixed);

#endif
