/* Triangle models, from the caller's arrays or from a file. A scene's objects point to them. */
#ifndef UNDERSEA_MODEL_H
#define UNDERSEA_MODEL_H

#include <undersea/scene.h>

#define USEA_MAX_TRIANGLES 100000000

typedef enum usea_wrap { USEA_WRAP_REPEAT, USEA_WRAP_CLAMP, USEA_WRAP_MIRROR } usea_wrap;

/* Triangles of one material. Their colour is `colour` times the vertex colours times the texture. */
typedef struct usea_mesh {
    int vertex_count, triangle_count;
    const float *positions;    /* x, y, z for each vertex. */
    const uint32_t *triangles; /* Three vertex indices each. Both sides are solid. */
    const float *normals;      /* Optional x, y, z. Without them, all but creases are smoothed. */
    const float *uvs;          /* Optional u, v; (0, 0) is the texture's top left corner. */
    const float *colours;      /* Optional linear RGB. */
    float colour[3];           /* Linear RGB. */
    /* Optional. Integer samples are sRGB and floats are linear; alpha is ignored. Meshes that point to the
     * same picture share one copy of it. */
    const usea_image *texture;
    usea_wrap wrap[2];      /* Along u and v. */
    double transform[3][4]; /* To the model's space: three rows, with the shift in the last column. */
} usea_mesh;

/* No triangles, white, and no transform. */
USEA_API void usea_mesh_defaults(usea_mesh *mesh);

/* Copies what it needs. Triangles with no area or a corner that is not finite are dropped. `up` is the axis
 * that the meshes stand on; USEA_UP_AUTO is Z. */
USEA_API usea_status usea_model_create(usea_context *context, const usea_mesh *meshes, int count,
                                       usea_up_axis up, usea_model **model, usea_error *err);
/* Reads glTF, OBJ, PLY, STL, FBX or anything else that assimp does, with its textures. Not in the core. */
USEA_API usea_status usea_model_load(usea_context *context, const char *path, usea_model **model,
                                     usea_error *err);
/* The same with no colours, for an object that has its own albedo. It needs none of the textures. */
USEA_API usea_status usea_model_load_shape(usea_context *context, const char *path, usea_model **model,
                                           usea_error *err);
USEA_API void usea_model_destroy(usea_model *model);

/* The box around the model in its own units, once `up` has been turned to +Z. */
USEA_API void usea_model_bounds(const usea_model *model, usea_up_axis up, double low[3], double high[3]);
USEA_API int usea_model_triangles(const usea_model *model);
/* The files that loading read, from index 0: the model, its materials and textures. NULL past the last. */
USEA_API const char *usea_model_file(const usea_model *model, int index);

#endif
