/* A scene as the reference engine's vector code reads it. */
#ifndef USEA_LIGHT_REFERENCE_STAGE_H
#define USEA_LIGHT_REFERENCE_STAGE_H

#include "kernels/camera.h"
#include "kernels/lamp.h"
#include "light/reference.h"
#include "water/sky.h"

enum {
    USEA_DIRECT,
    USEA_SHAFTS,
    USEA_SURFACE,
    USEA_AMBIENT,
    USEA_LIGHT_LAYERS,
    USEA_SUN_LAYERS = USEA_SURFACE
};
enum { USEA_PHASE_STEPS = 2048, USEA_PHASE_OCTAVES = 24, USEA_TURN_STEPS = 4096 };

typedef struct usea_stage_phase {
    /* By log2 of the squared tangent of half the angle, from -USEA_PHASE_OCTAVES to as many above 0. */
    float values[USEA_PHASE_STEPS + 2];
    float means[USEA_PHASE_STEPS + 2]; /* Over the cone within each of those angles. */
    float turns[USEA_TURN_STEPS + 2];  /* 1 - cosine of the angle that holds each share of the scattering. */

} usea_stage_phase;

typedef struct usea_stage_wave {
    float per_x, per_y, phase; /* In turns, from the camera's place. */
    float height, slope_x, slope_y;
} usea_stage_wave;

/* A lamp, or its image in the mean surface. */
typedef struct usea_source {
    lamp_light lamp;
    float intensity[USEA_MAX_BANDS];
    bool mirrored;
} usea_source;

typedef struct usea_stage {
    const usea_world *world;
    pinhole lens;
    int width, height, samples, seed;
    int64_t beam_count;

    usea_optics optics;
    float extinction[USEA_MAX_BANDS];
    float least_absorption, least_extinction;
    bool scatters;
    usea_stage_phase particles, molecules;

    int wave_count;
    usea_stage_wave waves[USEA_SEA_WAVES];
    float highest, steepest, curvature; /* Bounds on the surface, strict or at several deviations. */

    bool sunlit;
    bool beamed; /* Sunlight's direct and shafts layers come from beams, and not from paths. */
    vec3 toward_sun;
    float sun_versine; /* 1 - cosine of the disc's radius. */
    float sun[USEA_MAX_BANDS];
    vec3 beam;                 /* The way that sunlight goes under a flat surface. */
    float wander, wander_rate; /* The deviation of a beam from that: metres, and more per metre of depth. */
    sky_light sky;

    int source_count;
    usea_source sources[2 * USEA_MAX_LAMPS];
} usea_stage;

/* Sets all but `world`, `samples` and `beam_count`, in a zeroed stage. */
usea_status usea_stage_set(usea_stage *stage, const usea_scene *scene, const usea_optics *optics,
                           const usea_sea *sea, usea_error *err);

#endif
