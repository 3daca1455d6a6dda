/* How objects change the diffuse light: on solids, and in the water in view. "Openness" is the light at a
 * point over what it would be with no objects. Sparse probes each try a fixed set of directions; neighbours
 * have different sets and pool their results, so there is no noise from frame to frame. */
#ifndef USEA_LIGHT_OCCLUSION_H
#define USEA_LIGHT_OCCLUSION_H

#include "base/context.h"
#include "base/dispatch.h"
#include "light/veil.h"
#include "scene/rays.h"

enum {
    USEA_PROBE_DIRECTIONS = 144,
    USEA_SOLID_SETS = 3, /* Along each side of the repeating pattern of sets. */
    USEA_WATER_SETS = 2,
    USEA_PROBE_NODES = USEA_VEIL_NODES / USEA_PACKET, /* Veil nodes to a probe; and it takes 2 columns. */
};

typedef struct usea_probe_direction {
    vec3 look, in_air;    /* `in_air` is level where the surface mirrors it. */
    float weight;         /* Radiance times solid angle. */
    float fade;           /* 1/m: scattering fills in behind a distant blocker. */
    float free_path;      /* Metres: a typical distance to where the water scatters light this way. */
    float skyward;        /* The share of the light that comes straight down from the surface. */
    float per_irradiance; /* 1 over pi times the radiance. */
} usea_probe_direction;

/* Sums over a probe's directions. */
typedef struct usea_probe_sums {
    float all, kept; /* `kept` is unblocked, or bounced from the sun. */
    float rebound;   /* Bounced from diffuse light, which is taken to be as open as the probe itself. */
} usea_probe_sums;

typedef struct usea_probe_blur {
    float openness, roughness, weight;
} usea_probe_blur;

typedef struct usea_solid_probe {
    vec3 point, normal; /* `point` is from the camera. */
    int32_t id;
    usea_probe_sums sums;
    float openness;
    usea_probe_blur blurred[2]; /* Passes read one and write the other. */
} usea_solid_probe;

typedef struct usea_water_probes {
    usea_probe_sums sums[USEA_PACKET];
    float openness[USEA_PACKET];
} usea_water_probes;

typedef struct usea_occlusion {
    bool open; /* There are no objects. */
    usea_probe_direction directions[USEA_PROBE_DIRECTIONS];
    float beam, from_above, from_below; /* Irradiances at the depth that the directions were chosen for. */
    float floor_sunlit;                 /* The share of the floor's light that comes from near the sun. */
    int spacing, columns, rows; /* Of the probes on solids; `spacing` is in pixels, and whole blocks. */
    int water_columns, water_rows;
    usea_buffer solid_probes, water_probes;
} usea_occlusion;

typedef struct usea_occlusion_jobs {
    usea_job *probe_solids; /* By row. */
    usea_job *probe_water;  /* By column of probes. */
} usea_occlusion_jobs;

USEA_DECLARE_VARIANTS(usea_occlusion_jobs, usea_occlusion_jobs_for);

/* After the view is cast and the veil is planned. */
usea_status usea_occlusion_find(usea_shot *shot, usea_error *err);
/* Along one of the veil's columns. */
void usea_water_openness(const usea_occlusion *occlusion, int column, int row,
                         float openness[USEA_VEIL_NODES]);

/* How much a probe has to say about points near it, `reach` metres being the distance between probes. */
KERNEL wfloat probe_likeness(const usea_solid_probe *probe, wvec3 point, wvec3 normal, wint id,
                             wfloat reach) {
    const wfloat off_plane = dot3(sub3(point, wide3(probe->point)), wide3(probe->normal)) / reach;
    const wfloat facing = wmax(dot3(normal, wide3(probe->normal)), 0.0f),
                 apart = 1.0f + off_plane * off_plane;
    const wfloat alike = (0.01f + facing * facing) / (apart * apart);
    return probe->id == USEA_ID_NONE ? wide(0.0f) : pick(id == probe->id, alike, 0.1f * alike);
}

/* The floor's ripples are too small to matter here, and would hide how alike its probes are. */
KERNEL wvec3 probe_normal(wvec3 normal, wint id) {
    return pick3(id == USEA_ID_FLOOR, make3(wide(0.0f), wide(0.0f), wide(1.0f)), normal);
}

#endif
