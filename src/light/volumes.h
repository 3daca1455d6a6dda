/* The illumination volumes of an endless sea, cut into level slices. Each slice has grids whose cells double
 * from level to level, and each grid has tiles. A frame first asks for the cells that it will read; only
 * those are cast. Caustics and shafts both read them. */
#ifndef USEA_LIGHT_VOLUMES_H
#define USEA_LIGHT_VOLUMES_H

#include "base/context.h"
#include "light/beams.h"
#include "light/effort.h"

#include <stdatomic.h>

enum { USEA_MOST_SLICES = 160, USEA_MOST_LEVELS = 24, USEA_TILE_SIDE = 128 };

typedef struct usea_slice {
    float depth;
    float cell; /* At level 0, which is for close-ups. Level 1 holds all that the sun's disc lets through. */
    int calm_level; /* From this level up, the light is even. */
    float blur;     /* Metres: the standard deviation that the disc and the waves left out give. */
    float stretch;  /* The root mean square, of the waves that are kept. */
    float spread;   /* The standard deviation among the deviations of the volumes that cross at a point. */
    float focused[USEA_SEA_WAVES];
} usea_slice;

/* A wave's "stretch" is how much it widens a volume by this depth; 1 is its focus. Far past their focus,
 * waves leave a faint, fine mottle that is better taken as blur than sampled: from `overfocused` on. */
void usea_slice_of(const usea_sunlight *light, double depth, double overfocused, usea_slice *slice);

/* Cells are counted from the one at the camera's own u and v. */
typedef struct usea_tile_key {
    int slice, level, x, y;
} usea_tile_key;

typedef struct usea_tile {
    _Atomic uint64_t key; /* 0 in a free slot. */
    atomic_int low[2], high[2];
    size_t offset;
} usea_tile;

/* One slice's grid at one level: cell = offset from the camera * per_metre + camera. */
typedef struct usea_grid {
    float per_metre, camera[2];
} usea_grid;

typedef struct usea_volumes {
    usea_context *context;
    const usea_sunlight *light;
    double camera[3]; /* In sun space. */
    float deviation_step;
    int extra_rays, slice_count;
    float slice_scale, slice_offset;
    usea_slice slices[USEA_MOST_SLICES];
    usea_grid grids[USEA_MOST_SLICES][USEA_MOST_LEVELS]; /* Below the calm level. */
    usea_tile *slots, **tiles;
    atomic_int tile_count;
    usea_buffer texels, scratch;
} usea_volumes;

/* Slices are evenly spaced in log2(depth + this). */
#define USEA_SLICE_BIAS 0.5f

KERNEL wfloat slice_at(const usea_volumes *volumes, wfloat depth) {
    const wfloat slice =
        wlog2(wmax(depth, 0.0f) + USEA_SLICE_BIAS) * volumes->slice_scale + volumes->slice_offset;
    return wclamp(slice, 0.0f, (float)(volumes->slice_count - 1));
}

usea_status usea_volumes_init(usea_context *context, usea_volumes *volumes, usea_error *err);
void usea_volumes_free(usea_volumes *volumes);
/* Forgets the last frame. An even-numbered slice lies on the floor, if it is finite. */
void usea_volumes_begin(usea_volumes *volumes, const usea_sunlight *light, dvec3 camera, double floor_depth,
                        const usea_effort *effort);

/* Asks to read from `low` to `high`, in cells, which may overhang the tile a little. Safe on any thread. */
void usea_volumes_ask(usea_volumes *volumes, usea_tile_key key, const float low[2], const float high[2]);
usea_status usea_volumes_cast(usea_volumes *volumes, usea_error *err);
/* Gives a tile's map and the cell of its first texel; false if nothing asked for it. */
bool usea_volumes_find(const usea_volumes *volumes, usea_tile_key key, beam_map *map, float first_cell[2]);

#endif
