#include "light/field.h"

#include "base/context.h"
#include "base/error.h"
#include "base/numbers.h"
#include "light/field/solve.h"

struct usea_field {
    usea_field_solver solver;
    usea_context *context;
    const usea_field_lookups *lookups;
    usea_field_problem problem;
    unsigned revision;
};

usea_status usea_field_create(usea_context *context, usea_field **field, usea_error *err) {
    *field = usea_alloc(context, 1, sizeof **field);
    if (!*field) return usea_out_of_memory(err);
    (*field)->context = context;
    (*field)->lookups = USEA_PICK_VARIANT(context, usea_field_lookups_for);
    return USEA_OK;
}

void usea_field_destroy(usea_field *field) {
    if (field) usea_free(field->context, field);
}

static void pose_problem(const usea_scene *scene, const usea_optics *optics, usea_field_problem *problem) {
    memset(problem, 0, sizeof *problem);
    problem->sun_elevation = usea_radians(scene->sun.elevation);
    problem->sun_azimuth = usea_radians(scene->sun.azimuth);
    memcpy(problem->sun_irradiance, scene->sun.irradiance, sizeof problem->sun_irradiance);
    problem->floor_depth = INFINITY;
    if (scene->floor.kind != USEA_FLOOR_NONE) {
        problem->floor_depth = scene->floor.depth;
        memcpy(problem->floor_albedo, scene->floor.albedo, sizeof problem->floor_albedo);
    }
    problem->optics = *optics;
    usea_sky_of(scene, &problem->sky);
}

usea_status usea_field_solve(usea_field *field, const usea_scene *scene, const usea_optics *optics,
                             usea_error *err) {
    (void)err;
    usea_field_problem problem;
    pose_problem(scene, optics, &problem);
    if (memcmp((const char *)&problem, (const char *)&field->problem, sizeof problem) == 0) return USEA_OK;
    memcpy(&field->problem, &problem, sizeof problem);
    usea_field_solver_run(field->context, &field->solver, &problem);
    field->revision++;
    return USEA_OK;
}

unsigned usea_field_revision(const usea_field *field) {
    return field->revision;
}

int usea_field_depths(const usea_field *field, const float **depths) {
    *depths = field->solver.depths;
    return field->solver.tables.depths;
}

void usea_field_look(const usea_field *field, dvec3 look, usea_profile radiance, usea_profile source) {
    field->lookups->look(&field->solver.tables, look, radiance, source);
}

void usea_field_irradiance(const usea_field *field, dvec3 normal, usea_profile irradiance) {
    field->lookups->irradiance(&field->solver.tables, normal, irradiance);
}
