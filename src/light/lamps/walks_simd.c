/* Each lane is a walk, which starts along +Z. */
#include "light/lamps/walks.h"

#include "base/numbers.h"
#include "light/sunlight.h"
#include "scene/packets.h"

enum { WALKS = 1 << 16, FEWEST_WALKS = 2048, QUANTILES = 512 };

typedef struct walk {
    wvec3 point, heading;
    wfloat length;
    wbool turned_wide;
} walk;

/* Long walks are smooth in every way, so fewer of them will do. */
static int walks_of_order(int order) {
    return usea_round_up(usea_imax(2 * WALKS / (order + 1), FEWEST_WALKS), USEA_PACKET);
}

KERNEL void step_on(walk *w, wfloat chance) {
    const wfloat step = 1e-6f - 0.69314718f * wlog2(1.0f - chance);
    w->point = along3(w->point, w->heading, step);
    w->length += step;
}

KERNEL wvec3 turned_by(wvec3 heading, wfloat angle, wfloat around) {
    const wfloat upright = pick(wabs(heading.z) < 0.9f, 1.0f, 0.0f);
    const wvec3 first = unit3(cross3(make3(1.0f - upright, wide(0.0f), upright), heading));
    const wvec3 aside = along3(scale3(first, wcos_turns(around)), cross3(heading, first), wsin_turns(around));
    return unit3(along3(scale3(heading, wcos(angle)), aside, wsin(angle)));
}

/* The cosine of the angle about `axis` from `a` to `b`. */
KERNEL wfloat cosine_about(wvec3 axis, wvec3 a, wvec3 b) {
    return dot3(unit3(cross3(axis, a)), unit3(cross3(axis, b)));
}

KERNEL void tally(const walk *w, int order, usea_walks *walks) {
    const wvec3 start = make3(wide(0.0f), wide(0.0f), wide(1.0f)), radial = unit3(w->point);
    const wfloat stretch = wmax(w->length / dot3(w->point, radial), 1.0f);
    const wint bin = to_int(wsqrt(wmax(0.69314718f * wlog2(stretch), 0.0f)) * USEA_STRETCH_BINS);
    const wfloat ring = ring_node(angle_between(radial, start)),
                 slant = slant_node(angle_between(radial, w->heading)),
                 side = cosine_about(radial, start, w->heading);
    const float each = 1.0f / (float)walks_of_order(order);
    EACH_LANE(i) {
        if (bin[i] >= USEA_WALK_STRETCHES) continue;
        const int inner = (int)ring[i], first = (int)slant[i];
        const float outward = ring[i] - (float)inner, onward = slant[i] - (float)first;
        for (int j = 0; j < 2; j++) {
            float *terms = walks->ends[order - 1][bin[i]].share[w->turned_wide[i] & 1][first + j] + inner;
            const float share = each * (j ? onward : 1 - onward);
            terms[0] += share * (1 - outward);
            terms[1] += share * outward;
            terms[RINGS] += share * (1 - outward) * side[i];
            terms[RINGS + 1] += share * outward * side[i];
        }
    }
}

static void take_walks(const usea_phase *phase, usea_walks *walks) {
    /* Spaced to follow the rare wide turns. */
    float angles[QUANTILES + 2] = {0};
    for (int i = 1; i <= QUANTILES; i++)
        angles[i] = (float)usea_phase_angle(phase, 1 - pow(1 - (double)i / QUANTILES, 2));
    for (int first = 0; first < WALKS; first += LANES) {
        const wint index = lane_index() + first;
        walk w = {.heading = make3(wide(0.0f), wide(0.0f), wide(1.0f))};
        step_on(&w, whash(index, wide_int(0)));
        for (int order = 1; order <= USEA_WALK_ORDERS && first < walks_of_order(order); order++) {
            /* The first turns matter most, and are spread evenly by the golden ratio. */
            const wfloat chance = order == 1
                                      ? to_float(to_signed(to_uint(index) * 0x9e3779b9U >> 8)) * 0x1p-24f
                                      : whash(index, wide_int(3 * order));
            const wfloat angle = lookup(angles, (1.0f - wsqrt(1.0f - chance)) * (float)QUANTILES);
            w.heading = turned_by(w.heading, angle, whash(index, wide_int(3 * order + 1)));
            w.turned_wide |= angle > (float)USEA_FORWARD_ANGLE;
            step_on(&w, whash(index, wide_int(3 * order + 2)));
            tally(&w, order, walks);
        }
    }
}

