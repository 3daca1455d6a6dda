#include "base/image.h"
#include "io/decoder.h"
#include "io/encoder.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>

enum { EXIF_MARKER = JPEG_APP0 + 1, PROFILE_MARKER = JPEG_APP0 + 2, FULL_CHROMA_QUALITY = 90 };

typedef struct jpeg_errors {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    char message[JMSG_LENGTH_MAX];
} jpeg_errors;

static void on_error(j_common_ptr jpeg) {
    jpeg_errors *errors = (jpeg_errors *)jpeg->err;
    jpeg->err->format_message(jpeg, errors->message);
    longjmp(errors->escape, 1);
}

/* libjpeg only warns of lost pixels, and paints them grey. */
static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
                      code == JWRN_MUST_RESYNC))
        on_error(jpeg);
}

static struct jpeg_error_mgr *catch_errors(jpeg_errors *errors) {
    jpeg_std_error(&errors->manager);
    errors->manager.error_exit = on_error;
    errors->manager.emit_message = on_message;
    return &errors->manager;
}

static usea_status read_markers(usea_context *context, j_decompress_ptr jpeg, usea_picture *picture,
                                usea_error *err) {
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker && picture->orientation == 1;
         marker = marker->next)
        if (marker->marker == EXIF_MARKER)
            picture->orientation = usea_exif_orientation((usea_bytes){marker->data, marker->data_length});
    JOCTET *profile = NULL;
    unsigned size = 0;
    jpeg_read_icc_profile(jpeg, &profile, &size);
    const usea_status status = usea_picture_set_profile(context, picture, profile, size, err);
    free(profile);
    return status;
}

static usea_status read_jpeg(usea_context *context, j_decompress_ptr jpeg, usea_bytes bytes,
                             usea_picture *picture, usea_error *err) {
    jpeg_errors *errors = (jpeg_errors *)jpeg->err;
    if (setjmp(errors->escape)) return usea_damaged(err, "JPEG", errors->message);
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, bytes.data, bytes.size);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_save_markers(jpeg, PROFILE_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    USEA_TRY(read_markers(context, jpeg, picture, err));
    usea_image *image = &picture->image;
    USEA_TRY(usea_image_alloc(context, (int)jpeg->image_width, (int)jpeg->image_height, jpeg->num_components,
                              USEA_U8, image, err));
    if (jpeg->out_color_space == JCS_UNKNOWN) return usea_damaged(err, "JPEG", "it is not grey, RGB or CMYK");
    jpeg_start_decompress(jpeg);
    for (int y = 0; y < image->height; y++) jpeg_read_scanlines(jpeg, &(JSAMPROW){usea_row(image, y)}, 1);
    if (jpeg->out_color_space != JCS_CMYK) return USEA_OK;
    /* Adobe's files store each ink inverted. */
    uint8_t *inks = image->pixels;
    for (ptrdiff_t i = 0; jpeg->saw_Adobe_marker && i < image->height * image->stride; i++)
        inks[i] = (uint8_t)~inks[i];
    return usea_picture_from_cmyk(context, picture, err);
}

usea_status usea_jpeg_decode(usea_context *context, usea_bytes bytes, usea_picture *picture,
                             usea_error *err) {
    jpeg_errors errors;
    struct jpeg_decompress_struct jpeg = {.err = catch_errors(&errors)};
    const usea_status status = read_jpeg(context, &jpeg, bytes, picture, err);
    jpeg_destroy_decompress(&jpeg);
    return status;
}

typedef struct jpeg_outlet {
    struct jpeg_destination_mgr manager;
    usea_output_file *file;
    JOCTET buffer[1 << 15];
} jpeg_outlet;

static void start_outlet(j_compress_ptr jpeg) {
    jpeg_outlet *outlet = (jpeg_outlet *)jpeg->dest;
    outlet->manager.next_output_byte = outlet->buffer;
    outlet->manager.free_in_buffer = sizeof outlet->buffer;
}

static void flush_outlet(j_compress_ptr jpeg) {
    const jpeg_outlet *outlet = (jpeg_outlet *)jpeg->dest;
    usea_output_file_append(outlet->file, outlet->buffer,
                            sizeof outlet->buffer - outlet->manager.free_in_buffer);
}

static boolean empty_outlet(j_compress_ptr jpeg) {
    jpeg->dest->free_in_buffer = 0;
    flush_outlet(jpeg);
    start_outlet(jpeg);
    return TRUE;
}

static usea_status compress(j_compress_ptr jpeg, jpeg_outlet *outlet, const usea_encoder *encoder,
                            const usea_image *image, usea_error *err) {
    jpeg_errors *errors = (jpeg_errors *)jpeg->err;
    if (setjmp(errors->escape)) return usea_fail(err, USEA_ERR_SYSTEM, "cannot encode: %s", errors->message);
    jpeg_create_compress(jpeg);
    jpeg->dest = &outlet->manager;
    jpeg->image_width = (JDIMENSION)image->width;
    jpeg->image_height = (JDIMENSION)image->height;
    jpeg->input_components = image->channels;
    jpeg->in_color_space = image->channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(jpeg);
    const int quality = encoder->job->options.picture_quality;
    jpeg_set_quality(jpeg, quality, TRUE);
    if (quality >= FULL_CHROMA_QUALITY)
        jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(jpeg, TRUE);
    const usea_colors *colors = &encoder->format.colors;
    if (colors->profile) jpeg_write_icc_profile(jpeg, colors->profile, (unsigned)colors->profile_size);
    for (int y = 0; y < image->height; y++) jpeg_write_scanlines(jpeg, &(JSAMPROW){usea_row(image, y)}, 1);
    jpeg_finish_compress(jpeg);
    return USEA_OK;
}

static usea_status write_jpeg(usea_encoder *encoder, const usea_clip_frame *frame, usea_error *err) {
    jpeg_errors errors;
    struct jpeg_compress_struct jpeg = {.err = catch_errors(&errors)};
    jpeg_outlet outlet = {.manager = {.init_destination = start_outlet,
                                      .empty_output_buffer = empty_outlet,
                                      .term_destination = flush_outlet},
                          .file = &encoder->file};
    const usea_status status = compress(&jpeg, &outlet, encoder, &frame->planes[0], err);
    jpeg_destroy_compress(&jpeg);
    return status;
}

const usea_encoding usea_jpeg_encoding = {.write = write_jpeg};
