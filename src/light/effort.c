#include "light/effort.h"

static const usea_effort efforts[] = {
    [USEA_QUALITY_DRAFT] = {.caustic_cell = 1.5f,
                            .caustic_pixels = 450,
                            .overfocused = 3.5f,
                            .shaft_cell = 0.03f,
                            .shaft_planes = 200,
                            .shaft_rows = 32,
                            .probe_skip = 2,
                            .probes = 70},
    [USEA_QUALITY_GOOD] = {.caustic_cell = 0.8f,
                           .caustic_pixels = 700,
                           .overfocused = 7,
                           .shaft_cell = 0.012f,
                           .shaft_planes = 480,
                           .shaft_rows = 56,
                           .edge_samples = 4,
                           .shadow_rays = 16,
                           .probes = 160},
    [USEA_QUALITY_BEST] = {.caustic_cell = 0.5f,
                           .caustic_pixels = 1500,
                           .extra_rays = 1,
                           .overfocused = 12,
                           .shaft_cell = 0.007f,
                           .shaft_planes = 900,
                           .shaft_rows = 112,
                           .edge_samples = 16,
                           .shadow_rays = 32,
                           .probes = 400},
};

const usea_effort *usea_effort_of(usea_quality quality) {
    return &efforts[quality == USEA_QUALITY_REFERENCE ? USEA_QUALITY_GOOD : quality];
}
