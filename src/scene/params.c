/* The scene's parameter tables. */
#include "base/params.h"

#include <undersea/scene.h>

#define FAR 1e4 /* Metres. Rays are floats, good to a millimetre out here. */
#define BRIGHTEST 1e9
#define AUTO_COLOUR                                                                                          \
    .initial = {USEA_AUTO, USEA_AUTO, USEA_AUTO}, .flags = USEA_PARAM_MAY_BE_AUTO | USEA_PARAM_SPREADS
#define SPREADS .flags = USEA_PARAM_SPREADS

static const char *const qualities[] = {"draft", "good", "best", "reference", NULL};
static const usea_param scene[] = {
    USEA_CHOICE(usea_scene, quality, qualities, "trades accuracy for time", .initial = {USEA_QUALITY_GOOD}),
    USEA_INT(usea_scene, seed, 0, INT32_MAX, "", "picks the wind sea, the sand and the particles",
             .initial = {0}),
    USEA_INT(usea_scene, samples, 0, 1 << 24, "per pixel", "for the reference quality; 0 is automatic",
             .initial = {0}),
};
const usea_param_table usea_scene_params = USEA_TABLE("scene", usea_scene, scene);

static const usea_param size[] = {
    USEA_INT(usea_size, width, 1, USEA_MAX_SIDE, "pixels", "the picture's width", .initial = {1280}),
    USEA_INT(usea_size, height, 1, USEA_MAX_SIDE, "pixels", "the picture's height", .initial = {720}),
};
const usea_param_table usea_size_params = USEA_TABLE("image", usea_size, size);

static const char *const ports[] = {"none", "flat", "dome", NULL};
static const usea_param camera[] = {
    USEA_NUMBER(usea_camera, position, -FAR, FAR, "m", "where the pinhole is", .initial = {0, -6, -2.5}),
    USEA_NUMBER(usea_camera, look_at, -FAR, FAR, "m", "a point on the camera's axis",
                .initial = {0, 0, -3.2}),
    USEA_NUMBER(usea_camera, up, -FAR, FAR, "", "the direction that is up in the picture",
                .initial = {0, 0, 1}),
    USEA_NUMBER(usea_camera, fov, 0.1, 170, "degrees", "the horizontal field of view", .initial = {70}),
    USEA_NUMBER(usea_camera, intrinsics, -1e7, 1e7, "pixels",
                "fx, fy, cx and cy as in OpenCV, in place of fov",
                .initial = {USEA_AUTO, USEA_AUTO, USEA_AUTO, USEA_AUTO}, .flags = USEA_PARAM_MAY_BE_AUTO),
    USEA_CHOICE(usea_camera, port, ports, "the housing's window; a flat one narrows the view",
                .initial = {USEA_PORT_NONE}),
};
const usea_param_table usea_camera_params = USEA_TABLE("camera", usea_camera, camera);

static const usea_param sun[] = {
    USEA_NUMBER(usea_sun, elevation, -90, 90, "degrees", "height over the horizon; 0 or less is no sun",
                .initial = {62}),
    USEA_NUMBER(usea_sun, azimuth, -3600, 3600, "degrees", "where the sun stands", .initial = {60}),
    USEA_NUMBER(usea_sun, diameter, 0, 20, "degrees", "a wider disc softens caustics and shadows",
                .initial = {0.53}),
    USEA_NUMBER(usea_sun, irradiance, 0, BRIGHTEST, "", "RGB above the water, on a plane facing the sun",
                .initial = {1, 1, 1}, SPREADS),
};
const usea_param_table usea_sun_params = USEA_TABLE("sun", usea_sun, sun);

static const usea_param sky[] = {
    USEA_NUMBER(usea_sky, radiance, 0, BRIGHTEST, "",
                "RGB of a uniform sky; auto is a clear sky that follows the sun", AUTO_COLOUR),
};
const usea_param_table usea_sky_params = USEA_TABLE("sky", usea_sky, sky);

static const char *const water_types[] = {"I",  "IA", "IB", "II",   "III",  "1C",  "3C",
                                          "5C", "7C", "9C", "pure", "pool", "fog", NULL};
