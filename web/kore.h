/* Kore's headers, in the order that they need. */
#ifndef WEB_KORE_H
#define WEB_KORE_H

#include <kore/kore.h>

#include <kore/hooks.h>
#include <kore/http.h>

#endif
