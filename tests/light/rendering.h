/* Renders layers for a test to look at. */
#ifndef USEA_TESTS_RENDERING_H
#define USEA_TESTS_RENDERING_H

#include "testing.h"

#include "base/numbers.h"
#include "light/renderer.h"

#include <stdlib.h>

/* Every layer, and an 8-bit RGB picture. */
static inline usea_targets all_targets(usea_size size) {
    const size_t pixels = (size_t)size.width * (size_t)size.height;
    usea_targets targets = {
        .picture = {calloc(pixels, 3), size.width, size.height, 3, USEA_U8, (ptrdiff_t)size.width * 3}};
    for (int i = 0; i < USEA_LAYER_COUNT; i++) {
        const int channels = usea_layer_channels((usea_layer)i);
        targets.layers[i] = (usea_image){
            calloc(pixels * channels, sizeof(float)), size.width, size.height, channels, USEA_F32,
            (ptrdiff_t)size.width * channels * 4};
    }
    return targets;
}

static inline void free_targets(usea_targets *targets) {
    free(targets->picture.pixels);
    for (int i = 0; i < USEA_LAYER_COUNT; i++) free(targets->layers[i].pixels);
}

/* With a new renderer; `desc` may be NULL. */
static inline usea_targets rendered_with(const usea_context_desc *desc, const usea_scene *scene,
                                         double time) {
    usea_context *context = NULL;
    usea_renderer *renderer = NULL;
    usea_targets targets = all_targets(scene->image);
    assert_ok(usea_context_create(desc, &context, &err));
    assert_ok(usea_renderer_create_with(context, NULL, &renderer, &err));
    assert_ok(usea_render(renderer, scene, time, &targets, &err));
    usea_renderer_destroy(renderer);
    usea_context_destroy(context);
    return targets;
}

static inline usea_targets rendered(const usea_scene *scene) {
    return rendered_with(NULL, scene, 0);
}

static inline double value_at(const usea_targets *targets, usea_layer layer, int x, int y, int channel) {
    const usea_image *image = &targets->layers[layer];
    return ((const float *)image->pixels)[((ptrdiff_t)y * image->width + x) * image->channels + channel];
}

/* Of the green channel. */
static inline double mean_of(const usea_targets *targets, usea_layer layer) {
    const usea_image *image = &targets->layers[layer];
    double sum = 0;
    for (int i = 0; i < image->width * image->height; i++) sum += value_at(targets, layer, i, 0, 1);
    return sum / (image->width * image->height);
}

static inline bool same_image(const usea_image *a, const usea_image *b) {
    return memcmp(a->pixels, b->pixels, (size_t)a->stride * (size_t)a->height) == 0;
}

static inline void set3(double to[3], double x, double y, double z) {
    to[0] = x;
    to[1] = y;
    to[2] = z;
}

/* Flat water that neither absorbs nor scatters, over a plain white floor, under a black sky. */
static inline usea_scene bare_sea(int width, int height) {
    usea_scene scene;
    usea_scene_defaults(&scene);
    scene.image = (usea_size){width, height};
    scene.surface.wind.speed = 0;
    scene.floor.kind = USEA_FLOOR_PLAIN;
    scene.water.ior = 1.34;
    set3(scene.floor.albedo, 1, 1, 1);
    set3(scene.sky.radiance, 0, 0, 0);
    set3(scene.water.absorption, 0, 0, 0);
    set3(scene.water.scattering, 0, 0, 0);
    return scene;
}

/* Straight down on `width` metres of floor around (x, 0), from `height` above it; +X is to the right. */
static inline void look_down(usea_scene *scene, double x, double width, double height) {
    set3(scene->camera.position, x, 0, height - scene->floor.depth);
    set3(scene->camera.look_at, x, 0, -scene->floor.depth - 1);
    scene->camera.fov = 2 * atan(width / (2 * height)) * 180 / USEA_PI;
}

static inline usea_object object_at(usea_shape shape, double x, double y, double z) {
    usea_object object;
    usea_params_defaults(&usea_object_params, &object);
    object.shape = shape;
    set3(object.position, x, y, z);
    return object;
}

#endif
