/* Renders a ball over the sea floor, and writes it to standard output as a PPM picture.
 *
 *     cc render.c $(pkg-config --cflags --libs undersea) -o render && ./render > ball.ppm */
#include <undersea/undersea.h>

#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 180 };

static unsigned char pixels[HEIGHT][WIDTH][3];

int main(void) {
    usea_object ball;
    usea_params_defaults(&usea_object_params, &ball);
    ball.radius = 0.75;
    ball.position[2] = -3.5;

    usea_scene scene;
    usea_scene_defaults(&scene);
    scene.image = (usea_size){WIDTH, HEIGHT};
    scene.water.type = USEA_WATER_II;
    scene.objects = &ball;
    scene.object_count = 1;
    const usea_targets targets = {.picture = {pixels, WIDTH, HEIGHT, 3, USEA_U8, sizeof pixels[0]}};

    usea_error err;
    usea_context *context = NULL;
    usea_renderer *renderer = NULL;
    usea_status status = usea_context_create(NULL, &context, &err);
    if (status == USEA_OK) status = usea_renderer_create(context, &renderer, &err);
    /* For a clip, change the scene and the time, and call this again. */
    if (status == USEA_OK) status = usea_render(renderer, &scene, 1.5, &targets, &err);
    usea_renderer_destroy(renderer);
    usea_context_destroy(context);
    if (status != USEA_OK) {
        fprintf(stderr, "%s\n", err.message);
        return 1;
    }
    printf("P6 %d %d 255\n", WIDTH, HEIGHT);
    return fwrite(pixels, sizeof pixels, 1, stdout) != 1;
}
