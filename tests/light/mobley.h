/* Problems 1 and 2 of Mobley et al., Applied Optics 32, 7484 (1993), with the answers in its Table 5. */
#ifndef USEA_TESTS_MOBLEY_H
#define USEA_TESTS_MOBLEY_H

#include <undersea/scene.h>

/* Downward plane irradiance with the sunbeam, upward scalar irradiance, and radiance seen straight down. */
typedef enum mobley_quantity { MOBLEY_ED, MOBLEY_EOU, MOBLEY_LU } mobley_quantity;

typedef struct mobley_row {
    int problem;
    double albedo;             /* Scattering over extinction. */
    double depth;              /* Optical, and in metres in mobley_scene. */
    double mean[3], spread[3]; /* By quantity. The spread is the models' relative standard deviation. */
} mobley_row;

static const mobley_row mobley_rows[] = {
    {1, 0.9, 1, {3.66e-01, 3.72e-01, 4.85e-02}, {0.002, 0.005, 0.015}},
    {1, 0.9, 5, {4.33e-02, 4.35e-02, 5.59e-03}, {0.003, 0.007, 0.052}},
    {1, 0.9, 10, {3.16e-03, 3.20e-03, 4.37e-04}, {0.015, 0.038, 0.091}},
    {1, 0.2, 1, {1.41e-01, 1.34e-02, 1.72e-03}, {0.001, 0.003, 0.044}},
    {1, 0.2, 5, {1.07e-03, 1.00e-04, 1.37e-05}, {0.005, 0.039, 0.288}},
    {1, 0.2, 10, {2.93e-06, 3.00e-07, 3.39e-08}, {0.102, 0.308, 0.197}},
    {2, 0.9, 1, {4.13e-01, 9.31e-02, 6.99e-03}, {0.001, 0.021, 0.063}},
    {2, 0.9, 5, {1.87e-01, 4.63e-02, 3.26e-03}, {0.005, 0.017, 0.055}},
    {2, 0.9, 10, {6.85e-02, 1.65e-02, 1.21e-03}, {0.010, 0.014, 0.109}},
    {2, 0.2, 1, {1.62e-01, 9.66e-04, 5.47e-05}, {0.000, 0.023, 0.060}},
    {2, 0.2, 5, {2.27e-03, 1.37e-05, 6.24e-07}, {0.002, 0.063, 0.355}},
    {2, 0.2, 10, {1.30e-05, 7.28e-08, 4.02e-09}, {0.047, 0.187, 0.248}},
};

/* False where the published models disagree too much for their mean to be a test. */
static inline bool mobley_counts(const mobley_row *row, mobley_quantity quantity) {
    return row->spread[quantity] <= 0.15;
}

/* As a share of the mean. */
static inline double mobley_tolerance(const mobley_row *row, mobley_quantity quantity) {
    static const double least[3] = {0.025, 0.06, 0.10};
    return fmax(2 * row->spread[quantity], least[quantity]);
}

/* A flat, bottomless sea with an extinction of 1/m, under a black sky and a point sun. */
static inline void mobley_scene(const mobley_row *row, usea_scene *scene) {
    usea_scene_defaults(scene);
    scene->sun.elevation = 30;
    scene->sun.diameter = 0;
    scene->surface.wind.speed = 0;
    scene->floor.kind = USEA_FLOOR_NONE;
    scene->water.ior = 1.34;
    scene->water.phase = row->problem == 1 ? USEA_PHASE_RAYLEIGH : USEA_PHASE_PETZOLD;
    for (int c = 0; c < 3; c++) {
        scene->sun.irradiance[c] = 1;
        scene->sky.radiance[c] = 0;
        scene->water.absorption[c] = 1 - row->albedo;
        scene->water.scattering[c] = row->albedo;
    }
}

#endif
