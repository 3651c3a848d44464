#include "web/csv_row.h"

#include <math.h>

#include "common/limits.h"
#include "common/study.h"
#include "web/csv_writer.h"

static const char *cell(const struct row *row, size_t column)
{
    int place = row->layout->place[column];
    return place == COLUMN_ABSENT || (size_t)place >= row->count ? "" : row->cells[place];
}

/* The first error sticks, as in web/fields.h. */
G_GNUC_PRINTF(3, 4) static void refuse(const struct row *row, size_t column, const char *format, ...)
{
    if (*row->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *name = layout_column_name(row->parameters, column);
    int place = row->layout->place[column];
    if (place == COLUMN_ABSENT)
        error_set(row->error, ERROR_INVALID, "line %zu: this row needs the column \"%s\".", row->line, name);
    else
        error_set(row->error, ERROR_INVALID, "line %zu, column %d (%s): %s.", row->line, place + 1, name,
                  message);
}

/* Whether the mark in a number such as 1,234 could separate thousands. It can't be the file's usual decimal
 * mark, which is a comma among semicolons and a point elsewhere. */
static bool may_group_thousands(const char *text, char separator)
{
    text += *text == '-' || *text == '+';
    size_t lead = strspn(text, G_CSET_DIGITS);
    return lead >= 1 && lead <= 3 && *text != '0' && text[lead] == (separator == ';' ? '.' : ',') &&
           strspn(text + lead + 1, G_CSET_DIGITS) == 3 && text[lead + 4] == '\0';
}

static double read_number(const struct row *row, size_t column, const struct parameter *range)
{
    static const char unicode_minus[] = "\u2212";
    const char *text = cell(row, column);
    bool negated = g_str_has_prefix(text, unicode_minus);
    char plain[64] = "-", *end;
    size_t length = g_strlcpy(plain + negated, text + negated * strlen(unicode_minus), sizeof plain - 1);
    bool ambiguous = may_group_thousands(plain, row->separator);
    double value = g_ascii_strtod(g_strdelimit(plain, ",", '.'), &end);

    if (!*text)
        refuse(row, column, "the cell is empty");
    else if (end == plain || *end || length >= sizeof plain - 1 || !isfinite(value) || strpbrk(plain, "xX"))
        refuse(row, column, "\"%.60s\" is not a number", text);
    else if (ambiguous && parameter_admits(range, 1000 * value))
        refuse(row, column,
               "\"%s\" may mean %g or %g. Save the file without thousands separators, and with %s", text,
               value, 1000 * value, row->separator == ';' ? "decimal commas" : "decimal points");
    else if (range->type == PARAMETER_INTEGER && value != floor(value))
        refuse(row, column, "%s is not a whole number", text);
    else if (!parameter_admits(range, value))
        refuse(row, column, "%s is outside the range %.15g to %.15g", text, range->min, range->max);
    return *row->error ? range->min : CLAMP(value, range->min, range->max);
}

static double read_between(const struct row *row, size_t column, double least, double most)
{
    return read_number(row, column, &(struct parameter){.min = least, .max = most});
}

/* A cell's text, less the apostrophe that kept a spreadsheet from running it. */
static const char *text_cell(const struct row *row, size_t column)
{
    const char *text = cell(row, column);
    return text + (text[0] == '\'' && text[1] && strchr(CSV_FORMULA_STARTS, text[1]));
}

static double read_switch(const char *text)
{
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strcasecmp(text, words[i]) == 0)
            return (double)(i % 2);
    return NAN;
}

/* Letter case, or how an accent is composed, matters only where it alone tells two choices apart. */
static double read_choice(const char *text, const json_t *choices)
{
    size_t alike = 0, last = 0;
    for (size_t i = 0; i < json_array_size(choices); i++)
        if (g_str_equal(text, json_string_value(json_array_get(choices, i))))
            return (double)i;
    g_autofree char *folded = layout_fold(text);
    for (size_t i = 0; i < json_array_size(choices); i++) {
        g_autofree char *choice = layout_fold(json_string_value(json_array_get(choices, i)));
        if (g_strcmp0(folded, choice) == 0) {
            alike++;
            last = i;
        }
    }
    return alike == 1 ? (double)last : NAN;
}

