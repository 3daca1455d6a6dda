/* Joint bilateral upsampling (Kopf, Cohen, Lischinski and Uyttendaele 2007), made to choose a side of each
 * step, since a mean of the two would float between them. */
#include "submerge/shape.h"

enum { SIDE = 4, TAPS = SIDE * SIDE };

static const float STEP = 0.06f;         /* As a share of the nearness. */
static const float COLOUR_SPREAD = 0.1f; /* In the square roots of linear colours. */

typedef struct enlarging {
    const usea_shape_job *job;
    const usea_floats *map;
    float zoom[2];
} enlarging;

static float colour_distance(const usea_floats colour[3], ptrdiff_t a, ptrdiff_t b) {
    float sum = 0;
    for (int c = 0; c < 3; c++) {
        const float apart = sqrtf(colour[c].values[a]) - sqrtf(colour[c].values[b]);
        sum += apart * apart;
    }
    return sum / (COLOUR_SPREAD * COLOUR_SPREAD);
}

/* (u, v) is where pixel (x, y) lies in the map. */
static float across_step(const enlarging *e, int x, int y, float u, float v) {
    const usea_floats *colour = e->job->colour;
    float values[TAPS], weights[TAPS];
    int best = 0;
    for (int i = 0; i < TAPS; i++) {
        const int column = usea_iclamp((int)floorf(u) + i % SIDE - 1, 0, e->map->width - 1),
                  row = usea_iclamp((int)floorf(v) + i / SIDE - 1, 0, e->map->height - 1);
        const ptrdiff_t centre = (ptrdiff_t)(((float)row + 0.5f) * e->zoom[1]) * colour->stride +
                                 (ptrdiff_t)(((float)column + 0.5f) * e->zoom[0]);
        const float du = (float)column - u, dv = (float)row - v, far = 1 + du * du + dv * dv,
                    unlike = 1 + fminf(colour_distance(colour, y * colour->stride + x, centre), 1e4f);
        values[i] = usea_floats_row(e->map, row)[column];
        weights[i] = 1 / (far * far * far * unlike * unlike);
        if (weights[i] > weights[best]) best = i;
    }
    float sum = 0, total = 0;
    for (int i = 0; i < TAPS; i++) {
        const float weight = fabsf(values[i] - values[best]) <= STEP * values[best] ? weights[i] : 0;
        sum += weight * values[i];
        total += weight;
    }
    return sum / total;
}

/* Whether four values in a line bend by no more than a smooth surface does. */
static bool is_smooth(float before, float first, float second, float after) {
    const float allowed = STEP * fminf(first, second);
    return fabsf(second - first) <= allowed ||
           fminf(fabsf(before + second - 2 * first), fabsf(first + after - 2 * second)) <= 0.5f * allowed;
}

static float map_at(const usea_floats *map, int x, int y) {
    return usea_floats_row(map, usea_iclamp(y, 0, map->height - 1))[usea_iclamp(x, 0, map->width - 1)];
}

static bool cell_is_smooth(const usea_floats *map, int x, int y) {
    for (int i = 0; i < 2; i++)
        if (!is_smooth(map_at(map, x - 1, y + i), map_at(map, x, y + i), map_at(map, x + 1, y + i),
                       map_at(map, x + 2, y + i)) ||
            !is_smooth(map_at(map, x + i, y - 1), map_at(map, x + i, y), map_at(map, x + i, y + 1),
                       map_at(map, x + i, y + 2)))
            return false;
    return true;
}

static void enlarge_row(void *arg, int y, int worker) {
    (void)worker;
    const enlarging *e = arg;
    const usea_floats *map = e->map, *to = &e->job->nearness;
    float *row = usea_floats_row(to, y);
    if (map->width == to->width && map->height == to->height) {
        memcpy(row, usea_floats_row(map, y), (size_t)to->width * sizeof *row);
        return;
    }
    /* The outermost cells carry on to the picture's edge. */
    const float v = ((float)y + 0.5f) / e->zoom[1] - 0.5f;
    const int top = usea_imax(usea_imin((int)v, map->height - 2), 0);
    bool smooth = false;
    float sides[2] = {0};
    for (int x = 0, cell = -1; x < to->width; x++) {
        const float u = ((float)x + 0.5f) / e->zoom[0] - 0.5f;
        const int left = usea_imax(usea_imin((int)u, map->width - 2), 0);
        if (left != cell) {
            smooth = cell_is_smooth(map, cell = left, top);
            for (int i = 0; i < 2; i++)
                sides[i] = (float)usea_mix(map_at(map, left + i, top), map_at(map, left + i, top + 1),
                                           v - (float)top);
        }
        row[x] = smooth ? (float)usea_mix(sides[0], sides[1], u - (float)left) : across_step(e, x, y, u, v);
    }
}

void usea_enlarge(const usea_shape_job *job, const usea_floats *map) {
    enlarging e = {
        job,
        map,
        {(float)job->nearness.width / (float)map->width, (float)job->nearness.height / (float)map->height}};
    usea_parallel(job->context, enlarge_row, &e, job->nearness.height);
}
