#include "light/photo.h"

static void read_block(const usea_photo *photo, const float *plane, int block_x, int block_y,
                       float packet[USEA_PACKET]) {
    const float *from = plane + (block_y * photo->stride + block_x) * USEA_BLOCK_SIDE;
    for (ptrdiff_t y = 0; y < USEA_BLOCK_SIDE; y++)
        memcpy(packet + y * USEA_BLOCK_SIDE, from + y * photo->stride, USEA_BLOCK_SIDE * sizeof *packet);
}

static void write_block(const usea_photo *photo, float *plane, int block_x, int block_y,
                        const float packet[USEA_PACKET]) {
    float *to = plane + (block_y * photo->stride + block_x) * USEA_BLOCK_SIDE;
    for (ptrdiff_t y = 0; y < USEA_BLOCK_SIDE; y++)
        memcpy(to + y * photo->stride, packet + y * USEA_BLOCK_SIDE, USEA_BLOCK_SIDE * sizeof *packet);
}

/* Where a pixel's ray is one metre along the camera's axis. */
KERNEL wvec3 on_image_plane(const pinhole *lens, wfloat x, wfloat y) {
    const wvec3 ray = pinhole_ray(lens, x, y);
    return scale3(ray, 1.0f / dot3(ray, wide3(lens->forward)));
}

/* The surface is on_image_plane / nearness; this is the cross product of its two derivatives. */
KERNEL wvec3 normal_from_slopes(const pinhole *lens, wfloat x, wfloat y, wfloat nearness, wfloat slope_x,
                                wfloat slope_y) {
    const wvec3 point = on_image_plane(lens, x, y);
    const wvec3 across = along3(sub3(on_image_plane(lens, x + 0.5f, y), on_image_plane(lens, x - 0.5f, y)),
                                point, -slope_x / nearness);
    const wvec3 down = along3(sub3(on_image_plane(lens, x, y + 0.5f), on_image_plane(lens, x, y - 0.5f)),
                              point, -slope_y / nearness);
    return unit3(cross3(unit3(down), unit3(across)));
}

/* With no shape to go by, all of the photo leans back alike, and so is evenly lit. */
KERNEL wvec3 assumed_normal(const pinhole *lens) {
    return unit3(along3(make3(wide(0.0f), wide(0.0f), wide(1.0f)), wide3(lens->forward), wide(-0.45f)));
}

/* Divides out the sun and sky, as they would fall on each solid in air with nothing in their way. */
static void remove_dry_light(const usea_shot *shot, const usea_rays *rays, usea_hits *hits) {
    usea_hits white = *hits;
    wvec3 light[PACKET_PARTS];
    EACH_PART(at) store3(white.albedo, at, grey3(wide(1.0f)));
    USEA_VARIANT(usea_dry_light)(shot, rays, &white, light);
    EACH_PART(at) {
        const wvec3 rgb = load3(hits->albedo, at), on = light[at / LANES];
        store3(hits->albedo, at,
               make3(wmin(rgb.x / wmax(on.x, 1e-20f), 1.0f), wmin(rgb.y / wmax(on.y, 1e-20f), 1.0f),
                     wmin(rgb.z / wmax(on.z, 1e-20f), 1.0f)));
    }
}

