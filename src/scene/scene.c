#include "scene/scene.h"

#include "base/error.h"

void usea_scene_defaults(usea_scene *scene) {
    usea_params_defaults(&usea_scene_params, scene);
    usea_params_defaults(&usea_size_params, &scene->image);
    usea_params_defaults(&usea_camera_params, &scene->camera);
    usea_params_defaults(&usea_sun_params, &scene->sun);
    usea_params_defaults(&usea_sky_params, &scene->sky);
    usea_params_defaults(&usea_water_params, &scene->water);
    usea_params_defaults(&usea_surface_params, &scene->surface);
    usea_params_defaults(&usea_wind_params, &scene->surface.wind);
    usea_params_defaults(&usea_floor_params, &scene->floor);
    usea_params_defaults(&usea_particles_params, &scene->particles);
    usea_params_defaults(&usea_look_params, &scene->look);
}

usea_status usea_scene_check(const usea_scene *scene, usea_error *err) {
    USEA_TRY(usea_params_check(&usea_scene_params, scene, err));
    return usea_params_check(&usea_camera_params, &scene->camera, err);
}
