#include "cli/client/terminal.h"

#include <stdio.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 24,
    LABEL_WIDTH = 50,
    SMALL_TRANSFER = 4 << 20
};

static bool bar_is_showing;

void terminal_clear(void)
{
    if (bar_is_showing)
        fputs("\r\033[K", stderr);
    bar_is_showing = false;
}

static void write_line(FILE *stream, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);
static void write_line(FILE *stream, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments), *plain = text_plain(text);
    terminal_clear();
    fprintf(stream, "%s\n", plain);
    fflush(stream);
}

void terminal_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(stderr, format, arguments);
    va_end(arguments);
}

void terminal_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(stdout, format, arguments);
    va_end(arguments);
}

void terminal_print_json(const json_t *json)
{
    g_autofree char *text = json_dumps(json, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    terminal_print("%s", text);
}

bool terminal_bar(double share, const char *label)
{
    if (!isatty(STDERR_FILENO))
        return false;
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 0.5 < share * BAR_WIDTH ? '#' : '-';
    fprintf(stderr, "\r[%s] %.*s\033[K", bar, LABEL_WIDTH, label);
    bar_is_showing = true;
    return true;
}

void terminal_transfer(int64_t done, int64_t total)
{
    g_autofree char *size = g_format_size(total);
    if (total > SMALL_TRANSFER)
        terminal_bar((double)done / total, size);
}

bool terminal_confirm(const char *question)
{
    char answer[16];
    if (!isatty(STDIN_FILENO))
        return false;
    terminal_clear();
    g_autofree char *plain = text_plain(question);
    fprintf(stderr, "%s [y/N] ", plain);
    return fgets(answer, sizeof answer, stdin) &&
           (g_ascii_strcasecmp(g_strstrip(answer), "y") == 0 || g_ascii_strcasecmp(answer, "yes") == 0);
}
