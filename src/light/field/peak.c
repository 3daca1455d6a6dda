#include "light/field/peak.h"

#include "base/linear.h"
#include "base/numbers.h"

#include <string.h>

/* Ring i is at RING_CORE (exp(i RING_GROWTH) - 1) radians. */
static const double RING_CORE = 0.009, RING_GROWTH = 0.122;

enum { TURNS = 75, HEADINGS = 8 };

double usea_ring_at(double angle) {
    return log1p(angle / RING_CORE) / RING_GROWTH;
}

static double ring_angle(double ring) {
    return RING_CORE * expm1(ring * RING_GROWTH);
}

static double solid_angle_between(double inner, double outer) {
    return 2 * USEA_PI * (cos(inner) - cos(outer));
}

double usea_smooth_phase_at(const usea_peak *peak, double angle) {
    const double position = angle * (USEA_SMOOTH_STEPS / USEA_PI);
    const int step = usea_imin((int)position, USEA_SMOOTH_STEPS - 1);
    return usea_mix(peak->smooth[step], peak->smooth[step + 1], position - step);
}

/* Inside the edge, the rest is the bell curve that meets the phase function there with the same slope. */
static void set_smooth(usea_peak *peak, const usea_phase *phase) {
    const double inner = 0.9 * USEA_PEAK_EDGE, outer = 1.1 * USEA_PEAK_EDGE;
    const double steepness =
        log(usea_phase_at(phase, inner) / usea_phase_at(phase, outer)) / (cos(inner) - cos(outer));
    const double at_edge = usea_phase_at(phase, USEA_PEAK_EDGE);
    for (int i = 0; i <= USEA_SMOOTH_STEPS; i++) {
        const double angle = i * (USEA_PI / USEA_SMOOTH_STEPS), whole = usea_phase_at(phase, angle);
        peak->smooth[i] = angle < USEA_PEAK_EDGE
                              ? fmin(whole, at_edge * exp(steepness * (cos(angle) - cos(USEA_PEAK_EDGE))))
                              : whole;
    }
}

/* Shares `amount` between the two rings on either side of an angle. */
static void deposit(double rings[USEA_RINGS], double angle, double amount) {
    const double position = fmin(usea_ring_at(angle), USEA_RINGS - 1);
    const int ring = usea_imin((int)position, USEA_RINGS - 2);
    rings[ring] += amount * (ring + 1 - position);
    rings[ring + 1] += amount * (position - ring);
}

/* Adds up the peak's share, and the part of it that takes light from ring i to ring j. */
static double count_moves(const usea_peak *peak, const usea_phase *phase,
                          double moves[USEA_RINGS][USEA_RINGS]) {
    double total = 0, angles[USEA_RINGS], headings[HEADINGS];
    for (int i = 0; i < USEA_RINGS; i++) angles[i] = ring_angle(i);
    for (int h = 0; h < HEADINGS; h++) headings[h] = cos(USEA_PI * (h + 0.5) / HEADINGS);
    const double stride = usea_ring_at(USEA_PEAK_EDGE) / TURNS;
    for (int t = 0; t < TURNS; t++) {
        const double inner = ring_angle(t * stride), outer = ring_angle((t + 1) * stride),
                     turn = (inner + outer) / 2;
        const double share = fmax(usea_phase_share(phase, outer) - usea_phase_share(phase, inner) -
                                      usea_smooth_phase_at(peak, turn) * solid_angle_between(inner, outer),
                                  1e-15);
        total += share;
        for (int i = 0; i < USEA_RINGS; i++)
            for (int h = 0; h < HEADINGS; h++)
                deposit(moves[i], sqrt(angles[i] * (angles[i] + 2 * turn * headings[h]) + turn * turn),
                        share / HEADINGS);
    }
    return total;
}

/* A few headings seldom hit the small inner rings, so inward moves come from outward ones by reciprocity. */
static void balance_moves(double moves[USEA_RINGS][USEA_RINGS], const double area[USEA_RINGS], double total) {
    for (int i = 0; i < USEA_RINGS; i++) {
        double leaving = 0;
        for (int j = 0; j < USEA_RINGS; j++) {
            moves[i][j] = j < i ? moves[j][i] * area[j] / area[i] : moves[i][j] / total;
            if (j != i) leaving += moves[i][j];
        }
        moves[i][i] = fmax(1 - leaving, 0);
    }
}

void usea_peak_init(usea_peak *peak, const usea_phase *phase) {
    set_smooth(peak, phase);
    double area[USEA_RINGS] = {0}, moves[USEA_RINGS][USEA_RINGS] = {{0}}, flux[USEA_RINGS] = {1};
    for (int i = 0; i < 8 * (USEA_RINGS - 1); i++)
        deposit(area, ring_angle((i + 0.5) / 8),
                solid_angle_between(ring_angle(i / 8.0), ring_angle((i + 1) / 8.0)));
    peak->share = count_moves(peak, phase, moves);
    balance_moves(moves, area, peak->share);
    for (int order = 0; order < USEA_PEAK_ORDERS; order++) {
        double next[USEA_RINGS] = {0};
        for (int i = 0; i < USEA_RINGS; i++) usea_add_scaled(next, moves[i], flux[i], USEA_RINGS);
        memcpy(flux, next, sizeof flux);
        for (int i = 0; i < USEA_RINGS; i++) peak->spread[order][i] = flux[i] / area[i];
    }
}

void usea_peak_aureole(const usea_peak *peak, double mean, double radiance[USEA_RINGS]) {
    memset(radiance, 0, USEA_RINGS * sizeof *radiance);
    double chance = exp(-mean), left = -expm1(-mean);
    for (int count = 1; count < USEA_PEAK_ORDERS && left > 1e-9; count++) {
        chance = count + 1 < USEA_PEAK_ORDERS ? chance * mean / count : left;
        left -= chance;
        usea_add_scaled(radiance, peak->spread[count], chance, USEA_RINGS);
    }
}
