#include "scene/lamps.h"

#include "base/numbers.h"

static dvec3 in_world(const usea_lamp *lamp, const pinhole *lens, const double v[3]) {
    if (lamp->mount == USEA_MOUNT_WORLD) return dvec3_of(v);
    return dalong(dalong(dscale(precise(lens->right), v[0]), precise(lens->forward), v[1]),
                  precise(lens->down), -v[2]);
}

lamp_light usea_lamp_of(const usea_lamp *lamp, const pinhole *lens) {
    const dvec3 origin = lamp->mount == USEA_MOUNT_CAMERA ? precise(lens->position) : (dvec3){0};
    lamp_light light = {.position = vec3_of(dadd(origin, in_world(lamp, lens, lamp->position))),
                        .axis = {0, 0, -1},
                        .intensity = vec3_of(dvec3_of(lamp->intensity)),
                        .outer_cosine = -3,
                        .fade_gain = 1};
    if (lamp->type == USEA_LAMP_SPOT) {
        const double outer = usea_radians(lamp->angle) / 2;
        light.axis = vec3_of(dunit(in_world(lamp, lens, lamp->direction)));
        light.outer_cosine = (float)cos(outer);
        light.fade_gain = (float)(1 / fmax(cos(outer * (1 - lamp->softness)) - cos(outer), 1e-6));
    }
    return light;
}
