/* Rendering a scene to a picture and to layers. */
#ifndef UNDERSEA_RENDER_H
#define UNDERSEA_RENDER_H

#include <undersea/scene.h>

/* Light is linear radiance in the water, in the units of the sun's irradiance per steradian. */
typedef enum usea_layer {
    USEA_LAYER_DIRECT,        /* From the sun or a lamp, reflected once by a solid and never scattered. */
    USEA_LAYER_SHAFTS,        /* From the sun or a lamp, scattered once by the water in view. */
    USEA_LAYER_SURFACE,       /* Leaves the water's surface and arrives unscattered. */
    USEA_LAYER_AMBIENT,       /* All the rest. */
    USEA_LAYER_RADIANCE,      /* The sum of those four. */
    USEA_LAYER_RANGE,         /* Metres along the ray through the pixel's centre; infinity for no hit. */
    USEA_LAYER_DEPTH,         /* The same along the camera's axis. */
    USEA_LAYER_NORMAL,        /* Of the solid that is hit, in world space; zero where there is none. */
    USEA_LAYER_ALBEDO,        /* Likewise. */
    USEA_LAYER_ID,            /* 0 for no solid, 1 for the floor, 2 and up for the objects. */
    USEA_LAYER_TRANSMITTANCE, /* exp(-(absorption + scattering) * range). */
    USEA_LAYER_CLEAR,         /* The view with the water taken away. */
    USEA_LAYER_COUNT
} usea_layer;

USEA_API const char *usea_layer_name(usea_layer layer);
/* 1 or 3. */
USEA_API int usea_layer_channels(usea_layer layer);

/* Where a frame goes. Each has the scene's size, or NULL pixels if it is not wanted. */
typedef struct usea_targets {
    usea_image picture;                  /* RGB or RGBA. Integer samples are sRGB; floats are linear. */
    usea_image layers[USEA_LAYER_COUNT]; /* Floats, with the layer's number of channels. */
} usea_targets;

/* Keeps tables and working memory between frames. They speed a frame up, and never change it. */
typedef struct usea_renderer usea_renderer;

USEA_API usea_status usea_renderer_create(usea_context *context, usea_renderer **renderer, usea_error *err);
USEA_API void usea_renderer_destroy(usea_renderer *renderer);
/* `time`, in seconds, moves the waves and the particles. */
USEA_API usea_status usea_render(usea_renderer *renderer, const usea_scene *scene, double time,
                                 const usea_targets *targets, usea_error *err);

#endif
