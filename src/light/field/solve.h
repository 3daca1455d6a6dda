/* Fills a field's tables. */
#ifndef USEA_LIGHT_FIELD_SOLVE_H
#define USEA_LIGHT_FIELD_SOLVE_H

#include "light/field/tables.h"

/* All that a field depends on. */
typedef struct usea_field_problem {
    double sun_elevation, sun_azimuth, sun_irradiance[3]; /* Radians; in air. */
    double floor_depth, floor_albedo[3];                  /* The depth may be infinite. */
    usea_optics optics;
    sky_light sky;
} usea_field_problem;

typedef struct usea_field_solver {
    usea_field_tables tables;
    float depths[USEA_FIELD_MAX_DEPTHS];
    usea_ordinates grid;
    usea_slab slab;
    usea_slab_band bands[USEA_MAX_BANDS];
    usea_mode modes[USEA_MAX_BANDS][USEA_AZIMUTHS];
} usea_field_solver;

/* `solver` starts zeroed. */
void usea_field_solver_run(usea_context *context, usea_field_solver *solver,
                           const usea_field_problem *problem);

#endif
