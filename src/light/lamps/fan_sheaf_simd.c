/* Sums a sheaf of a fan. Each lane is a half-plane. */
#include "light/lamps/fan.h"

#include "base/numbers.h"
#include "scene/packets.h"

/* How much of each ring's light an object in the straight line from the lamp stops. */
static const float RING_SHADOW[RINGS] = {1, 1, 0.95f, 0.85f, 0.65f, 0.4f, 0.15f, 0};

typedef struct planes {
    const usea_lit_lamp *lamp;
    usea_sheaf *sheaf;
    wvec3 to_camera,
        aside[PACKET_PARTS]; /* A ray of the lamp's is at its sweep from the first to the second. */
    float first_sweep, cells_per_radian; /* Of the cone. */
    float axis_to_camera;                /* The axis's parts along those two. */
    wfloat axis_aside[PACKET_PARTS];
    bool shadows;
} planes;

KERNEL wvec3 ray_at(const planes *p, int at, wfloat sweep) {
    return along3(scale3(p->to_camera, wcos(sweep)), p->aside[at / LANES], wsin(sweep));
}

/* Casts the lanes that have a reach, at `cells` across the cone. */
static void cast(const planes *p, const usea_world *world, const wfloat cells[PACKET_PARTS],
                 usea_rays *rays) {
    EACH_PART(at) {
        store3(rays->origin, at, wide3(p->lamp->light.position));
        store3(rays->direction, at, ray_at(p, at, p->first_sweep + cells[at / LANES] / p->cells_per_radian));
    }
    usea_world_stop(world, rays, USEA_COHERENT);
}

/* Finds outlines within a cell by halving. Rounded to whole cells, they would draw streaks. */
static void find_edges(const planes *p, const usea_world *world, int cell) {
    enum { HALVINGS = 4 };
    wfloat place[PACKET_PARTS], between[PACKET_PARTS];
    wbool outline[PACKET_PARTS], rises[PACKET_PARTS];
    bool any = false;
    EACH_PART(at) {
        const wfloat first = wload(p->sheaf->reach[cell] + at),
                     second = wload(p->sheaf->reach[cell + 1] + at);
        outline[at / LANES] = wmax(first, second) > 1.3f * wmin(first, second);
        rises[at / LANES] = second > first;
        between[at / LANES] = wsqrt(first * second);
        place[at / LANES] = wide((float)cell + 0.5f);
        any |= any_lane(outline[at / LANES]);
    }
    for (int i = 0; any && i < HALVINGS; i++) {
        usea_rays rays;
        EACH_PART(at) wstore(rays.reach + at, pick(outline[at / LANES], USEA_ENDLESS, 0.0f));
        cast(p, world, place, &rays);
        EACH_PART(at) {
            const wbool passed = (wload(rays.reach + at) > between[at / LANES]) == rises[at / LANES];
            place[at / LANES] +=
                pick(outline[at / LANES], pick(passed, -0.25f, 0.25f) / (float)(1 << i), 0.0f);
        }
    }
    EACH_PART(at) wstore(p->sheaf->edge[cell] + at, place[at / LANES]);
}

static void cast_shadows(const planes *p, const usea_world *world) {
    for (int cell = 0; cell <= USEA_SWEEP_CELLS + 1; cell++) {
        usea_rays rays;
        wfloat place[PACKET_PARTS];
        EACH_PART(at) {
            place[at / LANES] = wide((float)cell);
            wstore(rays.reach + at, wide(USEA_ENDLESS));
        }
        cast(p, world, place, &rays);
        memcpy(p->sheaf->reach[cell], rays.reach, sizeof rays.reach);
        if (cell) find_edges(p, world, cell - 1);
    }
}

static void sum_rings(const planes *p, int at) {
    const wvec3 axis = wide3(p->lamp->light.axis);
    wfloat sums[RING_TERMS] = {0};
    for (int cell = 0; cell <= USEA_SWEEP_CELLS + 1; cell++) {
        const wfloat sweep = wide(((float)cell + 0.5f) * (PI_F / USEA_SWEEP_CELLS));
        const wfloat node = phase_node(ray_at(p, at, sweep), axis);
        /* Light that goes on to the camera leaves the radial against the sweep. */
        const wfloat side =
            2.0f * (p->axis_to_camera * wsin(sweep) - p->axis_aside[at / LANES] * wcos(sweep));
        for (int term = 1; term < RING_TERMS; term++) {
            wstore(p->sheaf->ring_sums[cell][term] + at, sums[term]);
            sums[term] += lookup(p->lamp->tables->rings[term], node) * (term < RINGS ? wide(1.0f) : side);
        }
    }
}

/* Means over a step. */
typedef struct step_light {
    wfloat beam; /* With its shadows. */
    wfloat shadow;
} step_light;

