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

struct usea_renderer {
    usea_shot shot;
    usea_optics optics;
    uint64_t water_hash; /* Of the settings that `optics` came from. */
    usea_sea sea;
    usea_effects *effects;
    usea_buffer view, block_ids, picture, sums, reference, half_size;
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
    if (!USEA_SMALL_BUILD) usea_lamps_free(shot->context, &shot->lamps);
    usea_effects_destroy(renderer->effects);
    usea_buffer *buffers[] = {&renderer->view,
                              &renderer->block_ids,
                              &renderer->picture,
                              &renderer->sums,
                              &renderer->reference,
                              &renderer->half_size,
                              &shot->veil.table,
                              &shot->halo.memory,
                              &shot->snow.flakes,
                              &shot->occlusion.solid_probes,
                              &shot->occlusion.water_probes};
    for (int i = 0; i < USEA_COUNT(buffers); i++) usea_buffer_free(shot->context, buffers[i]);
    usea_free(shot->context, renderer);
}

/* Finding bands for a user's spectrum is slow enough to be worth doing once. */
static void update_optics(usea_renderer *renderer, const usea_water *water) {
    uint64_t hash = 0;
    for (int i = 0; i < usea_water_params.count; i++) {
        double values[4] = {0};
        usea_param_read(&usea_water_params.params[i], water, values);
        hash = usea_hash_numbers(hash, values, 4);
    }
    for (const usea_spectrum_row *row = water->spectrum; row && row < water->spectrum + water->spectrum_rows;
         row++)
        hash = usea_hash_numbers(hash, (const double[]){row->wavelength_nm, row->absorption, row->scattering},
                                 3);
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
        const double seen = logf(fmaxf(luminance(wide3(band->to_rgb))[0], 1e-9f)) -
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

/* Lets the host cancel between passes. The reference engine, which runs after them, reports its own progress.
 */
static usea_status keep_going(const usea_shot *shot, double done, usea_error *err) {
    return usea_keep_going(shot->context, shot->scene->quality == USEA_QUALITY_REFERENCE ? 0 : done, err);
}

static usea_status light_view(usea_renderer *renderer, usea_error *err) {
    usea_shot *shot = &renderer->shot;
    USEA_TRY(keep_going(shot, 0.2, err));
    USEA_TRY(usea_shafts_plan(shot, err));
    USEA_TRY(usea_volumes_cast(&shot->volumes, err));
    usea_shafts_integrate(shot->context, &shot->shafts);
    USEA_TRY(keep_going(shot, 0.4, err));
    USEA_TRY(usea_occlusion_find(shot, err));
    usea_veil_fill(shot);
    if (!USEA_SMALL_BUILD) USEA_TRY(usea_lamps_light(shot, &renderer->optics.phase, err));
    USEA_TRY(keep_going(shot, 0.5, err));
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

static usea_status render_passes(usea_renderer *renderer, const usea_scene *scene,
                                 const usea_targets *targets, bool keeps_negatives, usea_error *err) {
    usea_shot *shot = &renderer->shot;
    shot->scene = scene;
    shot->targets = targets;
    USEA_TRY(reserve_blocks(renderer, err));
    USEA_TRY(set_stage(renderer, err));
    usea_parallel(shot->context, USEA_PICK_VARIANT(shot->context, usea_view_pass)->job, shot, shot->blocks_y);
    if (!shot->photo && !targets->picture.pixels && !usea_wants_light(shot)) return USEA_OK;
    const bool traced = !USEA_SMALL_BUILD && scene->quality == USEA_QUALITY_REFERENCE;
    /* The reference engine leaves the exposure and the clear layer to the fast one. */
    USEA_TRY(light_view(renderer, err));
    if (traced)
        USEA_TRY(usea_reference_frame(shot, &renderer->optics, &renderer->sea, &renderer->reference, err));
    USEA_TRY(usea_snow_find(shot, err));
    if (!shot->photo || !shot->photo->shrunk) usea_snow_draw(shot);
    usea_darkroom room = {
        .shot = shot, .grade = usea_grade_of(shot), .halo = !traced, .keeps_negatives = keeps_negatives};
    if (shot->photo) usea_photo_grade(&room);
    usea_parallel(shot->context, USEA_PICK_VARIANT(shot->context, usea_develop_pass)->job, &room,
                  shot->blocks_y);
    return USEA_OK;
}

/* A large draft's picture is rendered at half its size. Its layers are not. */
static usea_status render_enlarged(usea_renderer *renderer, const usea_scene *scene,
                                   const usea_targets *targets, usea_error *err) {
    usea_shot *shot = &renderer->shot;
    usea_targets layers = *targets;
    layers.picture.pixels = NULL;
    shot->targets = &layers;
    if (usea_wants_any(shot, USEA_LAYER_DIRECT, USEA_LAYER_CLEAR))
        USEA_TRY(render_passes(renderer, scene, &layers, false, err));

    usea_scene half = *scene;
    const pinhole lens = usea_pinhole_of(&scene->camera, scene->image, 1);
    const double intrinsics[4] = {lens.focal_x / 2, lens.focal_y / 2, lens.centre_x / 2 - 0.5,
                                  lens.centre_y / 2 - 0.5};
    memcpy(half.camera.intrinsics, intrinsics, sizeof intrinsics);
    half.image = (usea_size){usea_ceil_div(scene->image.width, 2), usea_ceil_div(scene->image.height, 2)};
    usea_image small = {NULL, half.image.width, half.image.height,
                        3,    USEA_F32,         (ptrdiff_t)sizeof(float[3]) * half.image.width};
    small.pixels =
        usea_reserve(shot->context, &renderer->half_size, (size_t)small.stride * (size_t)small.height);
    if (!small.pixels) return usea_out_of_memory(err);
    /* Steps in an edge would be twice the size. */
    const usea_effort *effort = shot->effort;
    usea_effort smoothed = *effort;
    smoothed.edge_samples = 4;
    shot->effort = &smoothed;
    const usea_status status = render_passes(renderer, &half, &(usea_targets){.picture = small}, true, err);
    shot->scene = scene;
    shot->targets = targets;
    shot->effort = effort;
    USEA_TRY(status);
    usea_darkroom room = {.shot = shot, .grade = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .half_size = small};
    usea_parallel(shot->context, USEA_PICK_VARIANT(shot->context, usea_enlarge_pass)->job, &room,
                  usea_ceil_div(scene->image.height, USEA_BLOCK_SIDE));
    return USEA_OK;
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
    shot->photo = photo;
    shot->time = time;
    shot->effort = photo && photo->effort ? photo->effort : usea_effort_of(scene->quality);
    const bool enlarged = !USEA_SMALL_BUILD && !photo && scene->quality == USEA_QUALITY_DRAFT &&
                          targets->picture.pixels && scene->image.width * scene->image.height > 1280 * 720;
    USEA_TRY(enlarged ? render_enlarged(renderer, scene, targets, err)
                      : render_passes(renderer, scene, targets, false, err));
    return warp_picture(renderer, err);
}
