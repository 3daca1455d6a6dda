/* The discrete directions of the solver, and scattering between them. The field is mirrored about the sun's
 * plane, so azimuths run from 0 to pi. A cosine transform over them gives modes that do not mix. */
#ifndef USEA_LIGHT_FIELD_ORDINATES_H
#define USEA_LIGHT_FIELD_ORDINATES_H

#include "light/field/peak.h"

enum {
    USEA_NODES = 16,               /* Zenith angles in a hemisphere. */
    USEA_STREAMS = 2 * USEA_NODES, /* Looking up, then looking down. */
    USEA_AZIMUTHS = 17,            /* And as many modes. */
    USEA_ROWS = 25,                /* Zenith angles of the results, evenly from 0 to pi. */
};

typedef enum usea_lobe {
    USEA_LOBE_PARTICLES, /* Their phase function without its peak, scaled to add up to 1. */
    USEA_LOBE_MOLECULES,
    USEA_LOBE_COSINE, /* What a plane collects. */
    USEA_LOBES,
} usea_lobe;

/* By mode, each stream's weight in the integral of radiance over a lobe. */
typedef double usea_weights[USEA_AZIMUTHS][USEA_STREAMS];

typedef struct usea_ordinates {
    usea_peak peak;
    double cosine[USEA_NODES], weight[USEA_NODES]; /* The weights integrate over the cosine, from 0 to 1. */
    double air_cosine[USEA_NODES],
        reflectance[USEA_NODES]; /* Of the surface; 0 and 1 outside Snell's window. */
    /* Values to modes and back, as [from][to]. */
    double to_modes[USEA_AZIMUTHS][USEA_AZIMUTHS], to_values[USEA_AZIMUTHS][USEA_AZIMUTHS];
    usea_weights into_node[USEA_LOBE_COSINE][USEA_NODES]; /* For the nodes that look up. */
    double into_rows[USEA_LOBES][USEA_AZIMUTHS][USEA_STREAMS][USEA_ROWS];
} usea_ordinates;

void usea_ordinates_init(usea_ordinates *grid, const usea_phase *phase, double ior);
/* For a lobe about the direction with this zenith cosine, at azimuth 0. */
void usea_lobe_weights(const usea_ordinates *grid, usea_lobe lobe, double cosine, usea_weights weights);
/* Gives Fresnel's reflectance, and the cosine beyond the surface. `ratio` is as in kernels/fresnel.h. */
double usea_cross_surface(double cosine, double ratio, double *refracted);

#endif
