/* Runs a frame's passes in order. */
#include "light/renderer.h"

#include "base/error.h"
#include "base/numbers.h"
#include "light/photo.h"
#include "light/pixels.h"
#include "light/reference/frame.h"
#include "light/view.h"
#include "scene/scene.h"
#include "water/sky.h"

static const usea_effort efforts[] = {
    [USEA_QUALITY_DRAFT] = {.caustic_cell = 1.5f,
                            .caustic_pixels = 700,
                            .overfocused = 3.5f,
                            .shaft_cell = 0.03f,
                            .shaft_planes = 200,
                            .shaft_rows = 32,
                            .probes = 70},
    [USEA_QUALITY_GOOD] = {.caustic_cell = 0.8f,
                           .caustic_pixels = 700,
                           .overfocused = 7,
                           .shaft_cell = 0.014f,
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

struct usea_renderer {
    usea_shot shot;
    usea_optics optics;
    uint64_t water_hash; /* Of the settings that `optics` came from. */
    usea_sea sea;
    usea_effects *effects;
    usea_buffer view, block_ids, picture, sums, reference;
};

usea_status usea_renderer_create_with(usea_context *context, const usea_caster *caster,
                                      usea_renderer **renderer, usea_error *err) {
    usea_renderer *made = usea_alloc(context, 1, sizeof *made);
    *renderer = NULL;
    if (!made) return usea_out_of_memory(err);
    made->shot.context = context;
    usea_status status = usea_world_create(context, caster, &made->shot.world, err);
    if (status == USEA_OK) status = usea_field_create(context, &made->shot.field, err);
    if (status == USEA_OK) status = usea_volumes_init(context, &made->shot.volumes, err);
    if (status == USEA_OK) status = usea_effects_create(context, &made->effects, err);
    if (status == USEA_OK)
        *renderer = made;
    else
        usea_renderer_destroy(made);
    return status;
}

void usea_renderer_destroy(usea_renderer *renderer) {
    if (!renderer) return;
    usea_shot *shot = &renderer->shot;
    usea_world_destroy(shot->world);
    usea_field_destroy(shot->field);
    usea_volumes_free(&shot->volumes);
    usea_shafts_free(shot->context, &shot->shafts);
    usea_lamps_free(shot->context, &shot->lamps);
    usea_effects_destroy(renderer->effects);
    usea_buffer *buffers[] = {&renderer->view,
                              &renderer->block_ids,
                              &renderer->picture,
                              &renderer->sums,
                              &renderer->reference,
                              &shot->veil.table,
                              &shot->halo.memory,
                              &shot->snow.flakes,
                              &shot->occlusion.solid_probes,
                              &shot->occlusion.water_probes};
    for (int i = 0; i < USEA_COUNT(buffers); i++) usea_buffer_free(shot->context, buffers[i]);
    usea_free(shot->context, renderer);
}

static uint64_t hash_numbers(uint64_t hash, const double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        hash = usea_hash(hash, bits);
    }
    return hash;
}

/* Finding bands for a user's spectrum is slow enough to be worth doing once. */
static void update_optics(usea_renderer *renderer, const usea_water *water) {
    uint64_t hash = 0;
    for (int i = 0; i < usea_water_params.count; i++) {
        double values[4] = {0};
        usea_param_read(&usea_water_params.params[i], water, values);
        hash = hash_numbers(hash, values, 4);
    }
    for (const usea_spectrum_row *row = water->spectrum; row && row < water->spectrum + water->spectrum_rows;
         row++)
        hash = hash_numbers(hash, (const double[]){row->wavelength_nm, row->absorption, row->scattering}, 3);
    if (hash != renderer->water_hash) usea_optics_of(water, &renderer->optics);
    renderer->water_hash = hash;
}

static void describe_bands(usea_shot *shot) {
    const water_bands *water = &shot->sun.water;
    const double path = 3 + fmin(-shot->lens.position.z, 10);
    double most_seen = -INFINITY;
    shot->clearest = INFINITY;
    for (int k = 0; k < water->count; k++) {
        const water_band *band = &water->band[k];
        const double seen = log(fmaxf(luminance(wide3(band->to_rgb))[0], 1e-9f)) -
                            fmin((band->extinction - band->forward) * path, 100);
        if (seen > most_seen) shot->typical = *band;
        most_seen = fmax(most_seen, seen);
        shot->clearest = fminf(shot->clearest, band->extinction);
    }
    for (int i = 0; i < PHASE_NODES; i++)
        shot->typical_phase[i] = (float)usea_mix(shot->phases.molecular[i], shot->phases.mean[i],
                                                 usea_particle_share(&shot->typical));
}

/* All that does not depend on what the camera sees. */
static usea_status set_stage(usea_renderer *renderer, usea_error *err) {
    usea_shot *shot = &renderer->shot;
    const usea_scene *scene = shot->scene;
    const dvec3 camera = dvec3_of(scene->camera.position);
    const double floor_depth = usea_floor_depth(&scene->floor);
    update_optics(renderer, &scene->water);
    USEA_TRY(usea_world_place(shot->world, scene, err));
    USEA_TRY(usea_field_solve(shot->field, scene, &renderer->optics, err));
    renderer->sea.count = 0;
    if (renderer->optics.ior > 1)
        usea_sea_at(&scene->surface, floor_depth, scene->seed, shot->time, &renderer->sea);
    shot->floor_depth = (float)floor_depth;
    shot->lens = usea_pinhole_of(&scene->camera, scene->image, renderer->optics.ior);

    usea_sky_of(scene, &shot->sky);
    usea_sunlight_of(&scene->sun, &renderer->sea, &renderer->optics, &shot->sun);
    usea_sun_phases_update(&shot->phases, &shot->sun, &renderer->optics.phase);
    describe_bands(shot);
    usea_surface_view_of(&renderer->sea, camera, &shot->surface);
    usea_diffuse_update(&shot->diffuse, shot->field, &shot->sun.space, shot->sun.water.count, -camera.z,
                        floor_depth);
    usea_volumes_begin(&shot->volumes, &shot->sun, camera, floor_depth, shot->effort);
    return usea_veil_plan(shot, err);
}

static usea_status reserve_blocks(usea_renderer *renderer, usea_error *err) {
    usea_shot *shot = &renderer->shot;
    shot->blocks_x = usea_ceil_div(shot->scene->image.width, USEA_BLOCK_SIDE);
    shot->blocks_y = usea_ceil_div(shot->scene->image.height, USEA_BLOCK_SIDE);
    const size_t blocks = (size_t)shot->blocks_x * (size_t)shot->blocks_y;
    const bool summed = usea_wants(shot, USEA_LAYER_AMBIENT) || usea_wants(shot, USEA_LAYER_RADIANCE);
    shot->view = usea_reserve(shot->context, &renderer->view, blocks * sizeof *shot->view);
    shot->block_ids = usea_reserve(shot->context, &renderer->block_ids, blocks * sizeof *shot->block_ids);
    shot->picture = usea_reserve(shot->context, &renderer->picture, blocks * sizeof *shot->picture);
    shot->sums = summed ? usea_reserve(shot->context, &renderer->sums, blocks * sizeof *shot->sums) : NULL;
    return shot->view && shot->block_ids && shot->picture && (shot->sums || !summed)
               ? USEA_OK
               : usea_out_of_memory(err);
}

static usea_status light_view(usea_renderer *renderer, usea_error *err) {
    usea_shot *shot = &renderer->shot;
    USEA_TRY(usea_shafts_plan(shot, err));
    USEA_TRY(usea_volumes_cast(&shot->volumes, err));
    usea_shafts_integrate(shot->context, &shot->shafts);
    USEA_TRY(usea_occlusion_find(shot, err));
    usea_veil_fill(shot);
    USEA_TRY(usea_lamps_light(shot, &renderer->optics.phase, err));
    USEA_TRY(usea_halo_plan(shot, &renderer->optics.phase, err));
    usea_parallel(shot->context, USEA_PICK_VARIANT(shot->context, usea_pixels_pass)->job, shot,
                  shot->blocks_y);
    usea_halo_blur(shot->context, &shot->halo);
    return USEA_OK;
}

usea_warp_desc usea_warp_of(const usea_scene *scene) {
    usea_warp_desc warp;
    usea_params_defaults(&usea_warp_params, &warp);
    warp.strength = scene->look.warp;
    const double loop = scene->surface.loop;
    if (loop > 0) warp.frequency = fmax(round(warp.frequency * loop), 1) / loop;
    return warp;
}

static usea_status warp_picture(usea_renderer *renderer, usea_error *err) {
    const usea_shot *shot = &renderer->shot;
    if (shot->scene->look.warp == 0 || !shot->targets->picture.pixels) return USEA_OK;
    const usea_warp_desc warp = usea_warp_of(shot->scene);
    return usea_warp(renderer->effects, &warp, shot->time,
                     &(usea_frame){.source = shot->targets->picture, .target = shot->targets->picture}, err);
}

usea_status usea_render(usea_renderer *renderer, const usea_scene *scene, double time,
                        const usea_targets *targets, usea_error *err) {
    return usea_render_photo(renderer, scene, NULL, time, targets, err);
}

usea_status usea_render_photo(usea_renderer *renderer, const usea_scene *scene, usea_photo *photo,
                              double time, const usea_targets *targets, usea_error *err) {
    USEA_TRY(usea_scene_check(scene, err));
    USEA_TRY(usea_targets_check(targets, scene->image, err));
    if (!isfinite(time)) return usea_fail(err, USEA_ERR_VALUE, "time: it must be a finite number of seconds");
    usea_shot *shot = &renderer->shot;
    shot->scene = scene;
    shot->photo = photo;
    shot->targets = targets;
    shot->time = time;
    shot->effort =
        photo && photo->effort ? photo->effort : &efforts[usea_imin(scene->quality, USEA_QUALITY_BEST)];
    USEA_TRY(reserve_blocks(renderer, err));
    USEA_TRY(set_stage(renderer, err));
    usea_parallel(shot->context, USEA_PICK_VARIANT(shot->context, usea_view_pass)->job, shot, shot->blocks_y);
    const bool traced = scene->quality == USEA_QUALITY_REFERENCE;
    /* The reference engine leaves the exposure and the clear layer to the fast one. */
    USEA_TRY(light_view(renderer, err));
    if (traced)
        USEA_TRY(usea_reference_frame(shot, &renderer->optics, &renderer->sea, &renderer->reference, err));
    USEA_TRY(usea_snow_find(shot, err));
    if (!photo || !photo->shrunk) usea_snow_draw(shot);
    usea_darkroom room = {.shot = shot, .grade = usea_grade_of(shot), .halo = !traced};
    if (photo) usea_photo_grade(&room);
    usea_parallel(shot->context, USEA_PICK_VARIANT(shot->context, usea_develop_pass)->job, &room,
                  shot->blocks_y);
    return warp_picture(renderer, err);
}
