/* A model's normals and colours where rays have hit it. For solids_simd.c. */
#ifndef USEA_SCENE_SURFACES_H
#define USEA_SCENE_SURFACES_H

#include "kernels/lanes.h"
#include "scene/model.h"

typedef struct mesh_point {
    wint triangle; /* A valid one in every lane. */
    wvec3 weights; /* Of its corners. */
} mesh_point;

KERNEL wvec3 weighted3(wvec3 a, wvec3 b, wvec3 c, wvec3 weights) {
    return along3(along3(scale3(a, weights.x), b, weights.y), c, weights.z);
}

KERNEL wvec3 unpack_normal(wint packed) {
    const wfloat x = to_float(to_signed(to_uint(packed) << 16) >> 16) * (1.0f / INT16_MAX);
    const wfloat y = to_float(packed >> 16) * (1.0f / INT16_MAX);
    const wfloat z = 1.0f - wabs(x) - wabs(y), fold = wmax(-z, 0.0f);
    return unit3(make3(x + pick(x < 0.0f, fold, -fold), y + pick(y < 0.0f, fold, -fold), z));
}

KERNEL wvec3 smooth_normal(const usea_model *model, mesh_point at) {
    const int32_t *normals = model->facets->normals;
    const wint first = at.triangle * (int)(sizeof(usea_facet) / 4);
    return weighted3(unpack_normal(fetch_int(normals, first)), unpack_normal(fetch_int(normals, first + 1)),
                     unpack_normal(fetch_int(normals, first + 2)), at.weights);
}

/* Up to the corners' tangent planes, from where the facets cast no false shadow (Hanika, Ray Tracing Gems
 * II, chapter 4). In the model's own units. */
KERNEL wfloat facet_lift(const usea_model *model, mesh_point at, wbool in_front) {
    const wuint bulges =
        to_uint(GATHER(&model->facets->bulges, at.triangle * (int)(sizeof(usea_facet) / 4), 4));
    const wfloat bulge = pick(in_front, bits_float(bulges << 16), bits_float(bulges >> 16 << 16));
    const wvec3 w = at.weights;
    return bulge * (w.x * w.y + w.y * w.z + w.z * w.x);
}

/* Linear RGB, times the square of USEA_TEXEL_MAX. */
KERNEL wvec3 fetch_texel(const int32_t *texels, wint index) {
    const wint packed = fetch_int(texels, index);
    const wvec3 root = make3(to_float(packed & USEA_TEXEL_MAX), to_float(packed >> 10 & USEA_TEXEL_MAX),
                             to_float(packed >> 20));
    return mul3(root, root);
}

/* The two texels either side of a coordinate, and the weight of the second. */
typedef struct texel_pair {
    wint first, second;
    wfloat weight;
} texel_pair;

KERNEL texel_pair texels_about(wfloat uv, wint count, usea_wrap wrap) {
    if (wrap == USEA_WRAP_REPEAT) uv = wfract(uv);
    if (wrap == USEA_WRAP_MIRROR) uv = 1.0f - wabs(2.0f * wfract(0.5f * uv) - 1.0f);
    const wfloat at = wsaturate(uv) * to_float(count) - 0.5f, whole = wfloor(at);
    const wint first = to_int(whole), zero = {0};
    const bool repeats = wrap == USEA_WRAP_REPEAT;
    return (texel_pair){pick_int(first < 0, repeats ? count - 1 : zero, first),
                        pick_int(first + 1 < count, first + 1, repeats ? zero : first), at - whole};
}

KERNEL wvec3 sample_level(const usea_material *material, wfloat u, wfloat v, wint level) {
    const usea_texture *texture = material->texture;
    const wint width = wmax_int(wide_int(texture->width) >> level, 1);
    const texel_pair x = texels_about(u, width, material->wrap[0]);
    const texel_pair y = texels_about(v, wmax_int(wide_int(texture->height) >> level, 1), material->wrap[1]);
    const wint start = fetch_int(texture->starts, level);
    const wint upper = start + y.first * width, lower = start + y.second * width;
    const int32_t *texels = texture->texels;
    return mix3(mix3(fetch_texel(texels, upper + x.first), fetch_texel(texels, upper + x.second), x.weight),
                mix3(fetch_texel(texels, lower + x.first), fetch_texel(texels, lower + x.second), x.weight),
                y.weight);
}

KERNEL wvec3 sample_texture(const usea_model *model, const usea_material *material, mesh_point at,
                            wfloat pixel) {
    const float *fields = (const float *)model->mappings;
    const wint first = at.triangle * (int)(sizeof(usea_mapping) / 4);
    wfloat uv[2];
    for (int i = 0; i < 2; i++) {
        const wvec3 corners =
            make3(fetch(fields, first + i), fetch(fields, first + 2 + i), fetch(fields, first + 4 + i));
        uv[i] = dot3(corners, at.weights);
    }
    const int last = material->texture->levels - 1;
    const wfloat level = wclamp(wlog2(wmax(pixel * fetch(fields, first + 6), 1.0f)), 0.0f, (float)last);
    const wvec3 finer = sample_level(material, uv[0], uv[1], to_int(level));
    if (!any_lane(level > 0.0f)) return finer;
    return mix3(finer, sample_level(material, uv[0], uv[1], wmin_int(to_int(level) + 1, last)),
                wfract(level));
}

KERNEL wvec3 material_colour(const usea_model *model, const usea_material *material, mesh_point at,
                             wfloat pixel) {
    const wfloat per_texel = wide(1.0f / (USEA_TEXEL_MAX * USEA_TEXEL_MAX));
    wvec3 colour = wide3((vec3){material->colour[0], material->colour[1], material->colour[2]});
    if (material->has_vertex_colours) {
        const int32_t *packed = model->colours[0];
        const wint first = at.triangle * 3;
        colour = mul3(colour, weighted3(fetch_texel(packed, first), fetch_texel(packed, first + 1),
                                        fetch_texel(packed, first + 2), scale3(at.weights, per_texel)));
    }
    if (material->texture)
        colour = mul3(colour, scale3(sample_texture(model, material, at, pixel), per_texel));
    return colour;
}

static inline int material_of(const usea_model *model, int triangle) {
    int low = 0;
    for (int high = model->material_count; high - low > 1;) {
        const int middle = (low + high) / 2;
        *(model->materials[middle].first_triangle <= triangle ? &low : &high) = middle;
    }
    return low;
}

/* `pixel` is the footprint in the model's own units. */
KERNEL wvec3 model_colour(const usea_model *model, mesh_point at, wfloat pixel, wbool wanted) {
    wvec3 colour = zero3();
    while (any_lane(wanted)) {
        const usea_material *material =
            &model->materials[material_of(model, at.triangle[__builtin_ctz(lane_bits(wanted))])];
        const bool is_last = material == &model->materials[model->material_count - 1];
        const int end = is_last ? model->triangle_count : material[1].first_triangle;
        const wbool same = wanted & (at.triangle >= material->first_triangle) & (at.triangle < end);
        colour = pick3(same, material_colour(model, material, at, pixel), colour);
        wanted &= ~same;
    }
    return colour;
}

#endif
