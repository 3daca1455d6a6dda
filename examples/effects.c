/* Wobbles a checkerboard, and writes it to standard output as a PPM picture.
 *
 *     cc effects.c $(pkg-config --cflags --libs undersea) -o effects && ./effects > wobble.ppm */
#include <undersea/undersea.h>

#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 180, SQUARE = 20 };

static unsigned char board[HEIGHT][WIDTH][3], wobbled[HEIGHT][WIDTH][3];

static void draw_board(void) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int c = 0; c < 3; c++) board[y][x][c] = (x / SQUARE + y / SQUARE) % 2 ? 230 : 30;
}

int main(void) {
    draw_board();
    const usea_frame frame = {
        .source = {board, WIDTH, HEIGHT, 3, USEA_U8, sizeof board[0]},
        .target = {wobbled, WIDTH, HEIGHT, 3, USEA_U8, sizeof wobbled[0]},
    };
    usea_warp_desc warp;
    usea_params_defaults(&usea_warp_params, &warp);
    warp.amplitude = 6;

    usea_error err;
    usea_context *context = NULL;
    usea_effects *effects = NULL;
    usea_status status = usea_context_create(NULL, &context, &err);
    if (status == USEA_OK) status = usea_effects_create(context, &effects, &err);
    /* A game makes this one call for each frame, with its own clock. */
    if (status == USEA_OK) status = usea_warp(effects, &warp, 0.4, &frame, &err);
    usea_effects_destroy(effects);
    usea_context_destroy(context);
    if (status != USEA_OK) {
        fprintf(stderr, "%s\n", err.message);
        return 1;
    }
    printf("P6 %d %d 255\n", WIDTH, HEIGHT);
    return fwrite(wobbled, sizeof wobbled, 1, stdout) != 1;
}
