/* A model file on its way from assimp's scene to meshes. */
#ifndef USEA_IO_MODEL_IMPORT_H
#define USEA_IO_MODEL_IMPORT_H

#include "io/model/files.h"
#include "io/picture.h"

#include <undersea/model.h>

#include <assimp/scene.h>

typedef enum usea_model_format {
    USEA_MODEL_OTHER,
    USEA_MODEL_GLTF,
    USEA_MODEL_FBX,
    USEA_MODEL_FACETED, /* Stands on Z, and comes with normals that say nothing of smoothness. */
    USEA_MODEL_Z_UP,    /* Any other that stands on Z and that assimp leaves so. */
} usea_model_format;

typedef struct usea_placed_node {
    const struct aiNode *node;
    double transform[3][4]; /* To the model's space. */
} usea_placed_node;

typedef struct usea_named_picture {
    struct aiString name;
    usea_picture picture;
} usea_named_picture;

/* One of assimp's meshes, converted when a node first uses it. */
typedef struct usea_imported_mesh {
    usea_mesh mesh;
    uint32_t *triangles;
    float *uvs, *colours, *posed; /* The last has positions, then normals. */
} usea_imported_mesh;

typedef struct usea_import {
    usea_context *context;
    usea_model_format format;
    bool shape_only;
    usea_model_files files;
    const struct aiScene *scene;
    usea_up_axis up;
    usea_placed_node *nodes;
    size_t node_count;
    usea_named_picture *pictures; /* Room for one a material. */
    int picture_count;
    usea_imported_mesh *meshes; /* As the scene's. */
    usea_mesh *placed;          /* One for each use of a mesh by a node. */
} usea_import;

/* Fills `nodes` and `up`. */
usea_status usea_import_nodes(usea_import *import, usea_error *err);
/* Moves a skinned mesh to where its bones hold it, in the model's space. */
usea_status usea_import_pose(const usea_import *import, const struct aiMesh *from, usea_imported_mesh *to,
                             usea_error *err);
/* Gives a mesh its texture, vertex colours and base colour. */
usea_status usea_import_material(usea_import *import, const struct aiMesh *from, usea_imported_mesh *to,
                                 usea_error *err);

#endif
