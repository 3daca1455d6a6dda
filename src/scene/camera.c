#include "scene/camera.h"

#include "base/numbers.h"

/* Looking along `up` leaves the roll open: then +Y is up in the picture, or +Z when looking along Y. */
static dvec3 right_of(dvec3 forward, dvec3 up) {
    const dvec3 right = dcross(forward, up);
    if (dlength(right) > 1e-9 * dlength(up)) return dunit(right);
    return dunit(dcross(forward, fabs(forward.y) < 0.9 ? (dvec3){0, 1, 0} : (dvec3){0, 0, 1}));
}

pinhole usea_pinhole_of(const usea_camera *camera, usea_size size, double ior) {
    const dvec3 position = dvec3_of(camera->position);
    const dvec3 forward = dunit(dsub(dvec3_of(camera->look_at), position));
    const dvec3 right = right_of(forward, dvec3_of(camera->up));
    const bool by_fov = isnan(camera->intrinsics[0]);
    const double focal = size.width / (2 * tan(usea_radians(camera->fov) / 2));
    pinhole lens = {.position = vec3_of(position),
                    .right = vec3_of(right),
                    .down = vec3_of(dcross(forward, right)),
                    .forward = vec3_of(forward),
                    .focal_x = (float)(by_fov ? focal : camera->intrinsics[0]),
                    .focal_y = (float)(by_fov ? focal : camera->intrinsics[1]),
                    .centre_x = (float)(by_fov ? size.width / 2.0 : camera->intrinsics[2] + 0.5),
                    .centre_y = (float)(by_fov ? size.height / 2.0 : camera->intrinsics[3] + 0.5),
                    .bend = (float)(camera->port == USEA_PORT_FLAT ? 1 / ior : 1)};
    lens.spread = lens.bend / sqrtf(lens.focal_x * lens.focal_y);
    return lens;
}
