/* Where hosts depart from frei0r's rules. Neither the unit of time nor the padding of rows can be told from a
 * first frame, so the host is known by the library that calls. */
#ifndef FREI0R_HOST_H
#define FREI0R_HOST_H

#include "clock.h"

typedef struct plugin_host {
    plugin_unit unit; /* A first guess; UNIT_AUTO for none. */
    int doubt;        /* For how many steps of time the guess may still change. */
    bool pads_rows;
} plugin_host;

/* `caller` is an address in the code that called the plugin. */
plugin_host plugin_host_at(const void *caller);
/* The bytes from row to row in both of the host's frames. `target` is the one to write, with packed rows. */
ptrdiff_t plugin_host_stride(const plugin_host *host, const usea_image *target);

#endif
