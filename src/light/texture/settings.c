#include "light/texture/settings.h"

#include "base/error.h"
#include "base/image.h"
#include "base/params.h"
#include "scene/sections.h"

#include <string.h>

static const double DEFAULT_LOOP = 4; /* Seconds. */
/* At their real speed, short waves move a bright line by several times its width in a frame of video. */
static const double WIND_SEA_SPEED = 0.25;

static const char *const encodings[] = {"linear", "srgb", NULL};
static const usea_param params[] = {
    USEA_NUMBER(usea_caustics_desc, tile_size, 0.01, 1e4, "m", "the water along the texture's longer side",
                .initial = {3}),
    USEA_NUMBER(usea_caustics_desc, loop, 0, 1e6, "s",
                "the frames repeat after this long; 0 is never, and auto is surface.loop or else 4",
                .initial = {USEA_AUTO}, .flags = USEA_PARAM_MAY_BE_AUTO),
    USEA_NUMBER(usea_caustics_desc, speed, 0.001, 100, "",
                "artistic gain on the waves' pace; auto is 0.25, or 1 with surface.waves",
                .initial = {USEA_AUTO}, .flags = USEA_PARAM_MAY_BE_AUTO),
    USEA_NUMBER(usea_caustics_desc, spread, 0, 1, "",
                "0 lets the wind's waves run downwind; 1 sends them every way, as in a pool", .initial = {1}),
    USEA_NUMBER(usea_caustics_desc, white, 0.01, 1e4, "",
                "the light, over its mean, that is white in a file of integers", .initial = {8}),
    USEA_CHOICE(usea_caustics_desc, encoding, encodings, "how a file of integers holds the light",
                .initial = {USEA_CAUSTICS_LINEAR}),
};
const usea_param_table usea_caustics_params = USEA_TABLE("caustics", usea_caustics_desc, params);

/* Young, steep waves in a narrow band of lengths, seen a little past their focus. */
static const usea_caustics_default scene_defaults[] = {
    {"image.width", "512"},      {"image.height", "512"},      {"floor.depth", "3"},
    {"surface.wind.speed", "5"}, {"surface.wind.fetch", "15"}, {"surface.wind.shortest", "0.25"},
};

const usea_caustics_default *usea_caustics_default_at(int index) {
    return index >= 0 && index < USEA_COUNT(scene_defaults) ? &scene_defaults[index] : NULL;
}

void usea_caustics_scene_defaults(usea_scene *scene) {
    usea_scene_defaults(scene);
    for (int i = 0; i < USEA_COUNT(scene_defaults); i++) {
        const char *key = scene_defaults[i].key, *dot = strrchr(key, '.');
        const size_t length = (size_t)(dot - key);
        for (const usea_section *at = usea_sections; at < usea_sections + USEA_SECTION_COUNT; at++)
            if (strlen(at->table->name) == length && !strncmp(at->table->name, key, length))
                usea_params_set(at->table, (char *)scene + at->offset, dot + 1, scene_defaults[i].value,
                                NULL);
    }
}

double usea_caustics_period(const usea_caustics_desc *desc, const usea_scene *scene) {
    if (!isnan(desc->loop)) return desc->loop;
    return scene->surface.loop > 0 ? scene->surface.loop : DEFAULT_LOOP;
}

static usea_status check_scene(const usea_scene *scene, usea_error *err) {
    /* A texture has no camera, so any in the water will do. */
    usea_scene viewed = *scene;
    usea_params_defaults(&usea_camera_params, &viewed.camera);
    viewed.camera.position[2] = -1e-3;
    USEA_TRY(usea_scene_check(&viewed, err));
    if (scene->floor.kind == USEA_FLOOR_NONE)
        return usea_fail(err, USEA_ERR_VALUE,
                         "floor: none leaves caustics nothing to fall on; give floor.depth");
    if (scene->sun.elevation <= 0)
        return usea_fail(err, USEA_ERR_VALUE,
                         "sun.elevation: at %g degrees the sun has set, and draws no caustics",
                         scene->sun.elevation);
    return USEA_OK;
}

/* The wind's longest waves may go unnoticed, but not one that was asked for. */
static usea_status check_waves(const usea_surface *surface, const usea_tiling *tiling, usea_error *err) {
    for (int i = 0; i < surface->wave_count; i++) {
        const usea_wave *wave = &surface->waves[i];
        usea_sine sine =
            usea_sine_of(2 * USEA_PI / wave->wavelength, usea_radians(wave->direction), wave->amplitude);
        if (wave->amplitude > 0 && !usea_fit_wave(tiling, &sine))
            return usea_fail(err, USEA_ERR_VALUE,
                             "surface.waves.%d.wavelength: %g m cannot repeat in a tile of %g by %g m; raise "
                             "the tile size",
                             i, wave->wavelength, tiling->size[0], tiling->size[1]);
    }
    return USEA_OK;
}

/* Rounded, so that times a whole number of loops apart, each with its own rounding error, agree. */
static double within_loop(double time, double loop) {
    const double steps = 0x1p22;
    return usea_fract(round(usea_fract(time / loop) * steps) / steps) * loop;
}

usea_status usea_tiled_water_at(const usea_caustics_desc *desc, const usea_scene *scene, usea_size pixels,
                                double time, usea_tiled_water *water, usea_error *err) {
    USEA_TRY(usea_params_check(&usea_caustics_params, desc, err));
    USEA_TRY(check_scene(scene, err));
    USEA_TRY(usea_size_check(pixels.width, pixels.height, err));
    if (!(fabs(time) <= 1e15))
        return usea_fail(err, USEA_ERR_VALUE, "time: %g is not within 1e15 seconds of 0", time);
    water->pixels = pixels;
    water->pixel = desc->tile_size / usea_imax(pixels.width, pixels.height);
    water->tiling = (usea_tiling){{pixels.width * water->pixel, pixels.height * water->pixel}, desc->spread};
    USEA_TRY(check_waves(&scene->surface, &water->tiling, err));

    const double speed = !isnan(desc->speed) ? desc->speed : scene->surface.wave_count ? 1 : WIND_SEA_SPEED;
    const double loop = usea_caustics_period(desc, scene), shortest_loop = 1e-6;
    if (loop > 0 && loop < shortest_loop)
        return usea_fail(err, USEA_ERR_VALUE, "loop: %g s is neither 0 nor at least %g", loop, shortest_loop);
    usea_surface surface = scene->surface;
    surface.loop = loop * speed;
    usea_tiled_sea_at(&surface, &water->tiling, scene->floor.depth, scene->seed,
                      (loop > 0 ? within_loop(time, loop) : time) * speed, &water->sea);
    return USEA_OK;
}

usea_status usea_caustics_height_range(const usea_caustics_desc *desc, const usea_scene *scene,
                                       usea_size size, double *range, usea_error *err) {
    usea_tiled_water water = {0};
    USEA_TRY(usea_tiled_water_at(desc, scene, size, 0, &water, err));
    double sum = 0;
    for (int i = 0; i < water.sea.count; i++) sum += water.sea.waves[i].amplitude;
    *range = fmin(sum, 5 * sqrt(usea_height_variance(&water.sea)));
    return USEA_OK;
}
