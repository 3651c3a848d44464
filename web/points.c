#include "web/points.h"

void points_read_one(struct fields fields, const char *key, const json_t *given, size_t n, double *point)
{
    bool fits = json_array_size(given) == n;
    for (size_t i = 0; i < n; i++) {
        point[i] = json_number_value(json_array_get(given, i));
        fits &= json_is_number(json_array_get(given, i)) && point[i] >= 0 && point[i] <= 1;
    }
    if (!fits)
        field_refuse(fields, key, "a design must be %zu numbers from 0 to 1, as the task had them", n);
}
