#include "light/snow.h"

#include "base/numbers.h"
#include "light/lamps/lamplight.h"
#include "light/shadows.h"

/* Metres. Only flakes come near enough to the lens to be out of focus, so only they are drawn so. */
static const float APERTURE_RADIUS = 0.004f, SHARP_RANGE = 2.0f, NEAREST_FLAKE = 0.06f;

/* Each lane is a cell. */
static int list_flakes(const usea_shot *shot, const snow_lattice *lattice, usea_flake *flakes) {
    const int side = lattice->side;
    const usea_size size = shot->scene->image;
    int count = 0;
    for (int first = 0; first < side * side * side; first += LANES) {
        const wint cell = lane_index() + first, row = to_int((to_float(cell) + 0.5f) / (float)side),
                   level = to_int((to_float(row) + 0.5f) / (float)side);
        const snow_flake flake = flake_in_cell(lattice, cell - row * side, row - level * side, level);
        const wfloat range = wsqrt(dot3(flake.place, flake.place) + 1e-9f),
                     depth = -shot->lens.position.z - flake.place.z;
        const wvec3 look = scale3(flake.place, 1.0f / range), pixel = pinhole_project(&shot->lens, look);
        const wfloat own = 0.5f * flake.diameter / range,
                     blur = APERTURE_RADIUS * wmax(1.0f / range - 1 / SHARP_RANGE, 0.0f);
        const wfloat radius = wmin(wsqrt((own * own + blur * blur) * pixel.z),
                                   0.5f * (float)(size.width + size.height)),
                     margin = 1.3f * radius + 2.0f;
        const wfloat area = PI_F * own * own * pixel.z * lattice->presence *
                            wease(2.5f - 2.5f * range / lattice->reach) *
                            wease(range / (NEAREST_FLAKE + lattice->size) - 1.0f);
        const wbool seen = (level < side) & (area > 0.0f) & (depth > -1.0f) &
                           (depth < shot->floor_depth + 1) & (pixel.x > -margin) &
                           (pixel.x < (float)size.width + margin) & (pixel.y > -margin) &
                           (pixel.y < (float)size.height + margin);
        for (unsigned bits = lane_bits(seen); bits; bits &= bits - 1) {
            const int i = __builtin_ctz(bits);
            flakes[count++] = (usea_flake){
                pixel.x[i], pixel.y[i], radius[i], range[i], vec3_of(lane_of(look, i)), {area[i], 0, 0}};
        }
    }
    return count;
}

/* A packet of flakes, and the irradiance of a card that would look as bright. */
typedef struct lit_flakes {
    wbool live[PACKET_PARTS];
    wvec3 look[PACKET_PARTS], point[PACKET_PARTS];
    wfloat range[PACKET_PARTS], light[PACKET_PARTS][MOST_BANDS];
} lit_flakes;

static void add_daylight(const usea_shot *shot, lit_flakes *flakes) {
    const sun_space *sun = &shot->sun.space;
    usea_rays rays;
    EACH_PART(at) {
        store3(rays.origin, at, flakes->point[at / LANES]);
        store3(rays.direction, at, wide3(sun->in_water));
        wstore(rays.reach + at, wide(1.0f));
    }
    const unsigned blocked =
        shot->sun.shines ? USEA_VARIANT(usea_sun_blocked)(shot->world, sun, &rays, NULL, USEA_SCATTERED) : 0;
    EACH_PART(at) {
        const int part = at / LANES;
        const wvec3 look = flakes->look[part];
        diffuse_irradiance(&shot->diffuse, sun, shot->sun.water.count, sub3(zero3(), look),
                           -look.z * flakes->range[part], flakes->live[part], flakes->light[part]);
        const wfloat shine = pick(lanes_of(blocked, at), 0.0f,
                                  sun->secant * flake_shine(-dot3(look, wide3(sun->in_water)))),
                     path = wmax(-flakes->point[part].z, 0.0f) * sun->secant;
        for (int k = 0; k < shot->sun.water.count; k++)
            flakes->light[part][k] +=
                shine * shot->sun.water.band[k].beam * wexp(-shot->sun.water.band[k].extinction * path);
    }
}

