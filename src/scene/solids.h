/* The placed solids, as the vector code that casts rays at them sees them. */
#ifndef USEA_SCENE_SOLIDS_H
#define USEA_SCENE_SOLIDS_H

#include "base/dispatch.h"
#include "kernels/floor_setup.h"
#include "scene/caster.h"

enum { USEA_MAX_TREE_DEPTH = 32 };

/* An object. In its own space a shape spans -1 to 1, and a model is as it is stored. */
typedef struct usea_solid {
    usea_bounds bounds;
    vec3 centre;
    vec3 to_own[3]; /* Rows. */
    float size;     /* Metres in a unit of its own space: the geometric mean over the axes. */
    usea_shape shape;
    const usea_model *model; /* NULL for a shape. */
    void *tree;              /* The caster's, for the model. */
    bool own_colours;        /* The model's, and not `albedo`. */
    vec3 albedo;
    int32_t id;
} usea_solid;

/* Of a binary tree over the solids. A node's first child follows it. */
typedef struct usea_node {
    usea_bounds bounds;
    int32_t axis; /* Along which the second child lies further; negative in a leaf. */
    int32_t next; /* The second child, or a leaf's solid. */
} usea_node;

typedef struct usea_solids {
    floor_setup floor;
    const usea_caster *caster;
    int count;
    usea_solid *objects;
    usea_node *nodes;
} usea_solids;

typedef struct usea_tracer {
    void (*trace)(const usea_solids *solids, const usea_rays *rays, float spread, usea_coherence coherence,
                  usea_hits *hits, float (*facets)[USEA_PACKET]);
    void (*stop)(const usea_solids *solids, usea_rays *rays, usea_coherence coherence);
    unsigned (*blocked)(const usea_solids *solids, const usea_rays *rays, usea_coherence coherence);
} usea_tracer;

USEA_DECLARE_VARIANTS(usea_tracer, usea_tracer_for);

#endif
