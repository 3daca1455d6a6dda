#include "light/reference/aim.h"

#include "base/numbers.h"

/* So that a place which the survey missed is still sampled, and the result has no bias. */
static const double EVEN_SHARE = 0.06;

/* Cuts `bins` bins of this width into `parts` parts of equal weight. */
static void divide(const double *weights, int bins, double width, float *edges, int parts) {
    double total = 1e-30, before = 0;
    for (int i = 0; i < bins; i++) total += weights[i];
    const double even = total * EVEN_SHARE / bins;
    for (int part = 0, bin = 0; part < parts; part++) {
        const double target = total * (1 + EVEN_SHARE) * part / parts;
        while (bin < bins - 1 && before + weights[bin] + even <= target) before += weights[bin++] + even;
        edges[part] = (float)(width * (bin + fmin((target - before) / (weights[bin] + even), 1)));
    }
    edges[parts] = (float)(width * bins);
}

/* The need in each ring at a heading, with that of the cells about it. Returns the sum. */
static double blurred_need(const usea_aim *aim, int heading, int rings, double *need) {
    double total = 0;
    for (int ring = 0; ring < rings; ring++) {
        need[ring] = 0;
        for (int turn = -1; turn <= 1; turn++)
            for (int near = usea_imax(ring - 1, 0); near < usea_imin(ring + 2, rings); near++)
                need[ring] += aim->need[(heading + turn + USEA_AIM_HEADINGS) % USEA_AIM_HEADINGS][near];
        total += need[ring];
    }
    return total;
}

void usea_aim_finish(usea_aim *aim) {
    const int margin = USEA_AIM_RINGS / USEA_AIM_OCTAVES;
    int rings = margin;
    for (int heading = 0; heading < USEA_AIM_HEADINGS; heading++)
        for (int ring = 0; ring < USEA_AIM_RINGS; ring++)
            if (aim->need[heading][ring] > 0) rings = usea_iclamp(ring + 1 + margin, rings, USEA_AIM_RINGS);
    double by_heading[USEA_AIM_HEADINGS], by_ring[USEA_AIM_RINGS];
    for (int heading = 0; heading < USEA_AIM_HEADINGS; heading++)
        by_heading[heading] = blurred_need(aim, heading, rings, by_ring);
    divide(by_heading, USEA_AIM_HEADINGS, 1.0 / USEA_AIM_HEADINGS, aim->headings, USEA_AIM_SECTORS);
    for (int sector = 0; sector < USEA_AIM_SECTORS; sector++) {
        const float middle = (aim->headings[sector] + aim->headings[sector + 1]) / 2;
        blurred_need(aim, (int)(middle * USEA_AIM_HEADINGS), rings, by_ring);
        divide(by_ring, rings, 1.0 / margin, aim->rings[sector], USEA_AIM_STEPS);
    }
}
