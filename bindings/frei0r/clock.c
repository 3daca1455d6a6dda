#include "clock.h"

#include "base/params.h"

static const char *const units[] = {"auto", "seconds", "milliseconds", "frames", NULL};
static const usea_param params[] = {
    USEA_CHOICE(plugin_clock_desc, time_unit, units, "of the host's time; frames counts them instead",
                .initial = {UNIT_AUTO}),
    USEA_NUMBER(plugin_clock_desc, fps, 0.001, 1000, "1/s", "the frame rate, where frames are counted",
                .initial = {25}),
};
const usea_param_table plugin_clock_params = USEA_TABLE("clock", plugin_clock_desc, params);

/* FFmpeg's missing timestamp is -2^63 ticks, so below this for any tick of a nanosecond or more. */
static const double earliest = -1e9, latest = 3e13;
/* From one frame to the next, in milliseconds: 480 to 5 frames a second. */
static const double shortest_step = 2, longest_step = 200;
enum { STEADY_RUN = 3 };

/* One step too short for milliseconds settles it. Stamps rounded to a millisecond still count as steady. */
static void learn(plugin_clock *clock, double time) {
    const double step = clock->has_last ? time - clock->last : 0;
    clock->has_last = true;
    clock->last = time;
    if (step == 0 || clock->learnt == UNIT_SECONDS || !clock->doubt) return;
    clock->doubt--;
    const bool playing = step >= shortest_step && step <= longest_step;
    const bool steady = fabs(step - clock->last_step) <= 1;
    clock->steady_steps = !playing ? 0 : steady ? clock->steady_steps + 1 : 1;
    clock->last_step = step;
    if (fabs(step) < shortest_step)
        clock->learnt = UNIT_SECONDS;
    else if (clock->steady_steps >= STEADY_RUN)
        clock->learnt = UNIT_MILLISECONDS;
}

double plugin_clock_read(plugin_clock *clock, const plugin_clock_desc *desc, double time) {
    if (desc->time_unit == UNIT_FRAMES || !(time > earliest && time < latest))
        return clock->anchor + (double)clock->counted++ / desc->fps;
    learn(clock, time);
    const plugin_unit unit = desc->time_unit == UNIT_AUTO ? clock->learnt : desc->time_unit;
    clock->anchor = unit == UNIT_MILLISECONDS ? time / 1000 : time;
    clock->counted = 1;
    return clock->anchor;
}
