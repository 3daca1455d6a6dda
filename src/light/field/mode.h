/* One azimuthal mode of one band, solved exactly in depth by discrete ordinates (Stamnes et al. 1988). */
#ifndef USEA_LIGHT_FIELD_MODE_H
#define USEA_LIGHT_FIELD_MODE_H

#include "light/field/ordinates.h"

/* What all the bands share. */
typedef struct usea_slab {
    double depth;      /* May be infinite. */
    double sun_cosine; /* In the water. */
    usea_weights from_sun[USEA_LOBE_COSINE];
} usea_slab;

/* A band's water and light. Scattering in the forward peak counts as none. */
typedef struct usea_slab_band {
    double extinction, scattering[USEA_LOBE_COSINE]; /* 1/m. */
    double beam;                                     /* Irradiance on a plane facing it, under the surface. */
    double sky[USEA_NODES][USEA_AZIMUTHS];           /* Radiance under the surface, by mode. */
    double albedo;                                   /* Of the floor. */
} usea_slab_band;

/* Each eigen-solution has an even part, the sum of the radiances looking up and down, and an odd part, their
 * difference. It falls off at its rate from the surface and from the floor. */
typedef struct usea_mode {
    double extinction, depth; /* The unit of the rates, in 1/m, and the floor's depth in that unit. */
    double rate[USEA_NODES], beam_rate;
    double even[USEA_NODES][USEA_NODES], odd[USEA_NODES][USEA_NODES]; /* [solution][node] */
    double from_beam[2][USEA_NODES];                                  /* Amounts of the even and odd parts. */
    double from_ends[USEA_STREAMS];                                   /* From the surface, then the floor. */
} usea_mode;

void usea_mode_solve(usea_mode *mode, int m, const usea_ordinates *grid, const usea_slab *slab,
                     const usea_slab_band *band);
void usea_mode_radiance(const usea_mode *mode, double metres, double radiance[USEA_STREAMS]);

#endif
