#include "scene/keyframes.h"

#include "base/numbers.h"

static double secant(const usea_keyframe *from) {
    return (from[1].value - from[0].value) / (from[1].time - from[0].time);
}

/* A weighted harmonic mean of the secants on both sides keeps the cubic monotonic (Fritsch and Butland 1984,
 * doi:10.1137/0905021). */
static double slope_at(const usea_track *track, int index) {
    const usea_keyframe *key = &track->keys[index];
    if (index == 0) return secant(key);
    if (index == track->count - 1) return secant(key - 1);
    const double before = secant(key - 1), after = secant(key);
    if (before * after <= 0) return 0;
    const double weight = (1 + (key[1].time - key->time) / (key[1].time - key[-1].time)) / 3;
    return 1 / (weight / before + (1 - weight) / after);
}

double usea_track_at(const usea_track *track, double time) {
    int low = 0, high = track->count - 1;
    if (time <= track->keys[low].time) return track->keys[low].value;
    if (time >= track->keys[high].time) return track->keys[high].value;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (track->keys[middle].time <= time)
            low = middle;
        else
            high = middle;
    }
    const usea_keyframe from = track->keys[low], to = track->keys[high];
    const double span = to.time - from.time, t = (time - from.time) / span, rise = to.value - from.value;
    const double bend =
        usea_mix(slope_at(track, low) * span - rise, rise - slope_at(track, high) * span, t) * t * (1 - t);
    return usea_clamp(from.value + rise * t + bend, fmin(from.value, to.value), fmax(from.value, to.value));
}
