/* Building a mesh from curved sheets, tubes and blocks. If memory runs out the calls do nothing, and
 * usea_sculpt_finish reports it. */
#ifndef USEA_SCENE_BUILTIN_SCULPT_H
#define USEA_SCENE_BUILTIN_SCULPT_H

#include "base/context.h"
#include "scene/builtin/noise.h"

#include <undersea/model.h>

typedef struct usea_vertex {
    dvec3 at, colour;
} usea_vertex;

/* Where new parts go: an origin and three axes, whose lengths scale the parts. */
typedef struct usea_pose {
    dvec3 origin, x, y, z;
} usea_pose;

typedef struct usea_sculpt {
    usea_context *context;
    int variant;
    uint64_t seed, draws;
    usea_pose pose;
    usea_image texture; /* It multiplies the vertices' colours. */
    double tile;        /* Metres in one repeat of it; 0 lays it over x and z from -0.5 to 0.5. */
    usea_buffer positions, normals, colours, uvs, triangles;
    int vertex_count, triangle_count;
    bool failed;
} usea_sculpt;

usea_sculpt usea_sculpt_start(usea_context *context, int variant, uint64_t seed);
/* Also releases the sculpt's memory. */
usea_status usea_sculpt_finish(usea_sculpt *s, usea_model **model, usea_error *err);

/* The next random number. Use at most one in an expression, since C leaves their order open. */
double usea_draw(usea_sculpt *s, double low, double high);
/* A random point in the unit ball. */
dvec3 usea_draw_ball(usea_sculpt *s);

/* Upright, with +X along `heading`, which must not be vertical. */
usea_pose usea_pose_of(dvec3 origin, dvec3 heading, double scale);
/* On a level circle. */
static inline dvec3 usea_around(double turns, double radius, double z) {
    return (dvec3){radius * cos(2 * USEA_PI * turns), radius * sin(2 * USEA_PI * turns), z};
}

/* u and v run from 0 to 1. */
typedef usea_vertex usea_surface_fn(const void *arg, double u, double v);
typedef dvec3 usea_paint_fn(const void *arg, double u, double v);

void usea_sculpt_sheet(usea_sculpt *s, usea_surface_fn *surface, const void *arg, int columns, int rows);
/* A sheet that closes on itself in u. */
void usea_sculpt_sleeve(usea_sculpt *s, usea_surface_fn *surface, const void *arg, int columns, int rows);
/* Gives the model its one texture. Call it before adding parts. */
void usea_sculpt_paint(usea_sculpt *s, usea_paint_fn *paint, const void *arg, int side, double tile);

#endif
