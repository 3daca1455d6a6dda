/* Where a file puts its meshes: the up axis, the nodes' transforms and the skins. */
#include "io/model/import.h"

#include "base/context.h"
#include "base/error.h"
#include "base/vector.h"

#include <string.h>

static void multiply(const double a[3][4], const struct aiMatrix4x4 *m, double product[3][4]) {
    const double b[3][4] = {
        {m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 4; j++)
            product[i][j] =
                a[i][0] * b[0][j] + a[i][1] * b[1][j] + a[i][2] * b[2][j] + (j == 3 ? a[i][3] : 0);
}

static int setting(const struct aiMetadata *data, const char *key, int otherwise) {
    for (unsigned i = 0; data && i < data->mNumProperties; i++)
        if (data->mValues[i].mType == AI_INT32 && !strcmp(data->mKeys[i].data, key))
            return *(const int32_t *)data->mValues[i].mData;
    return otherwise;
}

/* FBX states its up axis. Y and Z are kept as they are; any other is turned to one of them. */
static void place_fbx_root(usea_import *import, double root[3][4]) {
    const int axis = setting(import->scene->mMetaData, "UpAxis", 1);
    const double sign = setting(import->scene->mMetaData, "UpAxisSign", 1) < 0 ? -1 : 1;
    const double kept[3][4] = {{1, 0, 0, 0}, {0, sign, 0, 0}, {0, 0, sign, 0}};
    const double from_x[3][4] = {{0, -sign, 0, 0}, {sign, 0, 0, 0}, {0, 0, 1, 0}};
    memcpy(root, axis == 0 ? from_x : kept, sizeof kept);
    import->up = axis == 2 ? USEA_UP_Z : USEA_UP_Y;
}

/* For most formats that stand on Z (Collada, 3DS, DXF), assimp turns the root to stand on Y. That is undone,
 * so that an object's `up` always speaks of the file's own axes. */
static void place_root(usea_import *import, double root[3][4]) {
    static const double kept[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    static const double raised[3][4] = {{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}};
    const struct aiMatrix4x4 *m = &import->scene->mRootNode->mTransformation;
    const float nearly = 1e-5f * m->a1;
    const bool turned =
        import->format != USEA_MODEL_GLTF && fabsf(m->b3 - m->a1) < nearly && fabsf(m->c2 + m->a1) < nearly;
    multiply(turned ? raised : kept, m, root);
    import->up = turned || import->format == USEA_MODEL_FACETED || import->format == USEA_MODEL_Z_UP
                     ? USEA_UP_Z
                     : USEA_UP_Y;
}

static bool make_room(usea_import *import, size_t *capacity, size_t more) {
    if (import->node_count + more <= *capacity) return true;
    *capacity = 2 * (import->node_count + more);
    usea_placed_node *longer = usea_alloc(import->context, *capacity, sizeof *longer);
    if (!longer) return false;
    if (import->nodes) memcpy(longer, import->nodes, import->node_count * sizeof *longer);
    usea_free(import->context, import->nodes);
    import->nodes = longer;
    return true;
}

usea_status usea_import_nodes(usea_import *import, usea_error *err) {
    size_t capacity = 0;
    if (!make_room(import, &capacity, 1)) return usea_out_of_memory(err);
    import->nodes[import->node_count++].node = import->scene->mRootNode;
    (import->format == USEA_MODEL_FBX ? place_fbx_root : place_root)(import, import->nodes->transform);
    for (size_t i = 0; i < import->node_count; i++) {
        const usea_placed_node parent = import->nodes[i];
        if (!make_room(import, &capacity, parent.node->mNumChildren)) return usea_out_of_memory(err);
        for (unsigned j = 0; j < parent.node->mNumChildren; j++) {
            if (!parent.node->mChildren[j]) continue;
            usea_placed_node *child = &import->nodes[import->node_count++];
            child->node = parent.node->mChildren[j];
            multiply(parent.transform, &child->node->mTransformation, child->transform);
        }
    }
    return USEA_OK;
}

static const usea_placed_node *node_named(const usea_import *import, const struct aiString *name) {
    for (size_t i = 0; i < import->node_count; i++)
        if (!strcmp(import->nodes[i].node->mName.data, name->data)) return &import->nodes[i];
    return import->nodes;
}

/* `shift` is 1 for a point and 0 for a direction. */
static void add_moved(double m[3][4], struct aiVector3D v, double shift, double weight, float *sum) {
    for (int i = 0; i < 3; i++)
        sum[i] += (float)(weight * (ddot(dvec3_of(m[i]), (dvec3){v.x, v.y, v.z}) + shift * m[i][3]));
}

usea_status usea_import_pose(const usea_import *import, const struct aiMesh *from, usea_imported_mesh *to,
                             usea_error *err) {
    const size_t count = from->mNumVertices;
    float *positions = usea_alloc(import->context, count, 7 * sizeof *positions);
    if (!positions) return usea_out_of_memory(err);
    float *normals = positions + 3 * count, *weights = normals + 3 * count;
    for (unsigned b = 0; b < from->mNumBones; b++) {
        const struct aiBone *bone = from->mBones[b];
        double pose[3][4];
        multiply(node_named(import, &bone->mName)->transform, &bone->mOffsetMatrix, pose);
        for (unsigned i = 0; i < bone->mNumWeights; i++) {
            const size_t vertex = bone->mWeights[i].mVertexId;
            const float weight = bone->mWeights[i].mWeight;
            if (vertex >= count) continue;
            add_moved(pose, from->mVertices[vertex], 1, weight, positions + 3 * vertex);
            if (from->mNormals) add_moved(pose, from->mNormals[vertex], 0, weight, normals + 3 * vertex);
            weights[vertex] += weight;
        }
    }
    /* A skin that leaves a vertex loose would tear, so its mesh stays as it was bound. */
    for (size_t i = 0; i < 3 * count; i++) {
        if (!(weights[i / 3] > 0)) {
            usea_free(import->context, positions);
            return USEA_OK;
        }
        positions[i] /= weights[i / 3];
    }
    to->mesh.positions = to->posed = positions;
    if (from->mNormals) to->mesh.normals = normals;
    return USEA_OK;
}
