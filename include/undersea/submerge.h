/* Puts a photo, or a frame of a clip, under water, with the renderer's own light. See docs/submerge.md. */
#ifndef UNDERSEA_SUBMERGE_H
#define UNDERSEA_SUBMERGE_H

#include <undersea/render.h>

typedef enum usea_setting {
    USEA_SETTING_POOL,
    USEA_SETTING_TROPICAL,
    USEA_SETTING_OCEAN,
    USEA_SETTING_LAKE,
    USEA_SETTING_DEEP
} usea_setting;

typedef enum usea_depth_kind {
    USEA_DEPTH_Z,       /* Along the camera's axis. */
    USEA_DEPTH_RANGE,   /* Along each pixel's ray. */
    USEA_DEPTH_INVERSE, /* Larger is nearer, in any unit: disparity, or a network's relative depth. */
} usea_depth_kind;

typedef enum usea_lit_by {
    USEA_LIT_BY_UNKNOWN, /* The photo's colours are taken for albedo. */
    USEA_LIT_BY_SCENE,   /* They are radiance under the scene's sun and sky, as the `clear` layer is. */
} usea_lit_by;

/* Start it with usea_params_defaults(); the table gives ranges, units and help. */
typedef struct usea_submerge_desc {
    usea_setting preset; /* Read only where no scene is given. */
    double strength;     /* 0 gives the source back exactly. */
    /* Metres to the nearest and the farthest thing, or USEA_AUTO: with no depth map, or a relative one. */
    double near, far;
    double horizon; /* With no depth map: where the ground ends, as a share of the height from the top. */
    double camera_depth; /* Metres, or USEA_AUTO for the scene's. The floor moves with the camera. */
    double pitch;        /* Degrees above level, or USEA_AUTO for the scene's. */
    usea_depth_kind depth_kind;
    double depth_scale; /* The map's units in a metre, or USEA_AUTO. */
    usea_lit_by lit_by;
} usea_submerge_desc;
USEA_API const usea_param_table usea_submerge_params;

/* Pictures have 1 to 4 channels and Rec. 709 primaries: integer samples are sRGB, and floats are linear.
 * All but `source` may have NULL pixels. */
typedef struct usea_submerge_frame {
    usea_image source;
    /* Of the source's size, in any format; it may be the source itself. Alpha is carried over. */
    usea_image target;
    /* Any size, stretched to the source; its first channel is read. 0, NaN and 65535 in 16 bits are holes,
     * and infinity is open water. */
    usea_image depth;
    /* Any size and format, stretched likewise. White is under water; black or clear stays as it is. */
    usea_image mask;
    /* As in usea_targets, of the source's size. Strength, mask and warp do not touch them. */
    usea_image layers[USEA_LAYER_COUNT];
} usea_submerge_frame;

/* A preset as a scene, to change before use. For depth maps it has no warp, particles or gain on caustics.
 * Its motion repeats after `surface.loop` seconds. */
USEA_API void usea_submerge_scene(usea_setting preset, bool with_depth, usea_scene *scene);

/* Keeps tables and working memory between frames. They speed a frame up, and never change it. */
typedef struct usea_submerger usea_submerger;

USEA_API usea_status usea_submerger_create(usea_context *context, usea_submerger **submerger,
                                           usea_error *err);
USEA_API void usea_submerger_destroy(usea_submerger *submerger);
/* `scene` may be NULL for the preset's. The photo takes the place of its `image` size and its objects. */
USEA_API usea_status usea_submerge(usea_submerger *submerger, const usea_submerge_desc *desc,
                                   const usea_scene *scene, double time, const usea_submerge_frame *frame,
                                   usea_error *err);

#endif
