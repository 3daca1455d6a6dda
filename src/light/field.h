/* The diffuse light field: radiance by depth and direction under a flat surface, over an endless floor, with
 * no objects. "Diffuse" is all light but the unscattered sunbeam, so it has the sky, every order of
 * scattering and the floor's bounce. Directions are those in which an observer looks, in world space. */
#ifndef USEA_LIGHT_FIELD_H
#define USEA_LIGHT_FIELD_H

#include "base/vector.h"
#include "water/optics.h"

enum { USEA_FIELD_MAX_DEPTHS = 64 };

typedef struct usea_field usea_field;

/* A value for each of the field's depths and bands. It is smooth enough to interpolate in its logarithm. */
typedef float usea_profile[USEA_FIELD_MAX_DEPTHS][USEA_MAX_BANDS];

usea_status usea_field_create(usea_context *context, usea_field **field, usea_error *err);
void usea_field_destroy(usea_field *field);
/* Solves for the scene's sun, sky and floor, unless they and the optics are as last time. */
usea_status usea_field_solve(usea_field *field, const usea_scene *scene, const usea_optics *optics,
                             usea_error *err);

/* The calls below may run on many threads at once. */

/* Changes whenever the solution does. */
unsigned usea_field_revision(const usea_field *field);
/* Returns their count. They rise from 0 to the floor, or to where every band decays at its final rate. */
int usea_field_depths(const usea_field *field, const float **depths);
/* Diffuse radiance seen along `look`, and the radiance per metre that diffuse light scatters into that line
 * of sight: d radiance / d range = (absorption + scattering) radiance - source - the sunbeam's own part. */
void usea_field_look(const usea_field *field, dvec3 look, usea_profile radiance, usea_profile source);
/* Diffuse irradiance on a plane that faces `normal`. */
void usea_field_irradiance(const usea_field *field, dvec3 normal, usea_profile irradiance);

#endif
