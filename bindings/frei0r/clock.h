/* Seconds, from what a host passes as the time. frei0r asks for seconds, and MLT passes them. FFmpeg 5.1
 * passes milliseconds, and no valid time at all for a frame that it had to copy to remove the padding of its
 * rows. */
#ifndef FREI0R_CLOCK_H
#define FREI0R_CLOCK_H

#include <undersea/params.h>

typedef enum plugin_unit { UNIT_AUTO, UNIT_SECONDS, UNIT_MILLISECONDS, UNIT_FRAMES } plugin_unit;

typedef struct plugin_clock_desc {
    plugin_unit time_unit;
    double fps;
} plugin_clock_desc;
extern const usea_param_table plugin_clock_params;

/* Starts as zeros, with the host's `learnt` and `doubt`. */
typedef struct plugin_clock {
    bool has_last;
    plugin_unit learnt;     /* UNIT_AUTO while there is no evidence, which reads as seconds. */
    double last, last_step; /* In the host's unit. */
    int doubt;              /* Steps from which it may still learn. */
    int steady_steps;
    double anchor; /* The seconds from which frames are counted. */
    int64_t counted;
} plugin_clock;

/* Call it once a frame. */
double plugin_clock_read(plugin_clock *clock, const plugin_clock_desc *desc, double time);

#endif
