#include "camera.h"

#include "base/numbers.h"
#include "base/vector.h"
#include "scene/camera.h"
#include "scene/placing.h"
#include "scene/scene.h"
#include "water/sea.h"

static const double clearance = 0.1, nearest = 0.05; /* Metres. */
static const double steepest = 1.55;                 /* Radians: straight up has no heading. */
static const double orbit_rate = 2.5, look_rate = 1; /* Radians for a window's height. */
static const double notch = 0.88;                    /* Of the distance. */

typedef struct span {
    double low, high;
} span;

/* A trough is taken to reach three standard deviations. Where no room is left, the middle has to do. */
static span free_water(const usea_scene *scene) {
    const double depth = usea_floor_depth(&scene->floor);
    const floor_setup ground = usea_floor_setup(scene);
    usea_sea sea;
    usea_sea_at(&scene->surface, depth, scene->seed, 0, &sea);
    const span water = {FLOOR_MOUNDS * ground.mound_height + ground.ripple_height + clearance - depth,
                        -3 * sqrt(usea_height_variance(&sea)) - clearance};
    return water.low <= water.high ? water : (span){-depth / 2, -depth / 2};
}

/* To a tenth of a millimetre, so that a saved scene is easy to read. */
static void store(dvec3 point, double to[3]) {
    const usea_param *range = usea_params_find(&usea_camera_params, "position");
    const double values[3] = {point.x, point.y, point.z};
    for (int i = 0; i < 3; i++) to[i] = usea_clamp(round(values[i] * 1e4) / 1e4, range->min, range->max);
}

static void shift(usea_scene *scene, dvec3 step) {
    usea_camera *camera = &scene->camera;
    const span water = free_water(scene);
    step.z = usea_clamp(camera->position[2] + step.z, water.low, water.high) - camera->position[2];
    store(dadd(dvec3_of(camera->position), step), camera->position);
    store(dadd(dvec3_of(camera->look_at), step), camera->look_at);
}

void viewer_keep_in_water(usea_scene *scene) {
    shift(scene, (dvec3){0});
}

/* From the camera to the point that it looks at. */
typedef struct gaze {
    double heading, pitch, distance;
} gaze;

static gaze gaze_of(const usea_camera *camera) {
    const dvec3 to = dsub(dvec3_of(camera->look_at), dvec3_of(camera->position));
    const double level = hypot(to.x, to.y);
    return (gaze){level > 0 ? atan2(to.y, to.x) : USEA_PI / 2, atan2(to.z, level),
                  fmax(dlength(to), nearest)};
}

static dvec3 vector_of(gaze g) {
    const double pitch = usea_clamp(g.pitch, -steepest, steepest);
    return dscale((dvec3){cos(g.heading) * cos(pitch), sin(g.heading) * cos(pitch), sin(pitch)}, g.distance);
}

/* At the floor or the surface it slides along, at the same distance. */
static void circle(usea_scene *scene, gaze g) {
    const span water = free_water(scene);
    const dvec3 centre = dvec3_of(scene->camera.look_at);
    const double z = usea_clamp(centre.z - vector_of(g).z, water.low, water.high);
    g.pitch = asin(usea_clamp((centre.z - z) / g.distance, -1, 1));
    store(dsub(centre, vector_of(g)), scene->camera.position);
}

static void swim(usea_scene *scene, const double metres[3]) {
    const pinhole lens = usea_pinhole_of(&scene->camera, scene->image, 1);
    const dvec3 right = {lens.right.x, lens.right.y, lens.right.z},
                ahead = {lens.forward.x, lens.forward.y, lens.forward.z};
    shift(scene, dalong(dalong((dvec3){0, 0, metres[2]}, right, metres[0]), ahead, metres[1]));
}

void viewer_steer(usea_scene *scene, const viewer_action *action) {
    usea_camera *camera = &scene->camera;
    const double *by = action->amounts, rate = action->kind == VIEWER_LOOK ? look_rate : orbit_rate;
    const gaze now = gaze_of(camera),
               turned = {now.heading - rate * by[0], now.pitch - rate * by[1], now.distance};
    if (action->kind == VIEWER_SWIM)
        swim(scene, by);
    else if (action->kind == VIEWER_LOOK)
        store(dadd(dvec3_of(camera->position), vector_of(turned)), camera->look_at);
    else if (action->kind == VIEWER_ORBIT)
        circle(scene, turned);
    else
        circle(scene, (gaze){now.heading, now.pitch, fmax(now.distance * pow(notch, by[0]), nearest)});
    viewer_keep_in_water(scene);
}
