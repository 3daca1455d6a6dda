/* Files that are little more than the pixels: NumPy's .npy, and raw RGBA. */
#include "base/image.h"
#include "base/text.h"
#include "io/encoder.h"

static usea_status write_pixels(usea_encoder *encoder, const usea_clip_frame *frame, usea_error *err) {
    const usea_image *image = &frame->planes[0];
    const size_t row_bytes = (size_t)image->width * (size_t)usea_pixel_bytes(image);
    const int rows_at_once = image->stride == (ptrdiff_t)row_bytes ? image->height : 1;
    for (int y = 0; y < image->height; y += rows_at_once)
        usea_output_file_append(&encoder->file, usea_row(image, y), row_bytes * (size_t)rows_at_once);
    return usea_output_file_status(&encoder->file, err);
}

/* Version 1.0: a mark, the length of the rest, and a Python dictionary padded with spaces. */
static usea_status write_npy_header(usea_encoder *encoder, usea_error *err) {
    enum { PREAMBLE = 10, HEADER = 128 };
    const usea_format *format = &encoder->format;
    char header[HEADER] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER - PREAMBLE, 0},
         *text = header + PREAMBLE;
    const size_t room = HEADER - PREAMBLE;
    usea_append(text, room, "{'descr': '%cf4', 'fortran_order': False, 'shape': (%d, %d",
                __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>', format->height, format->width);
    if (format->channels > 1) usea_append(text, room, ", %d", format->channels);
    usea_append(text, room, "), }%*s", HEADER, "");
    header[HEADER - 1] = '\n';
    usea_output_file_append(&encoder->file, header, sizeof header);
    return usea_output_file_status(&encoder->file, err);
}

const usea_encoding usea_npy_encoding = {.begin = write_npy_header, .write = write_pixels};
const usea_encoding usea_rgba_encoding = {.write = write_pixels};
