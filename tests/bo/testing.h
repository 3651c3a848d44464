/* cmocka, with assertions on doubles. */
#ifndef TESTS_BO_TESTING_H
#define TESTS_BO_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "bo/numeric.h"
#include "simulation.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* NaN fails it. */
#define assert_within(value, low, high) check_within(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                              \
    assert_within(value, (expected) - (tolerance), (expected) + (tolerance))

static inline void check_within(double value, double low, double high, const char *name, const char *file,
                                int line)
{
    if (!(value >= low && value <= high))
        fail_msg("%s:%d: %s is %.9g, not within [%.9g, %.9g]", file, line, name, value, low, high);
}

#endif