void USEA_VARIANT(usea_photo_hits)(const usea_shot *shot, const usea_samples *samples, usea_hits *hits) {
    const usea_photo *photo = shot->photo;
    const pinhole *lens = &shot->lens;
    /* A rendered depth map holds the surface too, so what lies within 15 cm of it is taken for it. */
    const float under_water = fmaxf(1 + 0.15f / lens->position.z, 0.7f);
    alignas(64) float nearness[USEA_PACKET], slope[2][USEA_PACKET];
    read_block(photo, photo->nearness, samples->block_x, samples->block_y, nearness);
    for (int c = 0; c < 3; c++)
        read_block(photo, photo->colour[c], samples->block_x, samples->block_y, hits->albedo[c]);
    for (int axis = 0; axis < 2 && !photo->assumed; axis++)
        read_block(photo, photo->slope[axis], samples->block_x, samples->block_y, slope[axis]);
    EACH_PART(at) {
        const wvec3 look = load3(samples->rays.direction, at);
        const wfloat near = wmax(wload(nearness + at), 0.5f / USEA_ENDLESS),
                     reach = wload(samples->rays.reach + at);
        wfloat range = 1.0f / (near * dot3(look, wide3(lens->forward)));
        if (photo->assumed) range = wmin(range, -0.7f * lens->position.z / wmax(look.z, 1e-9f));
        const wbool solid = photo->assumed ? wide_int(-1) : range < reach * under_water;
        const wvec3 normal = photo->assumed
                                 ? assumed_normal(lens)
                                 : normal_from_slopes(lens, wload(samples->x + at), wload(samples->y + at),
                                                      near, wload(slope[0] + at), wload(slope[1] + at));
        wstore(hits->range + at, pick(solid, range, reach));
        wstore_int(hits->id + at, solid & USEA_ID_FIRST_OBJECT);
        store3(hits->normal, at, pick3(solid, normal, zero3()));
        store3(hits->albedo, at, pick3(solid, load3(hits->albedo, at), zero3()));
        wstore(hits->lift + at, wide(0.0f));
    }
    if (photo->dry_lit) remove_dry_light(shot, &samples->rays, hits);
}

void USEA_VARIANT(usea_photo_assume_caustics)(const usea_shot *shot, wfloat y, usea_receivers *receivers) {
    const float below_camera = 1, softest = 0.06f; /* Metres. */
    const float slice = slice_at(&shot->volumes, wide(below_camera - shot->lens.position.z))[0];
    const wfloat share = usea_photo_caustic_share(shot, y), faded = 1.0f - share;
    /* The backdrop is unrolled onto the ground, or the pattern would run down it in streaks. */
    const wvec3 ahead = to_sun_space(&shot->sun.space, wide3(shot->lens.forward));
    const wfloat rise = -shot->lens.position.z - receivers->depth;
    receivers->u += (ahead.x + shot->sun.space.shear) * rise;
    receivers->v += ahead.y * rise;
    receivers->depth = wide(shot->volumes.slices[(int)slice].depth);
    receivers->cell = wmax(receivers->cell, softest * faded * faded);
    receivers->live &= share > 0.0f;
}

void USEA_VARIANT(usea_photo_store_gain)(const usea_shot *shot, int block_x, int block_y,
                                         const usea_colours *reflected) {
    alignas(64) float brightness[USEA_PACKET];
    EACH_PART(at) wstore(brightness + at, wmax(luminance(load3(reflected->rgb, at)), 0.0f));
    write_block(shot->photo, shot->photo->gain, block_x, block_y, brightness);
}

/* The gain is true to a colour's brightness. What the one tint misses of its hue goes into the addend, so the
 * photo as the renderer had it is developed exactly. */
void USEA_VARIANT(usea_photo_develop)(const usea_darkroom *room, int block_x, int block_y,
                                      const wvec3 radiance[PACKET_PARTS]) {
    const usea_photo *photo = room->shot->photo;
    alignas(64) float gains[USEA_PACKET];
    usea_colours colours, added;
    read_block(photo, photo->gain, block_x, block_y, gains);
    for (int c = 0; c < 3; c++) read_block(photo, photo->colour[c], block_x, block_y, colours.rgb[c]);
    EACH_PART(at) {
        const wvec3 colour = load3(colours.rgb, at);
        const wfloat gain = wload(gains + at) / dot3(colour, wide3(photo->seen));
        wstore(gains + at, gain);
        store3(added.rgb, at,
               along3(graded(&room->grade, radiance[at / LANES]), graded(&photo->tint, colour), -gain));
    }
    write_block(photo, photo->gain, block_x, block_y, gains);
    for (int c = 0; c < 3; c++) write_block(photo, photo->added[c], block_x, block_y, added.rgb[c]);
}
