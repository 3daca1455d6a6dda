#include "scene/model.h"

#include "base/context.h"
#include "base/error.h"
#include "base/numbers.h"
#include "scene/facets.h"

#include <stdatomic.h>
#include <string.h>

void usea_mesh_defaults(usea_mesh *mesh) {
    *mesh = (usea_mesh){.colour = {1, 1, 1}, .transform = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

static dvec3 vertex_of(const usea_mesh *mesh, uint32_t index) {
    const dvec3 v = dvec3_of_floats(mesh->positions + 3 * (size_t)index);
    const double(*rows)[4] = mesh->transform;
    return (dvec3){ddot(dvec3_of(rows[0]), v) + rows[0][3], ddot(dvec3_of(rows[1]), v) + rows[1][3],
                   ddot(dvec3_of(rows[2]), v) + rows[2][3]};
}

/* Normals turn by the cofactors of the transform. */
static dvec3 vertex_normal(const usea_mesh *mesh, uint32_t index) {
    const dvec3 n = dvec3_of_floats(mesh->normals + 3 * (size_t)index);
    const dvec3 x = dvec3_of(mesh->transform[0]), y = dvec3_of(mesh->transform[1]),
                z = dvec3_of(mesh->transform[2]);
    return (dvec3){ddot(dcross(y, z), n), ddot(dcross(z, x), n), ddot(dcross(x, y), n)};
}

/* Twice the area; 0 for a triangle that is to be dropped. */
static double usable_area(const usea_mesh *mesh, const uint32_t *triangle, dvec3 corners[3]) {
    for (int i = 0; i < 3; i++) corners[i] = vertex_of(mesh, triangle[i]);
    const dvec3 a = dsub(corners[1], corners[0]), b = dsub(corners[2], corners[0]);
    const double area = dlength(dcross(a, b));
    return isfinite(area) && area > 1e-14 * ddot(a, a) ? area : 0;
}

static usea_status check_mesh(const usea_mesh *mesh, int index, usea_error *err) {
    if (mesh->vertex_count < 0 || mesh->triangle_count < 0 ||
        (mesh->triangle_count && (!mesh->positions || !mesh->triangles)))
        return usea_fail(err, USEA_ERR_VALUE, "mesh %d: a count is negative, or an array is missing", index);
    if (mesh->texture && !mesh->uvs)
        return usea_fail(err, USEA_ERR_VALUE, "mesh %d: a texture needs uvs", index);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        if (mesh->triangles[i] >= (uint32_t)mesh->vertex_count)
            return usea_fail(err, USEA_ERR_VALUE, "mesh %d: triangle %zu names vertex %u, of %d", index,
                             i / 3, mesh->triangles[i], mesh->vertex_count);
    return USEA_OK;
}

/* Finds the model's box, and the number of its usable triangles. */
static int measure(const usea_mesh *meshes, int count, usea_model *model) {
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    int usable = 0;
    for (const usea_mesh *mesh = meshes; mesh < meshes + count; mesh++)
        for (int t = 0; t < mesh->triangle_count; t++) {
            dvec3 corners[3];
            if (usable_area(mesh, mesh->triangles + 3 * (size_t)t, corners) == 0) continue;
            usable++;
            for (int i = 0; i < 9; i++) {
                const dvec3 corner = corners[i / 3];
                const double value = (const double[]){corner.x, corner.y, corner.z}[i % 3];
                if (value < low[i % 3]) low[i % 3] = value;
                if (value > high[i % 3]) high[i % 3] = value;
            }
        }
    for (int axis = 0; axis < 3; axis++) {
        model->centre[axis] = (low[axis] + high[axis]) / 2;
        model->half_size[axis] = (high[axis] - low[axis]) / 2;
        model->radius = fmax(model->radius, model->half_size[axis]);
    }
    return usable;
}

static usea_status allocate(usea_model *model, const usea_mesh *meshes, int count, usea_error *err) {
    int64_t vertices = 0, given = 0;
    bool textured = false, coloured = false;
    for (int i = 0; i < count; i++) {
        vertices += meshes[i].vertex_count;
        given += meshes[i].triangle_count;
        textured |= meshes[i].texture != NULL;
        coloured |= meshes[i].colours != NULL;
    }
    if (given > USEA_MAX_TRIANGLES || vertices > 3 * (int64_t)USEA_MAX_TRIANGLES)
        return usea_fail(err, USEA_ERR_LIMIT,
                         "%lld triangles on %lld vertices is past the limit of %d triangles",
                         (long long)given, (long long)vertices, USEA_MAX_TRIANGLES);
    for (int i = 0; i < count; i++) USEA_TRY(check_mesh(&meshes[i], i, err));
    const size_t triangles = (size_t)measure(meshes, count, model);
    if (!triangles) return usea_fail(err, USEA_ERR_VALUE, "the model has no triangle with any area");
    usea_context *context = model->context;
    model->positions = usea_alloc(context, (size_t)vertices + 1, sizeof *model->positions);
    model->triangles = usea_alloc(context, triangles, sizeof *model->triangles);
    model->facets = usea_alloc(context, triangles, sizeof *model->facets);
    model->materials = usea_alloc(context, (size_t)count, sizeof *model->materials);
    model->textures = usea_alloc(context, (size_t)count, sizeof *model->textures);
    if (textured) model->mappings = usea_alloc(context, triangles, sizeof *model->mappings);
    if (coloured) model->colours = usea_alloc(context, triangles, sizeof *model->colours);
    const bool whole = model->positions && model->triangles && model->facets && model->materials &&
                       model->textures && textured == (model->mappings != NULL) &&
                       coloured == (model->colours != NULL);
    return whole ? USEA_OK : usea_out_of_memory(err);
}

static usea_status add_material(usea_model *model, const usea_mesh *mesh, usea_error *err) {
    usea_material *material = &model->materials[model->material_count++];
    *material = (usea_material){.first_triangle = model->triangle_count,
                                .has_vertex_colours = mesh->colours != NULL,
                                .wrap = {mesh->wrap[0], mesh->wrap[1]}};
    for (int c = 0; c < 3; c++) material->colour[c] = (float)usea_clamp(mesh->colour[c], 0, 1);
    if (!mesh->texture) return USEA_OK;
    usea_texture *texture = model->textures, *end = model->textures + model->texture_count;
    while (texture < end && texture->source != mesh->texture) texture++;
    material->texture = texture;
    if (texture < end) return USEA_OK;
    model->texture_count++;
    return usea_texture_make(model->context, mesh->texture, texture, err);
}

/* `area` is twice the triangle's, in the model's stored units. */
static usea_mapping mapping_of(const usea_mesh *mesh, const uint32_t *triangle, double area) {
    usea_mapping mapping;
    float(*uv)[2] = mapping.uvs;
    for (int i = 0; i < 6; i++)
        uv[i / 2][i % 2] = (float)usea_clamp(mesh->uvs[2 * (size_t)triangle[i / 2] + i % 2], -1e6, 1e6);
    const double covered =
        (uv[1][0] - uv[0][0]) * (uv[2][1] - uv[0][1]) - (uv[2][0] - uv[0][0]) * (uv[1][1] - uv[0][1]);
    mapping.density =
        (float)fmin(sqrt(fabs(covered) * mesh->texture->width * mesh->texture->height / area), 1e20);
    return mapping;
}

static void add_triangles(usea_model *model, const usea_mesh *mesh) {
    for (int t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *triangle = mesh->triangles + 3 * (size_t)t;
        dvec3 corners[3];
        const double area = usable_area(mesh, triangle, corners);
        if (area == 0) continue;
        const int at = model->triangle_count++;
        for (int i = 0; i < 3; i++) {
            const dvec3 stored = dscale(dsub(corners[i], dvec3_of(model->centre)), 1 / model->radius);
            model->triangles[at][i] = (uint32_t)model->vertex_count + triangle[i];
            float *position = model->positions[model->triangles[at][i]];
            /* Adding zero drops the sign of a negative one, so that equal points have equal bits. */
            position[0] = (float)stored.x + 0.0f;
            position[1] = (float)stored.y + 0.0f;
            position[2] = (float)stored.z + 0.0f;
            model->facets[at].normals[i] =
                mesh->normals ? usea_pack_normal(vertex_normal(mesh, triangle[i])) : USEA_NO_NORMAL;
            if (mesh->colours) model->colours[at][i] = usea_texel_of(mesh->colours + 3 * (size_t)triangle[i]);
        }
        if (mesh->texture)
            model->mappings[at] = mapping_of(mesh, triangle, area / (model->radius * model->radius));
    }
    model->vertex_count += mesh->vertex_count;
}

static usea_status fill(usea_model *model, const usea_mesh *meshes, int count, usea_error *err) {
    USEA_TRY(allocate(model, meshes, count, err));
    for (int i = 0; i < count; i++) {
        USEA_TRY(add_material(model, &meshes[i], err));
        add_triangles(model, &meshes[i]);
    }
    return usea_facets_finish(model, err);
}

usea_status usea_model_create(usea_context *context, const usea_mesh *meshes, int count, usea_up_axis up,
                              usea_model **model, usea_error *err) {
    static atomic_uint_least64_t serials;
    *model = NULL;
    if (!meshes || count < 1) return usea_fail(err, USEA_ERR_VALUE, "a model needs at least one mesh");
    usea_model *made = usea_alloc(context, 1, sizeof *made);
    if (!made) return usea_out_of_memory(err);
    made->context = context;
    made->serial = atomic_fetch_add(&serials, 1);
    made->up = up == USEA_UP_Y ? USEA_UP_Y : USEA_UP_Z;
    const usea_status status = fill(made, meshes, count, err);
    if (status == USEA_OK)
        *model = made;
    else
        usea_model_destroy(made);
    return status;
}

void usea_model_destroy(usea_model *model) {
    if (!model) return;
    usea_context *context = model->context;
    for (int i = 0; i < model->texture_count; i++) usea_free(context, model->textures[i].texels);
    void *const parts[] = {model->positions, model->triangles, model->facets,
                           model->mappings,  model->colours,   model->materials,
                           model->textures,  model->files,     model};
    for (int i = 0; i < USEA_COUNT(parts); i++) usea_free(context, parts[i]);
}

void usea_model_bounds(const usea_model *model, usea_up_axis up, double low[3], double high[3]) {
    const bool raise = usea_model_lies_down(model, up);
    for (int axis = 0; axis < 3; axis++) {
        const int from = raise && axis ? 3 - axis : axis;
        const double centre = raise && axis == 1 ? -model->centre[from] : model->centre[from];
        low[axis] = centre - model->half_size[from];
        high[axis] = centre + model->half_size[from];
    }
}

int usea_model_triangles(const usea_model *model) {
    return model->triangle_count;
}

const char *usea_model_file(const usea_model *model, int index) {
    const char *path = model->files;
    for (int i = 0; path && *path && i < index; i++) path += strlen(path) + 1;
    return path && *path ? path : NULL;
}
