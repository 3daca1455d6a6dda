/* Parts and textures that several built-in models share. */
#ifndef USEA_SCENE_BUILTIN_PARTS_H
#define USEA_SCENE_BUILTIN_PARTS_H

#include "scene/builtin/sculpt.h"

typedef struct usea_joint {
    dvec3 at;
    double radius;
    dvec3 colour;
} usea_joint;

/* A tube through two or more joints, open at its ends. */
void usea_sculpt_tube(usea_sculpt *s, const usea_joint *joints, int count, int sides);
/* A straight tube with a rounded tip. */
void usea_sculpt_finger(usea_sculpt *s, usea_joint base, usea_joint tip, int sides);
void usea_sculpt_block(usea_sculpt *s, dvec3 centre, dvec3 size, dvec3 colour);

/* A surface given by its direction from the centre. It is finest on top. */
typedef usea_vertex usea_ball_fn(const void *arg, dvec3 direction);
void usea_sculpt_ball(usea_sculpt *s, usea_ball_fn *surface, const void *arg, int side);
void usea_sculpt_egg(usea_sculpt *s, dvec3 centre, dvec3 radii, dvec3 colour, int side);

/* Textures, for usea_sculpt_paint with a pointer to a seed. */
dvec3 usea_paint_stone(const void *seed, double u, double v);
dvec3 usea_paint_crust(const void *seed, double u, double v);
dvec3 usea_paint_polyps(const void *seed, double u, double v);

/* A colour with the patches that grow on whatever lies in the sea; `cover` is from 0 to 1. */
dvec3 usea_overgrown(uint64_t seed, dvec3 at, dvec3 colour, double cover);

#endif
