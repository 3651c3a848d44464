/* The signals that ask `crowdtune serve` to stop. They wait until it looks for them. */
#ifndef CLI_SERVE_SIGNALS_H
#define CLI_SERVE_SIGNALS_H

#include <stdbool.h>

/* Until this is called, signals have their usual effect. */
void signals_hold(void);

/* Sleep for this long, or until a child ends. Returns false once a signal has asked to stop. */
bool signals_carry_on(int ms);

#endif
