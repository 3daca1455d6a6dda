/* From a depth map's numbers to nearness. */
#include "base/error.h"
#include "effects/frame.h"
#include "submerge/shape.h"

#include <stdatomic.h>

/* Metres. Renderers mark the sky with 65504, 1e10 and the like. */
static const float NEAREST = 1e-3f, FARTHEST = 6e4f;

typedef struct reading {
    const usea_shape_job *job;
    const usea_image *depth;
    const usea_floats *map;
    bool inverse, relative;
    float scale;     /* The value at one metre. */
    float low, high; /* The values that a relative map spans. */
    float near, far;
    float zero; /* The nearness that 0 stands for in a relative inverse map. */
    atomic_bool holes;
} reading;

static bool is_relative(const usea_submerge_desc *desc) {
    return isnan(desc->depth_scale) &&
           (desc->depth_kind == USEA_DEPTH_INVERSE || !isnan(desc->near) || !isnan(desc->far));
}

usea_status usea_depth_check(const usea_submerge_desc *desc, const usea_image *depth, usea_error *err) {
    USEA_TRY(usea_image_check(depth, "depth", err));
    if (depth->sample == USEA_F32 || is_relative(desc) || !isnan(desc->depth_scale)) return USEA_OK;
    return usea_fail(err, USEA_ERR_VALUE,
                     "depth_scale: a map of whole numbers does not say its unit: give its value at one metre "
                     "(1000 for millimetres), or near and far if it is relative");
}

static float value_at(const usea_image *depth, int x, int y) {
    const void *pixel = usea_pixel(depth, x, y);
    if (depth->sample == USEA_F32) return *(const float *)pixel;
    return depth->sample == USEA_U16 ? (float)*(const uint16_t *)pixel : (float)*(const uint8_t *)pixel;
}

/* Distances run from 0 to white. Inverse depth has any offset. Networks clip it at 0, which is then far; but
 * a few zeros well below all else are where a stereo pair found no match. */
static void find_span(reading *r) {
    double zeros = 0;
    r->low = r->inverse ? INFINITY : 0;
    r->high = r->inverse ? -INFINITY : (float)usea_full_scale(r->depth->sample);
    for (int y = 0; y < r->depth->height; y++) {
        for (int x = 0; x < r->depth->width; x++) {
            const float value = value_at(r->depth, x, y);
            zeros += value == 0;
            if (value == 0 || !(fabsf(value) < (r->inverse ? 1e30f : FARTHEST))) continue;
            if (value < r->low && r->inverse) r->low = value;
            if (value > r->high) r->high = value;
        }
    }
    r->zero = r->low > 0.1f * r->high && zeros < 0.1 * r->depth->width * r->depth->height ? NAN : 1 / r->far;
}

static float relative_nearness(const reading *r, float value) {
    if (r->inverse ? !isfinite(value) : isnan(value) || value < 0) return NAN;
    if (r->inverse && value == 0 && r->low > 0) return r->zero;
    if (!r->inverse && value > r->high) return 0;
    const double share = r->high > r->low ? usea_clamp((value - r->low) / (r->high - r->low), 0, 1) : 1;
    return (float)(r->inverse ? usea_mix(1 / r->far, 1 / r->near, share)
                              : 1 / usea_mix(r->near, r->far, share));
}

static float metric_nearness(const reading *r, float value) {
    if (!(value > 0) || (r->depth->sample == USEA_U16 && value == UINT16_MAX)) return NAN;
    const float nearness = r->inverse ? value / r->scale : r->scale / value;
    if (nearness > 1 / NEAREST) return NAN;
    return nearness < 1 / FARTHEST ? 0 : nearness;
}

static void range_to_axis(const reading *r, int y, float *row) {
    const pinhole *lens = &r->job->lens;
    const float zoom_x = (float)r->job->nearness.width / (float)r->map->width,
                zoom_y = (float)r->job->nearness.height / (float)r->map->height;
    for (int x = 0; x < r->map->width; x += LANES) {
        const wvec3 ray =
            pinhole_ray(lens, (to_float(lane_index() + x) + 0.5f) * zoom_x, wide(((float)y + 0.5f) * zoom_y));
        wstore(row + x, wload(row + x) / dot3(ray, wide3(lens->forward)));
    }
}

static void read_row(const void *arg, int y, int worker) {
    (void)worker;
    reading *r = (reading *)arg;
    float *row = usea_floats_row(r->map, y);
    const int from_y = (int)((y + 0.5) * r->depth->height / r->map->height);
    const double step = (double)r->depth->width / r->map->width;
    bool holes = false;
    for (int x = 0; x < r->map->width; x++) {
        const float value = value_at(r->depth, (int)((x + 0.5) * step), from_y);
        row[x] = r->relative ? relative_nearness(r, value) : metric_nearness(r, value);
        holes |= isnan(row[x]);
    }
    if (holes) r->holes = true;
    if (r->job->desc->depth_kind == USEA_DEPTH_RANGE) range_to_axis(r, y, row);
}

bool usea_depth_read(const usea_shape_job *job, const usea_image *depth, const usea_floats *map) {
    double near = 0, far = 0;
    usea_shape_span(job->desc, &near, &far);
    reading r = {.job = job,
                 .depth = depth,
                 .map = map,
                 .inverse = job->desc->depth_kind == USEA_DEPTH_INVERSE,
                 .relative = is_relative(job->desc),
                 .scale = isnan(job->desc->depth_scale) ? 1 : (float)job->desc->depth_scale,
                 .near = (float)near,
                 .far = (float)far};
    if (r.relative) find_span(&r);
    usea_each_row(job->context, map->height, read_row, &r);
    return r.holes;
}
