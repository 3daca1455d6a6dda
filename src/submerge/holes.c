/* Fills a depth map's holes from the known pixels at their ends, along rows and along columns. */
#include "submerge/shape.h"

/* A hole at the picture's edge that spans this share of its width and of its height is open water. */
static const float OPEN_SHARE = 0.2f;
/* Ends that differ by more than this share lie on different things. */
static const float STEP = 0.1f;
/* In place of a mismatch, where a run ends at the picture's edge; the second is for a long run. */
static const float AT_EDGE = 2, AT_EDGE_AND_LONG = 3;

/* For each axis, what a hole's run makes of it, and how ill the run's two ends agree. */
typedef struct filling {
    const usea_floats *map, *guess, *mismatch;
    int axis;
    bool opening; /* Only open water is being found. */
} filling;

/* Fills `count` guesses, `step` apart, between two ends; an end is NaN past the picture's edge. */
static void guess_run(float *guess, float *mismatch, ptrdiff_t step, int count, int length,
                      const float ends[2]) {
    const bool edge = isnan(ends[0]) || isnan(ends[1]);
    const float apart = edge ? ((float)count > OPEN_SHARE * (float)length ? AT_EDGE_AND_LONG : AT_EDGE)
                             : fabsf(ends[0] - ends[1]) / fmaxf(fmaxf(ends[0], ends[1]), 1e-20f);
    /* What a stereo pair or a projector cannot see is the farther thing, beside the nearer. */
    const float farther = fminf(ends[0], ends[1]), rise = (ends[1] - ends[0]) / (float)(count + 1);
    for (int i = 0; i < count; i++) {
        guess[i * step] = apart < STEP ? ends[0] + rise * (float)(i + 1) : farther;
        mismatch[i * step] = apart;
    }
}

static void guess_line(void *arg, int line, int worker) {
    (void)worker;
    const filling *f = arg;
    const ptrdiff_t step = f->axis ? f->map->stride : 1, start = line * (f->axis ? 1 : f->map->stride);
    const int length = f->axis ? f->map->height : f->map->width;
    const float *known = f->map->values + start;
    for (int first = 0, end = 0; first < length; first = end + 1) {
        for (end = first; end < length && isnan(known[end * step]);) end++;
        if (end == first) continue;
        const float ends[2] = {first ? known[(first - 1) * step] : NAN,
                               end < length ? known[end * step] : NAN};
        guess_run(f->guess[f->axis].values + start + first * step,
                  f->mismatch[f->axis].values + start + first * step, step, end - first, length, ends);
    }
}

static float choose(const float guess[2], const float mismatch[2]) {
    const int better = mismatch[1] < mismatch[0];
    if (mismatch[!better] < STEP && fabsf(guess[0] - guess[1]) < STEP * guess[0])
        return 0.5f * (guess[0] + guess[1]);
    return mismatch[better] < STEP && mismatch[!better] >= STEP ? guess[better] : fminf(guess[0], guess[1]);
}

static void fill_row(void *arg, int y, int worker) {
    (void)worker;
    const filling *f = arg;
    for (ptrdiff_t at = y * f->map->stride, end = at + f->map->width; at < end; at++) {
        if (!isnan(f->map->values[at])) continue;
        const float guess[2] = {f->guess[0].values[at], f->guess[1].values[at]},
                    mismatch[2] = {f->mismatch[0].values[at], f->mismatch[1].values[at]};
        if (!f->opening)
            f->map->values[at] = choose(guess, mismatch);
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

void usea_fill_holes(usea_context *context, const usea_floats *map, const usea_floats spare[4]) {
    /* The last round is for holes whose row and column were both empty. */
    for (int round = 0; round < 3 && has_holes(map); round++) {
        filling f = {map, spare, spare + 2, .opening = round == 0};
        for (f.axis = 0; f.axis < 2; f.axis++)
            usea_parallel(context, guess_line, &f, f.axis ? map->width : map->height);
        usea_parallel(context, fill_row, &f, map->height);
    }
}