KERNEL void add_at_slant(float bins[SLANTS][2], wfloat node, wfloat share, wfloat side) {
    EACH_LANE(i) {
        const int first = (int)node[i];
        const float onward = node[i] - (float)first;
        bins[first][0] += share[i] * (1 - onward);
        bins[first][1] += share[i] * (1 - onward) * side[i];
        bins[first + 1][0] += share[i] * onward;
        bins[first + 1][1] += share[i] * onward * side[i];
    }
}

/* Adds the turns between two angles, which are `share` of all. */
static void add_turns(double angle, double share, int step, float turned[SLANTS][SLANTS][2]) {
    const wvec3 radial = make3(wide(0.0f), wide(0.0f), wide(1.0f));
    for (int from = 0; from < SLANTS; from++) {
        EACH_PART(at) {
            const wfloat lane = to_float(lane_index() + at);
            const wfloat jitter = wfract(0.618034f * lane + 0.41421f * (float)step) - 0.5f;
            const wfloat slant = slant_at(wclamp((float)from + jitter, 0.1f, SLANTS - 1.1f));
            const wvec3 before = make3(wsin(slant), wide(0.0f), wcos(slant));
            const wvec3 after = turned_by(before, wide((float)angle),
                                          (lane + wfract(wide(0.618034f * (float)step))) / USEA_PACKET);
            add_at_slant(turned[from], slant_node(angle_between(radial, after)),
                         wide((float)share / USEA_PACKET), cosine_about(radial, before, after));
        }
    }
}

static void tabulate_turns(const usea_phase *phase, usea_walks *walks) {
    enum { STEPS = 192 };
    float steradians[SLANTS][2] = {0};
    for (int i = 0; i < (SLANTS - 1) * USEA_PACKET; i += LANES) {
        const wfloat node = (to_float(lane_index() + i) + 0.5f) / USEA_PACKET;
        const wfloat width = slant_at(node + 0.5f / USEA_PACKET) - slant_at(node - 0.5f / USEA_PACKET);
        add_at_slant(steradians, node, 2 * PI_F * wsin(slant_at(node)) * width, wide(0.0f));
    }
    for (int kind = 0; kind < USEA_TURN_KINDS; kind++) {
        double inner = kind == USEA_WIDE ? USEA_FORWARD_ANGLE : 0;
        for (int i = 1; i <= STEPS; i++) {
            const double part = (double)i / STEPS, outer = kind == USEA_WIDE
                                                               ? usea_mix(USEA_FORWARD_ANGLE, USEA_PI, part)
                                                               : USEA_FORWARD_ANGLE * part * part;
            add_turns((inner + outer) / 2, usea_phase_share(phase, outer) - usea_phase_share(phase, inner), i,
                      walks->turned[kind]);
            inner = outer;
        }
        for (int i = 0; i < SLANTS * SLANTS * 2; i++)
            walks->turned[kind][i / 2 / SLANTS][i / 2 % SLANTS][i % 2] /= steradians[i / 2 % SLANTS][0];
    }
}

static void tabulate_phases(const usea_phase *phase, usea_walks *walks) {
    for (int i = 0; i < PHASE_NODES; i++) {
        const double angle = 2 * asin(pow(fmax(i, 1) / (PHASE_NODES - 1), 2));
        walks->phase[i] = (float)usea_phase_at(phase, angle);
        walks->wide_phase[i] =
            walks->phase[i] * (float)usea_smoothstep(0.6, 1.45, angle / USEA_FORWARD_ANGLE);
        walks->molecular_phase[i] = (float)usea_molecular_phase_at(angle);
    }
    const double narrow = usea_phase_share(phase, USEA_FORWARD_ANGLE);
    for (int i = 0; i < USEA_PACKET; i++)
        walks->swerves[i] = (float)(usea_phase_angle(phase, narrow * (i + 0.5) / USEA_PACKET) *
                                    (i * 7 % USEA_PACKET + 0.5) / USEA_PACKET);
    const double least = usea_phase_share(phase, 0.08), most = usea_phase_share(phase, USEA_PI / 2);
    for (int i = 0; i < USEA_BENDS; i++)
        walks->bends[i] = (float)usea_phase_angle(phase, usea_mix(least, most, (i + 0.5) / USEA_BENDS));
}

static void walk_all(const usea_phase *phase, usea_walks *walks) {
    take_walks(phase, walks);
    tabulate_turns(phase, walks);
    tabulate_phases(phase, walks);
}

const usea_walker USEA_VARIANT(usea_walker_for) = {walk_all};
