/* Scenes with the sun off. */
#ifndef USEA_TESTS_NIGHT_H
#define USEA_TESTS_NIGHT_H

#include "light/rendering.h"

/* Bottomless water, and a camera 30 m down that looks along +Y. */
static inline usea_scene night(int width, int height) {
    usea_scene scene;
    usea_scene_defaults(&scene);
    scene.image = (usea_size){width, height};
    set3(scene.sun.irradiance, 0, 0, 0);
    set3(scene.sky.radiance, 0, 0, 0);
    scene.surface.wind.speed = 0;
    scene.floor.kind = USEA_FLOOR_NONE;
    set3(scene.camera.position, 0, 0, -30);
    set3(scene.camera.look_at, 0, 1, -30);
    return scene;
}

static inline void grey_water(usea_scene *scene, double absorption, double scattering, double anisotropy) {
    set3(scene->water.absorption, absorption, absorption, absorption);
    set3(scene->water.scattering, scattering, scattering, scattering);
    scene->water.anisotropy = anisotropy;
}

static inline void plain_floor(usea_scene *scene, double depth, double albedo) {
    scene->floor.kind = USEA_FLOOR_PLAIN;
    scene->floor.depth = depth;
    set3(scene->floor.albedo, albedo, albedo, albedo);
}

/* Gives the scene one lamp on the camera, of intensity 1, this far to the right of the lens. */
static inline void fit_lamp(usea_scene *scene, usea_lamp *lamp, usea_lamp_type type, double right) {
    usea_params_defaults(&usea_lamp_params, lamp);
    lamp->type = type;
    set3(lamp->position, right, 0, 0);
    set3(lamp->intensity, 1, 1, 1);
    scene->lamps = lamp;
    scene->lamp_count = 1;
}

static inline void place_ball(usea_scene *scene, usea_object *ball, double x, double y, double z,
                              double radius) {
    *ball = object_at(USEA_SHAPE_SPHERE, x, y, z);
    ball->radius = radius;
    scene->objects = ball;
    scene->object_count = 1;
}

/* Of green. */
static inline double rendered_mean(const usea_scene *scene, double time, usea_layer layer) {
    usea_targets frame = rendered_with(NULL, scene, time);
    const double mean = mean_of(&frame, layer);
    free_targets(&frame);
    return mean;
}

#endif
