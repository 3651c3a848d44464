/* Finds the design that a simulated person likes best, with no server. It leaves freeing to the exit.
 * cc ask-and-tell.c $(pkg-config --cflags --libs crowdtune-bo) && ./a.out */
#include <crowdtune/bo.h>
#include <math.h>
#include <stdio.h>

/* Stands in for a person, who leaves the slider where the design is nearest to (0.8, 0.3). */
static double ask(const struct bo_task *slider)
{
    double chosen = 0, nearest = INFINITY, x[2];
    for (int tick = 0; tick <= 100; tick++) {
        bo_slider_design(slider, 2, tick / 100.0, x);
        double distance = hypot(x[0] - 0.8, x[1] - 0.3);
        if (distance < nearest)
            nearest = distance, chosen = tick / 100.0;
    }
    return chosen;
}

int main(void)
{
    gsl_set_error_handler_off();
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    struct bo_answers *answers = bo_answers_alloc(2);
    struct bo_task slider = {.points = (double[BO_MAX_POINTS * 2]){0}};
    struct bo_model *model;
    if (!rng || !answers || bo_model_alloc(&(struct bo_settings){.parameters = 2}, &model))
        return 1;
    for (int i = 0; i < 60; i++)
        if (bo_next_slider(model, rng, &slider) || bo_answers_add(answers, &slider, 0, ask(&slider)) ||
            bo_model_fit(model, answers))
            return 1;
    printf("best: %.2f %.2f\n", bo_model_best(model)[0], bo_model_best(model)[1]);
}