static double read_parameter(const struct row *row, size_t column, const struct parameter *p)
{
    if (p->type <= PARAMETER_INTEGER)
        return read_number(row, column, p);
    const char *text = text_cell(row, column);
    double number = p->choices ? read_choice(text, p->choices) : read_switch(text);
    if (isnan(number)) {
        g_autofree char *demand = parameter_demand(p);
        refuse(row, column, "must be %s, not \"%.60s\"", demand, text);
    }
    return number;
}

static size_t read_pair(const struct row *row, double *points)
{
    size_t n = row->parameters->count;
    for (size_t i = 0; i < 2 * n; i++) {
        const struct parameter *p = &row->parameters->at[i % n];
        points[i] = parameter_to_unit(p, read_parameter(row, COLUMN_DESIGNS + i, p));
    }
    return 2 * n;
}

static size_t read_slider(const struct row *row, double *points)
{
    json_auto_t *list = json_loads(cell(row, COLUMN_POINTS), JSON_DECODE_INT_AS_REAL, NULL);
    size_t n = row->parameters->count, count = json_array_size(list);
    if (count < 2 || count > BO_MAX_POINTS)
        refuse(row, COLUMN_POINTS, "must be a JSON array of 2 to %d designs", BO_MAX_POINTS);
    for (size_t i = 0; i < count * n && !*row->error; i++) {
        const json_t *design = json_array_get(list, i / n), *value = json_array_get(design, i % n);
        const struct parameter *p = &row->parameters->at[i % n];
        double number = parameter_number(p, value);
        if (json_array_size(design) != n) {
            refuse(row, COLUMN_POINTS, "design %zu must be an array of %zu numbers", i / n + 1, n);
        } else if (isnan(number)) {
            g_autofree char *demand = parameter_demand(p);
            refuse(row, COLUMN_POINTS, "in design %zu, \"%s\" must be %s", i / n + 1, p->name, demand);
        }
        points[i] = parameter_to_unit(p, number);
    }
    return count * n;
}

static const char *read_worker(const struct row *row)
{
    const char *worker = text_cell(row, COLUMN_WORKER);
    if (!*worker)
        refuse(row, COLUMN_WORKER, "the cell is empty");
    else if (!g_utf8_validate(worker, -1, NULL))
        refuse(row, COLUMN_WORKER, "the text is not UTF-8. Save the file as CSV UTF-8");
    else if (g_utf8_strlen(worker, -1) > LIMIT_NAME)
        refuse(row, COLUMN_WORKER, "is longer than %d characters", LIMIT_NAME);
    return worker;
}

bool row_read(const struct row *row, Batch *batch)
{
    double points[BO_MAX_POINTS * BO_MAX_PARAMETERS];
    enum bo_task_type type = *cell(row, COLUMN_POINTS) ? BO_SLIDER : BO_PAIR;
    const char *worker = read_worker(row);
    size_t numbers = type == BO_SLIDER ? read_slider(row, points) : read_pair(row, points);
    double value =
        type == BO_SLIDER ? read_between(row, COLUMN_ANSWER, 0, 1) : read_between(row, COLUMN_ANSWER, 1, 5);
    if (type == BO_PAIR && value != floor(value))
        refuse(row, COLUMN_ANSWER, "a pair is rated 1, 2, 3, 4 or 5, not %s", cell(row, COLUMN_ANSWER));
    json_auto_t *answer =
        json_pack("{ss ss sf sb}", "worker", worker, "type", task_type_name(type), "value", value, "counted",
                  !*cell(row, COLUMN_COUNTED) || read_between(row, COLUMN_COUNTED, 0, 1));
    if (type == BO_SLIDER)
        json_object_set_new(answer, "start", json_real(read_between(row, COLUMN_START, 0, 1)));
    if (*cell(row, COLUMN_ELAPSED))
        json_object_set_new(answer, "elapsed_ms",
                            json_integer(read_between(row, COLUMN_ELAPSED, 0, INT32_MAX)));
    if (*row->error)
        return false;
    batch_add(batch, json_incref(answer), points, numbers);
    return true;
}
