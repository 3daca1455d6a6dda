/* Fills a depth map's holes from the known pixels at their ends, along rows and along columns. */
#include "submerge/shape.h"

#include <stdlib.h>

/* A hole at the picture's edge that spans this share of its width and of its height is open water. */
static const float OPEN_SHARE = 0.2f;
/* In place of a mismatch, where a run ends at the picture's edge; the second is for a long run. */
static const float AT_EDGE = 2, AT_EDGE_AND_LONG = 3;

enum { SLOPE_PIXELS = 4 };

/* For each axis, what a hole's run makes of it, how ill the run's two ends agree, and its length. */
typedef struct filling {
    const usea_floats *map, *guess, *mismatch, *run;
    float tolerance; /* Ends that differ by a larger share lie on different things. */
    int axis;
    bool opening; /* Only open water is being found. */
} filling;

/* A row or a column of the map, and of its guesses. */
typedef struct line {
    const float *known;
    float *guess, *mismatch, *run;
    ptrdiff_t step;
    int length;
} line;

/* NaN in a hole, and past the picture's edge. */
static float known_at(const line *l, int i) {
    return i >= 0 && i < l->length ? l->known[i * l->step] : NAN;
}

/* The rise for each pixel from `from` toward `to`, going by up to `reach` behind it; NaN if none is known. */
static float rise_at(const line *l, int from, int to, int reach) {
    const int back = from < to ? -1 : 1;
    for (int i = reach; i > 0; i--) {
        const float rise = (known_at(l, from) - known_at(l, from + back * i)) / (float)i;
        if (!isnan(rise)) return rise;
    }
    return NAN;
}

static float carried_on(const line *l, int from, int to) {
    return known_at(l, from) + rise_at(l, from, to, SLOPE_PIXELS) * (float)abs(to - from);
}

/* A surface runs on to the picture's edge as it lies, if it is flat for as far behind. */
static float rise_to_edge(const line *l, int from, int to, float tolerance) {
    const int run = abs(to - from), reach = usea_imax(run, SLOPE_PIXELS);
    const float rise = rise_at(l, from, to, reach), nearer = rise_at(l, from, to, reach / 2),
                start = known_at(l, from);
    const bool bent = fabsf(rise - nearer) * (float)run > tolerance * start;
    return !bent && fabsf(rise) * (float)run < 0.5f * start ? rise : 0;
}

static float mismatch_of(const line *l, int before, int after) {
    const float first = known_at(l, before), last = known_at(l, after);
    if (isnan(first) || isnan(last))
        return (float)(after - before - 1) > OPEN_SHARE * (float)l->length ? AT_EDGE_AND_LONG : AT_EDGE;
    const float off_slope =
        fmaxf(fabsf(carried_on(l, before, after) - last), fabsf(carried_on(l, after, before) - first));
    /* A surface may curve a little on the way. */
    const float apart = fabsf(first - last);
    return fminf(apart, off_slope - 0.2f * apart) / fmaxf(fmaxf(first, last), 1e-20f);
}

static void guess_run(const line *l, int before, int after, float tolerance) {
    const float first = known_at(l, before), last = known_at(l, after), apart = mismatch_of(l, before, after);
    const float rise = (last - first) / (float)(after - before);
    const int bank = isnan(first) ? after : before;
    const float outward = apart < AT_EDGE ? 0 : rise_to_edge(l, bank, before + after - bank, tolerance);
    for (int i = before + 1; i < after; i++) {
        /* What a stereo pair or a projector cannot see is the farther thing, beside the nearer. */
        l->guess[i * l->step] = apart < tolerance ? first + rise * (float)(i - before)
                                                  : fminf(first, last) + outward * (float)abs(i - bank);
        l->mismatch[i * l->step] = apart;
        l->run[i * l->step] = (float)(after - before);
    }
}

static void guess_line(void *arg, int index, int worker) {
    (void)worker;
    const filling *f = arg;
    const ptrdiff_t start = index * (f->axis ? 1 : f->map->stride);
    const line l = {f->map->values + start,
                    f->guess[f->axis].values + start,
                    f->mismatch[f->axis].values + start,
                    f->run[f->axis].values + start,
                    f->axis ? f->map->stride : 1,
                    f->axis ? f->map->height : f->map->width};
    for (int first = 0, end = 0; first < l.length; first = end + 1) {
        for (end = first; end < l.length && isnan(known_at(&l, end));) end++;
        if (end > first) guess_run(&l, first - 1, end, f->tolerance);
    }
}

static float choose(const float guess[2], const float mismatch[2], const float run[2], float tolerance) {
    /* Along a crack, the far ends know less than its banks. */
    const int shorter = run[1] < run[0];
    if (run[!shorter] > 4 * run[shorter] && !isnan(guess[shorter])) return guess[shorter];
    const int better = mismatch[1] < mismatch[0];
    if (mismatch[!better] < tolerance && fabsf(guess[0] - guess[1]) < tolerance * guess[0])
        return 0.5f * (guess[0] + guess[1]);
    return mismatch[better] < tolerance && mismatch[!better] >= tolerance ? guess[better]
                                                                          : fminf(guess[0], guess[1]);
}

static void fill_row(void *arg, int y, int worker) {
    (void)worker;
    const filling *f = arg;
    for (ptrdiff_t at = y * f->map->stride, end = at + f->map->width; at < end; at++) {
        if (!isnan(f->map->values[at])) continue;
        const float guess[2] = {f->guess[0].values[at], f->guess[1].values[at]},
                    mismatch[2] = {f->mismatch[0].values[at], f->mismatch[1].values[at]};
        if (!f->opening)
            f->map->values[at] = choose(
                guess, mismatch, (const float[]){f->run[0].values[at], f->run[1].values[at]}, f->tolerance);
        else if (mismatch[0] == AT_EDGE_AND_LONG && mismatch[1] == AT_EDGE_AND_LONG)
            f->map->values[at] = 0;
    }
}

static bool has_holes(const usea_floats *map) {
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (isnan(usea_floats_row(map, y)[x])) return true;
    return false;
}

void usea_fill_holes(usea_context *context, const usea_floats *map, const usea_floats spare[6],
                     double noise) {
    /* The last round is for holes whose row and column were both empty. */
    for (int round = 0; round < 3 && has_holes(map); round++) {
        filling f = {
            map, spare, spare + 2, spare + 4, (float)usea_clamp(5 * noise, 0.01, 0.1), .opening = round == 0};
        for (f.axis = 0; f.axis < 2; f.axis++)
            usea_parallel(context, guess_line, &f, f.axis ? map->width : map->height);
        usea_parallel(context, fill_row, &f, map->height);
    }
}