static const char *const phases[] = {"auto", "petzold", "rayleigh", "henyey-greenstein", NULL};
static const usea_param water[] = {
    USEA_CHOICE(usea_water, type, water_types, "a Jerlov type or a named medium", .initial = {USEA_WATER_IB}),
    USEA_NUMBER(usea_water, absorption, 0, 100, "1/m", "RGB, in place of a type", AUTO_COLOUR),
    USEA_NUMBER(usea_water, scattering, 0, 100, "1/m", "RGB, in place of a type", AUTO_COLOUR),
    USEA_NUMBER(usea_water, turbidity, 0, 100, "", "multiplies the scattering by particles", .initial = {1}),
    USEA_CHOICE(usea_water, phase, phases, "the phase function; auto is the water's own",
                .initial = {USEA_PHASE_AUTO}),
    USEA_NUMBER(usea_water, anisotropy, -0.9, 0.99, "",
                "Henyey and Greenstein's g, which selects that phase function", .initial = {USEA_AUTO},
                .flags = USEA_PARAM_MAY_BE_AUTO),
    USEA_NUMBER(usea_water, ior, 1, 2, "", "the refractive index; auto is 1.34, or 1 for fog",
                .initial = {USEA_AUTO}, .flags = USEA_PARAM_MAY_BE_AUTO),
    USEA_NUMBER(usea_water, dispersion, 0, 20, "", "colour fringes in caustics; 1 is real sea water",
                .initial = {0}),
};
const usea_param_table usea_water_params = USEA_TABLE("water", usea_water, water);

static const usea_param wave[] = {
    USEA_NUMBER(usea_wave, amplitude, 0, 20, "m", "half the height from trough to crest", .initial = {0.01}),
    USEA_NUMBER(usea_wave, wavelength, 0.005, 1000, "m", "from crest to crest", .initial = {1}),
    USEA_NUMBER(usea_wave, direction, -3600, 3600, "degrees", "where it travels to", .initial = {0}),
    USEA_NUMBER(usea_wave, phase, -1e6, 1e6, "radians", "at the origin, at time 0", .initial = {0}),
};
const usea_param_table usea_wave_params = USEA_TABLE("surface.waves", usea_wave, wave);

static const usea_param wind[] = {
    USEA_NUMBER(usea_wind, speed, 0, 40, "m/s", "at a height of 10 m; 0 is no wind sea", .initial = {3}),
    USEA_NUMBER(usea_wind, direction, -3600, 3600, "degrees", "where it blows to", .initial = {20}),
    USEA_NUMBER(usea_wind, fetch, 1, 1e7, "m", "open water upwind; more of it raises longer waves",
                .initial = {5000}),
    USEA_NUMBER(usea_wind, shortest, 0.01, 100, "m", "shorter waves are damped, as under a surface film",
                .initial = {0.33}),
};
const usea_param_table usea_wind_params = USEA_TABLE("surface.wind", usea_wind, wind);

static const usea_param surface[] = {
    USEA_NUMBER(usea_surface, loop, 0, 1e6, "s", "the surface repeats exactly after this long; 0 is never",
                .initial = {0}),
};
const usea_param_table usea_surface_params = USEA_TABLE("surface", usea_surface, surface);

static const char *const floor_kinds[] = {"sand", "plain", "tiles", "none", NULL};
static const usea_param sea_floor[] = {
    USEA_CHOICE(usea_floor, kind, floor_kinds, "what the floor is made of", .initial = {USEA_FLOOR_SAND}),
    USEA_NUMBER(usea_floor, depth, 0.01, FAR, "m", "below the mean water level", .initial = {5}),
    USEA_NUMBER(usea_floor, albedo, 0, 1, "", "RGB; the mean, where the floor has a pattern",
                .initial = {0.56, 0.5, 0.38}, SPREADS),
    USEA_NUMBER(usea_floor, relief, 0, 3, "", "multiplies the height of sand's ripples and mounds",
                .initial = {1}),
};
const usea_param_table usea_floor_params = USEA_TABLE("floor", usea_floor, sea_floor);