static void add_lamp(const usea_shot *shot, const usea_lit_lamp *lamp, lit_flakes *flakes) {
    lamp_sight sight[PACKET_PARTS];
    for (int part = 0; part < PACKET_PARTS; part++) {
        sight[part] = sight_from(lamp, flakes->point[part]);
        sight[part].radius = wmax(sight[part].radius, NEAREST_FLAKE);
    }
    const unsigned blocked = USEA_VARIANT(usea_lamp_blocked)(shot, lamp, sight, flakes->live, USEA_SCATTERED);
    EACH_PART(at) {
        const int part = at / LANES;
        const wfloat seen = pick(lanes_of(blocked, at), 0.0f, 1.0f),
                     shine = flake_shine(dot3(sight[part].outward, flakes->look[part]));
        lamp_irradiance light = {0};
        add_irradiance(lamp, shot->lamps.spread, &sight[part], sub3(zero3(), sight[part].outward),
                       flakes->live[part], seen, seen, &light);
        for (int k = 0; k < shot->sun.water.count; k++)
            flakes->light[part][k] += shine * (light.direct[k] + light.scattered[k]);
    }
}

static void light_flakes(void *arg, int packet, int worker) {
    (void)worker;
    const usea_shot *shot = arg;
    usea_flake *list = (usea_flake *)shot->snow.flakes.data + (ptrdiff_t)packet * USEA_PACKET;
    const int count = usea_imin(shot->snow.count - packet * USEA_PACKET, USEA_PACKET);
    lit_flakes flakes;
    EACH_PART(at) {
        const int part = at / LANES;
        const wint word = wmin_int(lane_index() + at, count - 1) * (int)(sizeof *list / sizeof(float));
        flakes.live[part] = lane_index() + at < count;
        flakes.look[part] =
            make3(fetch(&list->look.x, word), fetch(&list->look.y, word), fetch(&list->look.z, word));
        flakes.range[part] = fetch(&list->range, word);
        flakes.point[part] = along3(wide3(shot->lens.position), flakes.look[part], flakes.range[part]);
    }
    add_daylight(shot, &flakes);
    for (int i = 0; usea_has_lamps(shot) && i < shot->lamps.count; i++)
        add_lamp(shot, &shot->lamps.lamps[i], &flakes);
    const wvec3 colour = wide3(vec3_of(dscale(dvec3_of(shot->scene->particles.albedo), 1 / USEA_PI)));
    EACH_PART(at) {
        wvec3 rgb = zero3();
        for (int k = 0; k < shot->sun.water.count; k++) {
            const water_band *band = &shot->sun.water.band[k];
            rgb = add_band(rgb, band,
                           band_of(band, colour) * flakes.light[at / LANES][k] *
                               wexp(-band->extinction * flakes.range[at / LANES]));
        }
        for (int i = at; i < usea_imin(at + LANES, count); i++)
            list[i].light = vec3_of(dscale(lane_of(rgb, i - at), list[i].light.x));
    }
}

static void draw_in_block(const usea_shot *shot, const usea_flake *flake, int block_x, int block_y) {
    const ptrdiff_t block = (ptrdiff_t)block_y * shot->blocks_x + block_x;
    EACH_PART(at) {
        const wfloat x = to_float(((lane_index() + at) & 3) + block_x * USEA_BLOCK_SIDE) + 0.5f - flake->x,
                     y = to_float(((lane_index() + at) >> 2) + block_y * USEA_BLOCK_SIDE) + 0.5f - flake->y;
        const wfloat share = flake_disc(flake->radius, wsqrt(x * x + y * y)) *
                             flake_clearance(flake->range, wload(shot->view[block].range + at));
        store3(shot->picture[block].rgb, at,
               along3(load3(shot->picture[block].rgb, at), wide3(flake->light), share));
        if (shot->sums)
            store3(shot->sums[block].ambient.rgb, at,
                   along3(load3(shot->sums[block].ambient.rgb, at), wide3(flake->light), share));
    }
}

static void draw_stripe(void *arg, int stripe, int worker) {
    (void)worker;
    const usea_shot *shot = arg;
    const usea_flake *flakes = shot->snow.flakes.data;
    const int top = stripe * USEA_SNOW_STRIPE, bottom = usea_imin(top + USEA_SNOW_STRIPE, shot->blocks_y) - 1;
    for (const usea_flake *flake = flakes; flake < flakes + shot->snow.count; flake++) {
        const float extent = flake_extent(flake->radius);
        const int last_y = usea_imin((int)((flake->y + extent) / USEA_BLOCK_SIDE), bottom),
                  last_x = usea_imin((int)((flake->x + extent) / USEA_BLOCK_SIDE), shot->blocks_x - 1);
        for (int y = usea_imax((int)((flake->y - extent) / USEA_BLOCK_SIDE), top); y <= last_y; y++)
            for (int x = usea_imax((int)((flake->x - extent) / USEA_BLOCK_SIDE), 0); x <= last_x; x++)
                draw_in_block(shot, flake, x, y);
    }
}

const usea_snow_jobs USEA_VARIANT(usea_snow_jobs_for) = {list_flakes, light_flakes, draw_stripe};
