/* A solved field, as the look-ups need it. A cell is one band at one depth: band * depths + depth. */
#ifndef USEA_LIGHT_FIELD_TABLES_H
#define USEA_LIGHT_FIELD_TABLES_H

#include "base/dispatch.h"
#include "light/field.h"
#include "light/field/mode.h"
#include "water/sky.h"

enum {
    USEA_CELL_GROUP = 16, /* Cells in the widest vector, and in a cache line. */
    USEA_MAX_CELLS = USEA_FIELD_MAX_DEPTHS * USEA_MAX_BANDS,
};

/* No value is less than this, so that each has a logarithm. */
#define USEA_DARKEST 1e-24f

typedef struct usea_field_tables {
    usea_optics optics;
    sky_light sky;
    const usea_peak *peak;
    dvec3 toward_sun;  /* In the water. */
    double heading[2]; /* The cosine and sine of its azimuth. */
    int depths, cells; /* `cells` is rounded up to whole groups. */
    bool on_floor;     /* The last depth is the floor's. */
    float floor_radiance[USEA_MAX_BANDS], final_rate[USEA_MAX_BANDS];

    /* By cell. */
    float gap[USEA_MAX_CELLS + 1];    /* Metres from the depth above; 0 at the surface. */
    float extinction[USEA_MAX_CELLS]; /* Without the scattering in the peak. */
    float in_peak[USEA_MAX_CELLS], particles[USEA_MAX_CELLS],
        molecules[USEA_MAX_CELLS]; /* Scattering, 1/m. */
    float beam[USEA_MAX_CELLS],
        aureole[USEA_MAX_CELLS]; /* Irradiance: unscattered, and turned by the peak alone. */

    /* Logarithms to base 2, with the cell as the last index. The rest of the light is all but the beam and
     * its aureole. */
    _Alignas(
        64) float aureole_source[USEA_RINGS * USEA_MAX_CELLS]; /* What the peak scatters from the aureole. */
    float source[USEA_ROWS * USEA_AZIMUTHS * USEA_MAX_CELLS];  /* From the rest, outside the peak. */
    float irradiance[USEA_ROWS * USEA_AZIMUTHS * USEA_MAX_CELLS]; /* From the rest. */
} usea_field_tables;

typedef struct usea_field_lookups {
    void (*look)(const usea_field_tables *tables, dvec3 look, usea_profile radiance, usea_profile source);
    void (*irradiance)(const usea_field_tables *tables, dvec3 normal, usea_profile irradiance);
} usea_field_lookups;

USEA_DECLARE_VARIANTS(usea_field_lookups, usea_field_lookups_for);

/* The sky just under the surface, by band, for a direction in air and its reflectance. */
static inline void usea_sky_below(const usea_field_tables *tables, dvec3 in_air, double reflected,
                                  float bands[USEA_MAX_BANDS]) {
    const usea_optics *optics = &tables->optics;
    const wvec3 rgb = sky_radiance(&tables->sky, wide3(vec3_of(in_air)));
    const float gain = (float)(1 - reflected) * optics->ior * optics->ior;
    for (int band = 0; band < optics->bands; band++) {
        const float *share = optics->from_rgb[band];
        bands[band] = gain * (share[0] * rgb.x[0] + share[1] * rgb.y[0] + share[2] * rgb.z[0]);
    }
}

#endif
