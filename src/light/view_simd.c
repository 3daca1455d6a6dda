#include "light/view.h"

#include "light/photo.h"

void USEA_VARIANT(usea_trace_samples)(const usea_shot *shot, usea_samples *samples, usea_hits *hits) {
    EACH_PART(at)
        wstore(samples->rays.reach + at,
               usea_shape_is_assumed(shot)
                   ? wide(USEA_ENDLESS)
                   : USEA_VARIANT(usea_surface_range)(shot, load3(samples->rays.direction, at)));
    if (shot->photo)
        USEA_VARIANT(usea_photo_hits)(shot, samples, hits);
    else
        usea_world_trace(shot->world, &samples->rays, shot->lens.spread, USEA_COHERENT, hits);
}

static bool takes_reading(const usea_shot *shot, usea_reading reading) {
    if (!shot->sun.shines || !shot->sun.sea.count) return false;
    if (reading == USEA_READ_GLOW)
        return !usea_shape_is_assumed(shot) && shot->typical.glow > 0.1f * shot->typical.particles;
    return reading == USEA_READ_SHARP || shot->scene->water.dispersion > 0;
}

/* The finest cell worth casting for pixels `width` metres wide and `length` long. */
KERNEL wfloat cell_for(const usea_shot *shot, wfloat width, wfloat length, wfloat range) {
    const usea_size size = shot->scene->image;
    const float oversize =
        sqrtf((float)(size.width * size.width + size.height * size.height)) / shot->effort->caustic_pixels;
    /* Detail that the water has dimmed is not missed. */
    const wfloat dimmed = wmax(0.5f * range * shot->clearest, 1.0f);
    return wmax(width * (oversize > 1 ? oversize : 1), 0.25f * length) * dimmed * shot->effort->caustic_cell;
}

bool USEA_VARIANT(usea_receivers_of)(const usea_shot *shot, const usea_samples *samples,
                                     const usea_hits *hits, int at, usea_reading reading,
                                     usea_receivers *receivers) {
    if (!takes_reading(shot, reading)) return false;
    const sun_space *sun = &shot->sun.space;
    const wvec3 look = load3(samples->rays.direction, at), normal = load3(hits->normal, at);
    const wfloat range = wload(hits->range + at);
    const wbool live = both(both(wload_int(hits->id + at) != USEA_ID_NONE, range * shot->clearest < 8.0f),
                            dot3(normal, wide3(sun->in_water)) > -0.15f);
    if (!any_lane(live)) return false;
    wvec3 across, along;
    pixel_sides(shot, look, normal, range, &across, &along);
    along = to_sun_space(sun, along);
    /* A ripple's far side takes more taps, but no coarser a grid than the floor around it. */
    const wfloat length =
        pick(wload_int(hits->id + at) == USEA_ID_FLOOR, range * shot->lens.spread / wmax(-look.z, 0.02f),
             wsqrt(along.x * along.x + along.y * along.y));
    const wvec3 point = to_sun_space(sun, scale3(look, range));
    *receivers = (usea_receivers){.live = live,
                                  .u = point.x,
                                  .v = point.y,
                                  .depth = point.z - shot->lens.position.z,
                                  .long_u = along.x,
                                  .long_v = along.y};
    receivers->cell = cell_for(shot, range * shot->lens.spread, length, range);
    if (usea_shape_is_assumed(shot))
        USEA_VARIANT(usea_photo_assume_caustics)(shot, wload(samples->y + at), receivers);
    if (reading == USEA_READ_GLOW) {
        receivers->cell =
            wmax(3.0f * receivers->cell, (float)(USEA_GLOW_ANGLE / 4) * sun->secant * receivers->depth);
    } else if (reading != USEA_READ_SHARP) {
        /* Sea water's index at 450 nm is 0.0035 above green's, and at 620 nm as far below (Quan and Fry
         * 1995). */
        const float index_change =
            (reading == USEA_READ_BLUE ? 0.0035f : -0.0035f) * (float)shot->scene->water.dispersion;
        receivers->u += receivers->depth * (sun->shear * sun->secant * sun->secant * index_change / sun->ior);
    }
    return true;
}

static void write_geometry(const usea_shot *shot, const usea_samples *samples, const usea_hits *hits) {
    usea_colours transmittance;
    alignas(64) float range[USEA_PACKET], depth[USEA_PACKET], id[USEA_PACKET];
    EACH_PART(at) {
        const wfloat metres = wload(hits->range + at);
        const wbool hit = metres < USEA_ENDLESS;
        wstore(range + at, pick(hit, metres, INFINITY));
        wstore(depth + at,
               pick(hit, metres * dot3(load3(samples->rays.direction, at), wide3(shot->lens.forward)),
                    INFINITY));
        wstore(id + at, to_float(wload_int(hits->id + at)));
        wvec3 rgb = zero3();
        for (int k = 0; k < shot->sun.water.count; k++) {
            const wfloat events = shot->sun.water.band[k].extinction * metres;
            rgb = add_band(rgb, &shot->sun.water.band[k], pick(events < 55.0f, wexp(-events), 0.0f));
        }
        store3(transmittance.rgb, at, positive3(rgb));
    }
    const float *const packets[USEA_LAYER_COUNT] = {[USEA_LAYER_RANGE] = range,
                                                    [USEA_LAYER_DEPTH] = depth,
                                                    [USEA_LAYER_ID] = id,
                                                    [USEA_LAYER_NORMAL] = hits->normal[0],
                                                    [USEA_LAYER_ALBEDO] = hits->albedo[0],
                                                    [USEA_LAYER_TRANSMITTANCE] = transmittance.rgb[0]};
    for (int layer = USEA_LAYER_RANGE; layer <= USEA_LAYER_TRANSMITTANCE; layer++)
        usea_write_block(&shot->targets->layers[layer], samples->block_x, samples->block_y, packets[layer]);
}

static void view_row(void *arg, int block_y, int worker) {
    (void)worker;
    usea_shot *shot = arg;
    const bool geometry = usea_wants_any(shot, USEA_LAYER_RANGE, USEA_LAYER_TRANSMITTANCE);
    for (int block_x = 0; block_x < shot->blocks_x; block_x++) {
        const ptrdiff_t block = (ptrdiff_t)block_y * shot->blocks_x + block_x;
        usea_hits *hits = &shot->view[block];
        usea_samples samples;
        aim_at_centres(shot, block_x, block_y, &samples);
        USEA_VARIANT(usea_trace_samples)(shot, &samples, hits);
        if (geometry) write_geometry(shot, &samples, hits);
        shot->block_ids[block] = hits->id[0];
        EACH_PART(at) {
            if (any_lane(wload_int(hits->id + at) != hits->id[0])) shot->block_ids[block] = -1;
            usea_receivers receivers;
            for (int reading = 0; reading < USEA_READINGS; reading++)
                if (USEA_VARIANT(usea_receivers_of)(shot, &samples, hits, at, (usea_reading)reading,
                                                    &receivers))
                    USEA_VARIANT(usea_ask_caustics)(&shot->volumes, &receivers);
        }
    }
}

const usea_job_table USEA_VARIANT(usea_view_pass) = {view_row};
