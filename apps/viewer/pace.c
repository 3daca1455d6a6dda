#include "pace.h"

#include "base/numbers.h"

enum { HALF_WIDTH = 5, CALM_SLOWDOWN = 3, LEAST_PATIENCE = 4, MOST_PATIENCE = 128, TRIAL_FRAMES = 10 };

static const double first_pixels = 320 * 180, fewest_pixels = 96 * 54;
/* Shares of a frame's time: above the first it goes coarser, and below the second it tries finer. */
static const double too_slow = 0.92, roomy = 0.75;

usea_size viewer_level_size(int level, usea_size whole) {
    const double zoom = exp2(-usea_imax(level - 1, 0) / 4.0);
    return (usea_size){(int)fmax(round(whole.width * zoom), 1), (int)fmax(round(whole.height * zoom), 1)};
}

static int level_for(double pixels, usea_size whole) {
    return 1 + (int)fmax(floor(2 * log2((double)whole.width * whole.height / pixels)), 0);
}

viewer_pace viewer_pace_start(double fps, usea_size whole) {
    const int level = level_for(first_pixels, whole);
    return (viewer_pace){.interval = 1 / fps,
                         .quick = {.level = level, .patience = LEAST_PATIENCE},
                         .calm = {.level = usea_imax(level, HALF_WIDTH), .patience = LEAST_PATIENCE}};
}

static bool is_calm(const viewer_pace *pace, bool steering) {
    return !steering && pace->quick.level > HALF_WIDTH;
}

int viewer_pace_level(const viewer_pace *pace, bool steering) {
    return is_calm(pace, steering) ? pace->calm.level : pace->quick.level;
}

/* A level's first frame allocates, and any one may be held up, so no single frame counts for much. */
static void add_frame(viewer_gear *gear, double seconds) {
    if (gear->frames == 0 || (gear->frames == 1 && seconds < gear->cost))
        gear->cost = seconds;
    else
        gear->cost = usea_mix(gear->cost, fmin(seconds, 2 * gear->cost), 0.25);
    gear->frames = usea_imin(gear->frames + 1, MOST_PATIENCE);
}

/* Each try that fails makes the next one wait longer, so that the picture does not pump. */
static void shift(viewer_gear *gear, double interval, int finest, int coarsest) {
    const double load = gear->cost / interval;
    const bool on_trial = gear->rose && gear->frames < TRIAL_FRAMES;
    int level = gear->level;
    if (gear->frames >= 2 && load > too_slow)
        level += on_trial ? 1 : (int)ceil(2 * log2(load / too_slow));
    else if (level > 1 && gear->frames >= LEAST_PATIENCE && load < roomy / 2)
        level = usea_imax(level - (int)fmin(2 * log2(roomy / load), 4), 1);
    else if (gear->frames >= gear->patience && load < roomy)
        level--;
    level = usea_iclamp(level, finest, usea_imax(coarsest, finest));
    if (level == gear->level) return;
    const bool rises = level < gear->level;
    if (!rises && on_trial) gear->patience = usea_imin(4 * gear->patience, MOST_PATIENCE);
    if (rises && gear->rose) gear->patience = LEAST_PATIENCE;
    *gear = (viewer_gear){.level = level, .patience = gear->patience, .rose = rises};
}

void viewer_pace_record(viewer_pace *pace, bool steering, usea_size whole, double seconds) {
    const int coarsest = level_for(fewest_pixels, whole);
    if (!is_calm(pace, steering)) {
        add_frame(&pace->quick, seconds);
        shift(&pace->quick, pace->interval, 0, coarsest);
        return;
    }
    viewer_gear *calm = &pace->calm;
    add_frame(calm, seconds);
    if (calm->frames > 1 && calm->level < pace->quick.level && calm->cost < roomy * pace->interval)
        pace->quick = *calm;
    shift(calm, CALM_SLOWDOWN * pace->interval, HALF_WIDTH, coarsest);
}