static const char *const shapes[] = {"sphere", "box", NULL};
static const char *const up_axes[] = {"auto", "y", "z", NULL};
static const char *const origins[] = {"own", "centre", NULL};
static const usea_param object[] = {
    USEA_CHOICE(usea_object, shape, shapes, "where there is no model", .initial = {USEA_SHAPE_SPHERE}),
    USEA_NUMBER(usea_object, radius, 1e-4, FAR, "m", "of a sphere", .initial = {0.5}),
    USEA_NUMBER(usea_object, size, 1e-4, FAR, "m", "a box's full edges", .initial = {1, 1, 1}, SPREADS),
    USEA_CHOICE(usea_object, up, up_axes, "a model's up axis; auto is its format's",
                .initial = {USEA_UP_AUTO}),
    USEA_CHOICE(usea_object, origin, origins, "a model's origin: its own, or the centre of its bounds",
                .initial = {USEA_ORIGIN_OWN}),
    USEA_NUMBER(usea_object, position, -FAR, FAR, "m", "a shape's centre, or a model's origin",
                .initial = {0, 0, 0}),
    USEA_NUMBER(usea_object, rotation, -1e6, 1e6, "degrees", "about X, then Y, then Z", .initial = {0, 0, 0}),
    USEA_NUMBER(usea_object, scale, 1e-9, 1e9, "", "along the object's own axes", .initial = {1, 1, 1},
                SPREADS),
    USEA_NUMBER(usea_object, albedo, 0, 1, "", "RGB; auto is a model's own colours, or grey", AUTO_COLOUR),
};
const usea_param_table usea_object_params = USEA_TABLE("objects", usea_object, object);

static const char *const lamp_types[] = {"spot", "point", NULL};
static const char *const mounts[] = {"world", "camera", NULL};
static const usea_param lamp[] = {
    USEA_CHOICE(usea_lamp, type, lamp_types, "a cone of light, or light in all directions",
                .initial = {USEA_LAMP_SPOT}),
    USEA_CHOICE(usea_lamp, mount, mounts, "on the camera, vectors are (right, forward, up) from the lens",
                .initial = {USEA_MOUNT_CAMERA}),
    USEA_NUMBER(usea_lamp, position, -FAR, FAR, "m", "where the lamp is", .initial = {0.4, 0, 0.25}),
    USEA_NUMBER(usea_lamp, direction, -FAR, FAR, "", "a spot's axis", .initial = {0, 1, 0}),
    USEA_NUMBER(usea_lamp, intensity, 0, BRIGHTEST, "",
                "RGB irradiance at 1 m on the axis, before loss to the water", .initial = {4, 4, 4}, SPREADS),
    USEA_NUMBER(usea_lamp, angle, 1, 180, "degrees", "a spot's full cone", .initial = {70}),
    USEA_NUMBER(usea_lamp, softness, 0, 1, "", "the outer share of the cone over which the light fades",
                .initial = {0.5}),
};
const usea_param_table usea_lamp_params = USEA_TABLE("lamps", usea_lamp, lamp);

static const usea_param particles[] = {
    USEA_NUMBER(usea_particles, density, 0, 1e4, "per cubic metre", "marine snow; 0 is none", .initial = {0}),
    USEA_NUMBER(usea_particles, size, 1e-4, 0.05, "m", "the mean diameter", .initial = {0.002}),
    USEA_NUMBER(usea_particles, albedo, 0, 1, "", "RGB", .initial = {0.8, 0.8, 0.75}, SPREADS),
    USEA_NUMBER(usea_particles, drift, -10, 10, "m/s", "the current, and sinking",
                .initial = {0.03, 0.01, -0.01}),
};
const usea_param_table usea_particles_params = USEA_TABLE("particles", usea_particles, particles);

static const char *const tones[] = {"filmic", "linear", NULL};
static const usea_param look[] = {
    USEA_BOOL(usea_look, auto_exposure, "meter the water's mean light; off, radiance 1 is white",
              .initial = {1}),
    USEA_NUMBER(usea_look, exposure, -40, 40, "stops", "brightens or darkens the picture", .initial = {0}),
    USEA_NUMBER(usea_look, white_balance, 0, 1, "",
                "0 keeps the water's cast; 1 makes a white card at the camera white", .initial = {0.5}),
    USEA_CHOICE(usea_look, tone, tones, "the tone curve", .initial = {USEA_TONE_FILMIC}),
    USEA_NUMBER(usea_look, contrast, 0.25, 4, "", "steepens or flattens the filmic curve", .initial = {1}),
    USEA_NUMBER(usea_look, saturation, 0, 4, "", "artistic gain on colourfulness", .initial = {1}),
    USEA_NUMBER(usea_look, shaft_contrast, 0, 50, "", "artistic gain on the contrast of shafts",
                .initial = {1}),
    USEA_NUMBER(usea_look, caustics, 0, 10, "", "artistic gain on the contrast of caustics", .initial = {1}),
    USEA_NUMBER(usea_look, haze, 0, 10, "", "artistic gain on the light that the water scatters into view",
                .initial = {1}),
    USEA_NUMBER(usea_look, warp, 0, 10, "", "strength of the 2D wobble", .initial = {0}),
};
const usea_param_table usea_look_params = USEA_TABLE("look", usea_look, look);
