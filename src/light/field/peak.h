/* Splits a phase function into a narrow forward peak and a smooth rest. A few hundred directions resolve the
 * rest. The peak barely turns diffuse light, but it spreads the sunbeam into an aureole. */
#ifndef USEA_LIGHT_FIELD_PEAK_H
#define USEA_LIGHT_FIELD_PEAK_H

#include "water/optics.h"

enum { USEA_SMOOTH_STEPS = 720, USEA_RINGS = 40, USEA_PEAK_ORDERS = 64 };

/* The peak ends at this angle, in radians. */
#define USEA_PEAK_EDGE 0.1745

typedef struct usea_peak {
    double share;                         /* Of the particles' scattering. */
    double smooth[USEA_SMOOTH_STEPS + 1]; /* The rest, 1/sr, evenly from 0 to pi. */
    /* A unit beam's radiance, by ring, after n + 1 scatterings in the peak. */
    double spread[USEA_PEAK_ORDERS][USEA_RINGS];
} usea_peak;

void usea_peak_init(usea_peak *peak, const usea_phase *phase);
double usea_smooth_phase_at(const usea_peak *peak, double angle);
/* The fractional ring at an angle from the beam. Rings crowd toward the beam, and end near 60 degrees. */
double usea_ring_at(double angle);
/* By ring, the radiance that a unit beam has after one more scattering in the peak, where it has had a
 * Poisson count of them with this `mean`. The part that had none is left out. */
void usea_peak_aureole(const usea_peak *peak, double mean, double radiance[USEA_RINGS]);

#endif
