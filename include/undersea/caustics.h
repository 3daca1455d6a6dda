/* Caustic textures that tile and loop: sunlight, refracted by the waves, on a level plane at the floor's
 * depth. They are seen from above, with +X to the right and +Y up, and the origin at the bottom left. */
#ifndef UNDERSEA_CAUSTICS_H
#define UNDERSEA_CAUSTICS_H

#include <undersea/scene.h>

typedef enum usea_caustics_encoding { USEA_CAUSTICS_LINEAR, USEA_CAUSTICS_SRGB } usea_caustics_encoding;

/* Described by `usea_caustics_params`. */
typedef struct usea_caustics_desc {
    double tile_size; /* Metres along the texture's longer side. Pixels are square. */
    double loop;      /* Seconds; 0 is never. */
    double speed;     /* Artistic: 1 is real time. */
    double spread;    /* 0 keeps the wind sea's directions; 1 sends its waves every way. */
    double white;     /* The irradiance that an integer sample's largest value stands for. */
    usea_caustics_encoding encoding;
} usea_caustics_desc;

USEA_API const usea_param_table usea_caustics_params;

/* Where a frame goes. All have one size; one with NULL pixels is not made. */
typedef struct usea_caustics_targets {
    /* The irradiance over its mean, which under flat water is 1. Floats hold just that. Alpha is opaque, and
     * only RGB shows `water.dispersion`. */
    usea_image picture;
    usea_image height; /* One float: metres above the mean level. */
    usea_image normal; /* Three floats: the surface's unit normal, with Y up the picture as in OpenGL. */
} usea_caustics_targets;

/* A scene key whose default is not the renderer's, with its value as text. */
typedef struct usea_caustics_default {
    const char *key, *value;
} usea_caustics_default;

/* For usea_document_set_default. NULL past the last. */
USEA_API const usea_caustics_default *usea_caustics_default_at(int index);
/* usea_scene_defaults, and then those: water that draws a crisp net. */
USEA_API void usea_caustics_scene_defaults(usea_scene *scene);

/* Seconds after which the frames repeat, with USEA_AUTO worked out; 0 for never. */
USEA_API double usea_caustics_period(const usea_caustics_desc *desc, const usea_scene *scene);

/* Keeps working memory between frames. */
typedef struct usea_caustics usea_caustics;

USEA_API usea_status usea_caustics_create(usea_context *context, usea_caustics **caustics, usea_error *err);
USEA_API void usea_caustics_destroy(usea_caustics *caustics);
/* Of the scene it reads `seed`, `surface`, `floor.depth`, the sun's place and diameter, and the water's `ior`
 * and `dispersion`. Each wave is moved to the nearest one that fits the tile and the loop. */
USEA_API usea_status usea_caustics_draw(usea_caustics *caustics, const usea_caustics_desc *desc,
                                        const usea_scene *scene, double time,
                                        const usea_caustics_targets *targets, usea_error *err);
/* Metres that the heights of a texture of this size stay within, for storing them as integers: the sum of the
 * amplitudes, or five standard deviations if that is less. It does not change with time. */
USEA_API usea_status usea_caustics_height_range(const usea_caustics_desc *desc, const usea_scene *scene,
                                                usea_size size, double *range, usea_error *err);

#endif
