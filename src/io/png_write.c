/* PNG and APNG, as in the W3C's third edition. libdeflate packs a picture several times faster than zlib,
 * which is all that libpng can use. */
#include "base/error.h"
#include "base/image.h"
#include "base/numbers.h"
#include "io/encoder.h"

#include <libavutil/intreadwrite.h>
#include <libavutil/rational.h>
#include <libdeflate.h>
#include <string.h>

enum { FILTER_UP = 2, LARGEST_CHUNK = 1 << 30 };

typedef struct png_state {
    struct libdeflate_compressor *compressor;
    int64_t frame_count_offset;
    uint32_t sequence;
} png_state;

/* A chunk's data is `head` and then `body`. */
static void put_chunk_at(usea_output_file *file, int64_t offset, const char *type, const void *head,
                         size_t head_size, const void *body, size_t body_size) {
    uint8_t start[8 + 32], crc[4];
    AV_WB32(start, head_size + body_size);
    memcpy(start + 4, type, 4);
    memcpy(start + 8, head, head_size);
    const size_t start_size = 8 + head_size;
    AV_WB32(crc, libdeflate_crc32(libdeflate_crc32(0, start + 4, start_size - 4), body, body_size));
    usea_output_file_write_at(file, offset, start, start_size);
    usea_output_file_write_at(file, offset + (int64_t)start_size, body, body_size);
    usea_output_file_write_at(file, offset + (int64_t)(start_size + body_size), crc, sizeof crc);
}

static void put_chunk(usea_output_file *file, const char *type, const void *head, size_t head_size) {
    put_chunk_at(file, file->size, type, head, head_size, "", 0);
}

/* Compresses into the second scratch buffer; 0 if there is no memory. */
static size_t pack(usea_encoder *encoder, const void *bytes, size_t size) {
    const png_state *png = encoder->state;
    const size_t bound = libdeflate_zlib_compress_bound(png->compressor, size);
    void *packed = usea_reserve(encoder->context, &encoder->scratch[1], bound);
    return packed ? libdeflate_zlib_compress(png->compressor, bytes, size, packed, bound) : 0;
}

static usea_status put_profile(usea_encoder *encoder, usea_error *err) {
    static const char name_and_method[] = "ICC profile\0";
    const usea_colors *colors = &encoder->format.colors;
    const size_t size = pack(encoder, colors->profile, colors->profile_size);
    if (!size) return usea_out_of_memory(err);
    put_chunk_at(&encoder->file, encoder->file.size, "iCCP", name_and_method, sizeof name_and_method,
                 encoder->scratch[1].data, size);
    return USEA_OK;
}

static void put_frame_count(usea_encoder *encoder) {
    const png_state *png = encoder->state;
    uint8_t control[8] = {0}; /* The second number, 0, is "play for ever". */
    AV_WB32(control, encoder->frames_written);
    put_chunk_at(&encoder->file, png->frame_count_offset, "acTL", control, sizeof control, "", 0);
}

static usea_status begin(usea_encoder *encoder, usea_error *err) {
    static const uint8_t color_types[] = {0, 4, 2, 6};
    if (encoder->animated && !encoder->file.seekable)
        return usea_fail(err, USEA_ERR_VALUE, "APNG needs a file, not a pipe");
    png_state *png = encoder->state = usea_alloc(encoder->context, 1, sizeof *png);
    if (!png || !(png->compressor = libdeflate_alloc_compressor(1))) return usea_out_of_memory(err);
    const usea_format *format = &encoder->format;
    uint8_t header[13] = {[8] = format->sample == USEA_U8 ? 8 : 16, [9] = color_types[format->channels - 1]};
    AV_WB32(header, format->width);
    AV_WB32(header + 4, format->height);
    usea_output_file_append(&encoder->file, "\x89PNG\r\n\x1a\n", 8);
    put_chunk(&encoder->file, "IHDR", header, sizeof header);
    if (format->colors.profile) USEA_TRY(put_profile(encoder, err));
    png->frame_count_offset = encoder->file.size;
    if (encoder->animated) put_frame_count(encoder);
    return USEA_OK;
}

static void put_frame_control(usea_encoder *encoder, const usea_clip_frame *frame) {
    png_state *png = encoder->state;
    const AVRational delay = av_d2q(usea_clock_seconds(&encoder->job->clock, frame->duration), UINT16_MAX);
    uint8_t control[26] = {0};
    AV_WB32(control, png->sequence);
    AV_WB32(control + 4, encoder->format.width);
    AV_WB32(control + 8, encoder->format.height);
    AV_WB16(control + 20, delay.num);
    AV_WB16(control + 22, delay.den);
    put_chunk(&encoder->file, "fcTL", control, sizeof control);
    png->sequence++;
}

/* Each row less the one above, byte by byte, with the high byte of 16 bits first. */
static void filter_rows(const usea_image *image, size_t row_bytes, uint8_t *restrict filtered) {
    for (int y = 0; y < image->height; y++, filtered += row_bytes) {
        const uint8_t *row = usea_row(image, y), *above = usea_row(image, usea_imax(y - 1, 0));
        const uint8_t mask = y ? 0xff : 0;
        *filtered++ = FILTER_UP;
        for (size_t i = 0; i < row_bytes; i++) filtered[i] = (uint8_t)(row[i] - (above[i] & mask));
        if (image->sample == USEA_U16)
            for (size_t i = 0; i < row_bytes; i += 2) AV_WB16(filtered + i, AV_RN16(filtered + i));
    }
}

static usea_status write_frame(usea_encoder *encoder, const usea_clip_frame *frame, usea_error *err) {
    png_state *png = encoder->state;
    const usea_image *image = &frame->planes[0];
    const size_t row_bytes = (size_t)image->width * (size_t)usea_pixel_bytes(image),
                 size = (row_bytes + 1) * (size_t)image->height;
    uint8_t *filtered = usea_reserve(encoder->context, &encoder->scratch[0], size);
    if (!filtered) return usea_out_of_memory(err);
    filter_rows(image, row_bytes, filtered);
    const size_t packed = pack(encoder, filtered, size);
    if (!packed) return usea_out_of_memory(err);
    if (encoder->animated) put_frame_control(encoder, frame);
    const bool later = encoder->frames_written > 0;
    for (size_t done = 0; done < packed; done += LARGEST_CHUNK) {
        uint8_t sequence[4];
        AV_WB32(sequence, png->sequence);
        png->sequence += later;
        put_chunk_at(&encoder->file, encoder->file.size, later ? "fdAT" : "IDAT", sequence,
                     later ? sizeof sequence : 0, (uint8_t *)encoder->scratch[1].data + done,
                     packed - done < LARGEST_CHUNK ? packed - done : LARGEST_CHUNK);
    }
    return USEA_OK;
}

static usea_status end(usea_encoder *encoder, usea_error *err) {
    put_chunk(&encoder->file, "IEND", "", 0);
    if (encoder->animated) put_frame_count(encoder);
    return usea_output_file_status(&encoder->file, err);
}

static void release(usea_encoder *encoder) {
    png_state *png = encoder->state;
    libdeflate_free_compressor(png->compressor);
    usea_free(encoder->context, png);
}

const usea_encoding usea_png_encoding = {begin, write_frame, end, release};