KERNEL step_light light_on_step(const planes *p, const usea_fan_step *step, int at) {
    const float start = (step->sweep[0] - p->first_sweep) * p->cells_per_radian,
                length = fmaxf((step->sweep[1] - step->sweep[0]) * p->cells_per_radian, 1e-2f),
                end = fminf(start + length, USEA_SWEEP_CELLS + 0.02f);
    step_light mean = {0};
    for (int cell = usea_imax((int)start, 0); (float)cell < end; cell++) {
        const float from = fmaxf(start, (float)cell), to = fminf(end, (float)cell + 1),
                    middle = (from + to) / 2, weight = (to - from) / length;
        if (weight <= 0) break;
        const wfloat sweep = wide(p->first_sweep + middle / p->cells_per_radian);
        wfloat hidden = wide(0.0f);
        if (p->shadows) {
            const float growth = (step->radius[1] - step->radius[0]) / length,
                        radius = step->radius[0] + growth * (middle - start),
                        sharpness = 1 / (fabsf(growth) * (to - from) + 0.01f * radius);
            hidden =
                wmix(wsaturate(0.5f + (radius - wload(p->sheaf->reach[cell] + at)) * sharpness),
                     wsaturate(0.5f + (radius - wload(p->sheaf->reach[cell + 1] + at)) * sharpness),
                     wsaturate(0.5f + (middle - wload(p->sheaf->edge[cell] + at)) / fmaxf(to - from, 0.25f)));
        }
        const wfloat beam = lamp_beam(&p->lamp->light, p->axis_to_camera * wcos(sweep) +
                                                           p->axis_aside[at / LANES] * wsin(sweep));
        mean.beam += weight * beam * (1.0f - hidden);
        mean.shadow += weight * hidden * wsaturate(4.0f * beam);
    }
    return mean;
}

KERNEL wfloat ring_sum_at(const planes *p, float cell, int term, int at) {
    const int whole = (int)cell;
    return wmix(wload(p->sheaf->ring_sums[whole][term] + at),
                wload(p->sheaf->ring_sums[whole + 1][term] + at), cell - (float)whole);
}

KERNEL wvec3 glow_of_term(const usea_fan_step *step, int term) {
    return wide3((vec3){step->glow[0][term], step->glow[1][term], step->glow[2][term]});
}

KERNEL wvec3 glow_on_step(const planes *p, const usea_fan_step *step, step_light light, int at) {
    const float per_radian = USEA_SWEEP_CELLS / PI_F,
                middle = 0.5f * (step->sweep[0] + step->sweep[1]) * per_radian,
                half = fmaxf(0.5f * (step->sweep[1] - step->sweep[0]) * per_radian, 0.5f);
    const float from = fmaxf(middle - half, 0), to = fminf(middle + half, USEA_SWEEP_CELLS);
    wvec3 even = zero3(), sided = zero3();
    for (int ring = 1; ring < RINGS; ring++) {
        const wfloat share = (1.0f - RING_SHADOW[ring] * light.shadow) * (1 / (to - from));
        even = along3(even, glow_of_term(step, ring),
                      share * (ring_sum_at(p, to, ring, at) - ring_sum_at(p, from, ring, at)));
        sided =
            along3(sided, glow_of_term(step, RINGS + ring),
                   share * (ring_sum_at(p, to, RINGS + ring, at) - ring_sum_at(p, from, RINGS + ring, at)));
    }
    /* Two terms overshoot where light is all to one side, so they are kept from going dark. */
    const wfloat loss = -luminance(sided) / wmax(luminance(even), 1e-30f);
    sided = scale3(sided, pick(loss > 0.0f, 1.0f / wsqrt(1.0f + wmin(loss * loss, 1e12f)), 1.0f));
    return along3(add3(even, sided), glow_of_term(step, 0), light.beam);
}

static void sum_row(const planes *p, const usea_fan_step *steps, usea_fan_node *nodes, int at) {
    wvec3 shafts = zero3(), glow = zero3();
    for (int i = 0;; i++) {
        store3(nodes[i].shafts, at, shafts);
        store3(nodes[i].glow, at, glow);
        if (i == FAN_NODES - 1) return;
        const step_light light = light_on_step(p, &steps[i], at);
        shafts = along3(shafts, wide3((vec3){steps[i].shafts[0], steps[i].shafts[1], steps[i].shafts[2]}),
                        light.beam);
        glow = add3(glow, glow_on_step(p, &steps[i], light, at));
    }
}

void USEA_VARIANT(usea_fan_sum_sheaf)(const usea_fan *fan, const usea_lit_lamp *lamp, const usea_world *world,
                                      int index, usea_sheaf *sheaf) {
    const lamp_fan *space = &fan->space;
    const double axis_to_camera =
        usea_clamp(-ddot(precise(lamp->light.axis), precise(space->to_lamp)), -1, 1);
    const double first = fmax(acos(axis_to_camera) - lamp->half_angle, 0),
                 last = fmin(acos(axis_to_camera) + lamp->half_angle, USEA_PI);
    planes p = {.lamp = lamp,
                .sheaf = sheaf,
                .to_camera = sub3(zero3(), wide3(space->to_lamp)),
                .first_sweep = (float)first,
                .cells_per_radian = (float)(USEA_SWEEP_CELLS / (last - first)),
                .axis_to_camera = (float)axis_to_camera,
                .shadows = usea_world_bounds(world)};
    EACH_PART(at) {
        const wfloat turn =
            fan_turn_at(space, to_float(lane_index() + at + fan->first_plane + index * USEA_SHEAF_CELLS));
        p.aside[at / LANES] =
            along3(scale3(wide3(space->toward_axis), wcos(turn)), wide3(space->across), wsin(turn));
        p.axis_aside[at / LANES] = dot3(p.aside[at / LANES], wide3(lamp->light.axis));
        sum_rings(&p, at);
    }
    if (p.shadows) cast_shadows(&p, world);
    for (ptrdiff_t row = 0; row < fan->rows; row++)
        EACH_PART(at)
            sum_row(&p, fan->steps + row * (FAN_NODES - 1),
                    fan->nodes + ((ptrdiff_t)index * fan->rows + row) * FAN_NODES, at);
}
