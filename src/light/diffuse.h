/* The diffuse light field, in the forms that shading reads: irradiance on any plane near the camera, and the
 * radiance that the surface mirrors. */
#ifndef USEA_LIGHT_DIFFUSE_H
#define USEA_LIGHT_DIFFUSE_H

#include "kernels/diffuse.h"
#include "light/field.h"
#include "light/nodes.h"

typedef struct usea_diffuse {
    unsigned revision; /* Of the field that was fitted. */
    bool fitted;
    usea_profile brightest;                                      /* The greatest irradiance on any plane. */
    float shape[USEA_FIELD_MAX_DEPTHS][MOST_BANDS][PLANE_TERMS]; /* Over that. */
    float terms[DIFFUSE_DEPTHS][MOST_BANDS][PLANE_TERMS];
    float mirror[MOST_BANDS][MIRROR_DIPS][MIRROR_TURNS];
} usea_diffuse;

void usea_diffuse_update(usea_diffuse *diffuse, const usea_field *field, const sun_space *sun, int bands,
                         double camera_depth, double floor_depth);

/* A profile's bands at a depth, which may be past the last of the field's. */
void usea_profile_at(const usea_field *field, usea_profile profile, double depth,
                     float bands[USEA_MAX_BANDS]);

/* Irradiance in each band, for vector code. Lanes are mostly at one depth, so it visits the nodes in turn. */
KERNEL void diffuse_irradiance(const usea_diffuse *diffuse, const sun_space *sun, int bands, wvec3 normal,
                               wfloat below_camera, wbool live, wfloat irradiance[MOST_BANDS]) {
    const plane_terms plane = terms_of_plane(sun, normal);
    const wfloat nodes = diffuse_node(below_camera);
    for (int k = 0; k < bands; k++) irradiance[k] = wide(0.0f);
    for (node_walk walk = walk_nodes(nodes, live); next_node(&walk);) {
        for (int k = 0; k < bands; k++) {
            wfloat sum = wide(0.0f);
            for (int i = 0; i < PLANE_TERMS; i++) sum += plane.term[i] * diffuse->terms[walk.node][k][i];
            irradiance[k] += wmax(sum, 0.0f) * walk.weight;
        }
    }
}

#endif
