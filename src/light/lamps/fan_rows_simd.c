/* The water's part of a fan's row. Each lane is a place within one step. */
#include "light/lamps/fan.h"

#include "light/sunlight.h"
#include "scene/packets.h"

/* Sums over a step, for one band. */
typedef struct step_sums {
    float once;                   /* The beam, scattered once. */
    float blurred;                /* The beam, turned wide and then only narrowly. */
    float again[USEA_TURN_KINDS]; /* What multiplies usea_spread's source. */
} step_sums;

/* Light that turns wide is taken on to the camera as if its narrow turns after that were none. */
static void sum_step(const usea_spread *spread, fan_ray ray, int step, wfloat scale,
                     step_sums sums[MOST_BANDS]) {
    const usea_walks *walks = &spread->walks;
    EACH_PART(at) {
        const wvec3 place =
            fan_place_at(ray, (float)step + (to_float(lane_index() + at) + 0.5f) / USEA_PACKET);
        const wfloat radius = place.y, range = wmax(place.x + ray.closest, 0.0f), weight = scale / radius;
        const wfloat node = phase_node(make3(-place.x / radius, ray.miss / radius, wide(0.0f)),
                                       make3(wide(1.0f), wide(0.0f), wide(0.0f)));
        const wfloat phase = lookup(walks->phase, node), wide_phase = lookup(walks->wide_phase, node),
                     molecular_phase = lookup(walks->molecular_phase, node);
        for (int k = 0; k < spread->water.count; k++) {
            const water_band *band = &spread->water.band[k];
            const wfloat clear = wexp(-band->extinction * range),
                         unveiled = wexp((band->forward - band->extinction) * range);
            const wfloat beam = weight * wexp(-band->extinction * radius),
                         unabsorbed = weight * wexp(-spread->absorption[k] * radius),
                         molecular = band->molecules * molecular_phase;
            sums[k].once += lane_sum(beam * clear * (band->particles * phase + molecular));
            sums[k].blurred +=
                lane_sum(beam * (unveiled - clear) * (band->particles * wide_phase + molecular));
            sums[k].again[USEA_NARROW] += lane_sum(unabsorbed * clear);
            sums[k].again[USEA_WIDE] += lane_sum(unabsorbed * unveiled);
        }
    }
}

/* `radius` and `slant` are nodes. */
static void add_source(const usea_spread *spread, int k, float radius, float slant, const step_sums *sums,
                       float terms[RING_TERMS]) {
    const corner_weights weight = weigh_corners(wide(1.0f), wfract(wide(slant)), wfract(wide(radius)));
    for (int corner = 0; corner < 4; corner++) {
        for (int kind = 0; kind < USEA_TURN_KINDS; kind++) {
            const float *source = spread->source[(int)radius + corner / 2][(int)slant + corner % 2][k][kind];
            for (int i = 0; i < RING_TERMS; i += LANES)
                wstore(terms + i,
                       wload(terms + i) + wload(source + i) * weight.at[corner] * sums->again[kind]);
        }
    }
}

void USEA_VARIANT(usea_fan_weigh_row)(const usea_fan *fan, const usea_lit_lamp *lamp,
                                      const usea_spread *spread, int row) {
    const wfloat angle = fan_angle_at(&fan->space, wide((float)(fan->first_row + row)));
    const fan_ray ray = fan_ray_at(&fan->space, angle);
    /* A metre of the ray is a radius times the change in the natural logarithm that spaces the nodes. */
    const wfloat scale = angle * ray.octaves * (0.69314718f / (USEA_PACKET * (FAN_NODES - 1)));
    for (int i = 0; i < FAN_NODES - 1; i++) {
        /* The step's start, middle and end. */
        const wvec3 place = fan_place_at(ray, (float)i + 0.5f * wmin(to_float(lane_index()), 2.0f));
        const wfloat slant = watan2(ray.miss, -place.x), sweep = wmax(slant - angle, 0.0f);
        usea_fan_step step = {.sweep = {sweep[0], sweep[2]}, .radius = {place.y[0], place.y[2]}};
        step_sums sums[MOST_BANDS] = {0};
        sum_step(spread, ray, i, scale, sums);
        for (int k = 0; k < spread->water.count; k++) {
            const vec3 to_rgb = spread->water.band[k].to_rgb;
            const float rgb[3] = {to_rgb.x, to_rgb.y, to_rgb.z};
            float terms[RING_TERMS] = {sums[k].blurred};
            add_source(spread, k, radius_node(&spread->radii, place.y)[1], slant_node(slant)[1], &sums[k],
                       terms);
            for (int c = 0; c < 3; c++) {
                step.shafts[c] += rgb[c] * lamp->intensity[k] * sums[k].once;
                for (int j = 0; j < RING_TERMS; j++)
                    step.glow[c][j] += rgb[c] * lamp->intensity[k] * terms[j];
            }
        }
        fan->steps[row * (FAN_NODES - 1) + i] = step;
    }
}
