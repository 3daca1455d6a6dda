/* The sea surface at one moment, as a sum of sine waves. It never repeats in space. */
#ifndef USEA_WATER_SEA_H
#define USEA_WATER_SEA_H

#include <undersea/scene.h>

enum { USEA_WIND_WAVES = 160, USEA_SEA_WAVES = USEA_WIND_WAVES + USEA_MAX_WAVES };

/* Adds amplitude * sin(kx x + ky y + phase) to the height. */
typedef struct usea_sine {
    double kx, ky, k; /* Radians per metre. */
    double amplitude;
    double phase; /* Radians, in [0, 2 pi). */
} usea_sine;

typedef struct usea_sea {
    int count;
    usea_sine waves[USEA_SEA_WAVES]; /* Longest first. */
} usea_sea;

/* `depth` is the water's, and may be infinite. */
void usea_sea_at(const usea_surface *surface, double depth, int seed, double time, usea_sea *sea);
/* Radians per second, for gravity and capillary waves over a floor. */
double usea_wave_frequency(double k, double depth);

#endif
