#include "light/layers.h"

#include "base/error.h"
#include "base/image.h"
#include "base/numbers.h"
#include "light/shot.h"

static const struct {
    const char *name;
    int channels;
} layers[USEA_LAYER_COUNT] = {{"direct", 3},   {"shafts", 3}, {"surface", 3},       {"ambient", 3},
                              {"radiance", 3}, {"range", 1},  {"depth", 1},         {"normal", 3},
                              {"albedo", 3},   {"id", 1},     {"transmittance", 3}, {"clear", 3}};

const char *usea_layer_name(usea_layer layer) {
    return (unsigned)layer < USEA_LAYER_COUNT ? layers[layer].name : NULL;
}

int usea_layer_channels(usea_layer layer) {
    return (unsigned)layer < USEA_LAYER_COUNT ? layers[layer].channels : 0;
}

static usea_status check_target(const usea_image *image, const char *role, usea_size size, usea_error *err) {
    USEA_TRY(usea_image_check(image, role, err));
    if (image->width == size.width && image->height == size.height) return USEA_OK;
    return usea_fail(err, USEA_ERR_VALUE, "%s: it is %dx%d, and the scene's image is %dx%d", role,
                     image->width, image->height, size.width, size.height);
}

usea_status usea_targets_check(const usea_targets *targets, usea_size size, usea_error *err) {
    if (targets->picture.pixels) {
        USEA_TRY(check_target(&targets->picture, "picture", size, err));
        if (targets->picture.channels < 3)
            return usea_fail(err, USEA_ERR_VALUE, "picture: it must be RGB or RGBA");
    }
    for (int i = 0; i < USEA_LAYER_COUNT; i++) {
        const usea_image *image = &targets->layers[i];
        if (!image->pixels) continue;
        USEA_TRY(check_target(image, layers[i].name, size, err));
        if (image->sample != USEA_F32 || image->channels != layers[i].channels)
            return usea_fail(err, USEA_ERR_VALUE, "%s: it must be floats, %d to a pixel", layers[i].name,
                             layers[i].channels);
    }
    return USEA_OK;
}

void usea_write_block(const usea_image *image, int block_x, int block_y, const float *packets) {
    const int left = block_x * USEA_BLOCK_SIDE, top = block_y * USEA_BLOCK_SIDE;
    for (int y = 0; image->pixels && y < usea_imin(USEA_BLOCK_SIDE, image->height - top); y++) {
        float *to = (float *)usea_row(image, top + y) + (ptrdiff_t)left * image->channels;
        for (int x = 0; x < usea_imin(USEA_BLOCK_SIDE, image->width - left); x++)
            for (int c = 0; c < image->channels; c++)
                *to++ = packets[c * USEA_PACKET + y * USEA_BLOCK_SIDE + x];
    }
}
