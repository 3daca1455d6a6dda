/* WebP. libwebp's own muxer holds a whole animation in memory, so the chunks of RFC 9649 are written here, as
 * the frames come. */
#include "base/error.h"
#include "base/numbers.h"
#include "io/encoder.h"

#include <libavutil/intreadwrite.h>
#include <string.h>
#include <webp/encode.h>
#include <webp/mux_types.h>

enum {
    CHUNK_HEADER = 8,
    RIFF_HEADER = 12,
    CANVAS_BYTES = 10,
    FRAME_BYTES = 16,
    DO_NOT_BLEND = 2,
    LOSSLESS_QUALITY = 100
};

/* `extra` more bytes of the chunk are to follow. */
static void put_chunk(usea_output_file *file, const char *type, const void *bytes, size_t size,
                      size_t extra) {
    uint8_t header[CHUNK_HEADER];
    memcpy(header, type, 4);
    AV_WL32(header + 4, size + extra);
    usea_output_file_append(file, header, sizeof header);
    usea_output_file_append(file, bytes, size);
    usea_output_file_append(file, "", size % 2);
}

static usea_status begin(usea_encoder *encoder, usea_error *err) {
    if (!encoder->file.seekable) return usea_fail(err, USEA_ERR_VALUE, "WebP needs a file, not a pipe");
    const usea_format *format = &encoder->format;
    uint8_t canvas[CANVAS_BYTES] = {(format->colors.profile ? ICCP_FLAG : 0) |
                                    (format->channels == 4 ? ALPHA_FLAG : 0) |
                                    (encoder->animated ? ANIMATION_FLAG : 0)};
    AV_WL24(canvas + 4, format->width - 1);
    AV_WL24(canvas + 7, format->height - 1);
    put_chunk(&encoder->file, "RIFF", "WEBP", 4, 0);
    put_chunk(&encoder->file, "VP8X", canvas, sizeof canvas, 0);
    if (format->colors.profile)
        put_chunk(&encoder->file, "ICCP", format->colors.profile, format->colors.profile_size, 0);
    static const uint8_t clear_and_endless[6] = {0};
    if (encoder->animated) put_chunk(&encoder->file, "ANIM", clear_and_endless, sizeof clear_and_endless, 0);
    return USEA_OK;
}

static bool compress(const usea_encoder *encoder, const usea_image *image, WebPMemoryWriter *packed) {
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture)) return false;
    config.quality = (float)encoder->job->options.picture_quality;
    config.method = 2;
    config.exact = picture.use_argb = encoder->job->options.picture_quality == LOSSLESS_QUALITY;
    if (config.exact && !WebPConfigLosslessPreset(&config, 2)) return false;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = packed;
    const bool done = (image->channels == 4 ? WebPPictureImportRGBA : WebPPictureImportRGB)(
                          &picture, image->pixels, (int)image->stride) &&
                      WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return done;
}

static void put_frame(usea_encoder *encoder, const usea_clip_frame *frame, const WebPMemoryWriter *packed) {
    const bool has_canvas = memcmp(packed->mem + RIFF_HEADER, "VP8X", 4) == 0;
    const size_t skipped = RIFF_HEADER + (has_canvas ? CHUNK_HEADER + CANVAS_BYTES : 0),
                 size = packed->size - skipped;
    if (encoder->animated) {
        const usea_clock *clock = &encoder->job->clock;
        const double start_ms = round(1000 * usea_clock_seconds(clock, frame->start));
        const double end_ms = round(1000 * usea_clock_seconds(clock, frame->start + frame->duration));
        uint8_t header[FRAME_BYTES] = {[15] = DO_NOT_BLEND};
        AV_WL24(header + 6, encoder->format.width - 1);
        AV_WL24(header + 9, encoder->format.height - 1);
        AV_WL24(header + 12, (unsigned)usea_clamp(end_ms - start_ms, 1, 0xffffff));
        put_chunk(&encoder->file, "ANMF", header, sizeof header, size);
    }
    usea_output_file_append(&encoder->file, packed->mem + skipped, size);
}

static usea_status write_frame(usea_encoder *encoder, const usea_clip_frame *frame, usea_error *err) {
    WebPMemoryWriter packed;
    WebPMemoryWriterInit(&packed);
    const bool done = compress(encoder, &frame->planes[0], &packed);
    if (done) put_frame(encoder, frame, &packed);
    WebPMemoryWriterClear(&packed);
    if (encoder->file.size > UINT32_MAX) return usea_fail(err, USEA_ERR_LIMIT, "WebP holds at most 4 GB");
    return done ? USEA_OK : usea_fail(err, USEA_ERR_LIMIT, "the picture is too large to encode as WebP");
}

static usea_status end(usea_encoder *encoder, usea_error *err) {
    uint8_t size[4];
    AV_WL32(size, encoder->file.size - CHUNK_HEADER);
    usea_output_file_write_at(&encoder->file, 4, size, sizeof size);
    return usea_output_file_status(&encoder->file, err);
}

const usea_encoding usea_webp_encoding = {.begin = begin, .write = write_frame, .end = end};
