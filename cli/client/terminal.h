/* Talking to the person at the terminal, on standard error. Standard output is for results. */
#ifndef CLI_CLIENT_TERMINAL_H
#define CLI_CLIENT_TERMINAL_H

#include "common/error.h"
#include "common/json.h"

/* One line, in place of any progress bar. */
void terminal_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Draw a progress bar, if standard error is a terminal, and return whether it is. */
bool terminal_bar(double share, const char *label);
void terminal_transfer(int64_t done, int64_t total);
void terminal_clear(void);

/* Ask a question whose safe answer is no, which is also the answer without a terminal. */
bool terminal_confirm(const char *question);

/* Print a line, or JSON on one line, to standard output. Control characters in users' text are made harmless.
 */
void terminal_print(const char *format, ...) G_GNUC_PRINTF(1, 2);
void terminal_print_json(const json_t *json);

#endif
