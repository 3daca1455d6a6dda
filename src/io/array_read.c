/* Files that are little more than an array of numbers: NumPy's .npy, and Portable Float Maps. */
#include "base/image.h"
#include "base/numbers.h"
#include "base/text.h"
#include "io/decoder.h"

#include <string.h>

enum { MOST_AXES = 4, LONGEST_HEADER = 1024 };

typedef struct array {
    char kind; /* 'f', 'u' or 'i'. */
    int bytes;
    bool big_endian;
    int64_t size[3], step[3]; /* Rows, columns and channels; steps are in elements. */
    int64_t first;            /* The element at the top left. */
} array;

static double half_value(uint64_t bits) {
    const int exponent = (int)(bits >> 10 & 31);
    const double fraction = (double)(bits & 1023),
                 size = exponent == 31
                            ? (fraction ? NAN : INFINITY)
                            : ldexp(exponent ? fraction + 1024 : fraction, usea_imax(exponent, 1) - 25);
    return bits >> 15 ? -size : size;
}

static double element(const array *a, const uint8_t *at) {
    uint64_t bits = 0;
    for (int i = 0; i < a->bytes; i++) bits = bits << 8 | at[a->big_endian ? i : a->bytes - 1 - i];
    if (a->kind != 'f') return a->kind == 'i' && bits >> (8 * a->bytes - 1) ? 0 : (double)bits;
    if (a->bytes == 2) return half_value(bits);
    const union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } twice = {bits};
    return a->bytes == 4 ? single.value : twice.value;
}

/* Whole numbers become 8 or 16-bit samples, with 0 for those that are negative. */
static usea_status read_array(usea_context *context, const char *format, const array *a, usea_bytes data,
                              usea_picture *picture, usea_error *err) {
    USEA_TRY(usea_size_check(a->size[1], a->size[0], err));
    if ((uint64_t)(a->size[0] * a->size[1] * a->size[2] * a->bytes) > data.size)
        return usea_damaged(err, format, USEA_CUT_SHORT);
    const usea_sample sample = a->kind == 'f' ? USEA_F32 : a->bytes == 1 ? USEA_U8 : USEA_U16;
    usea_image *image = &picture->image;
    USEA_TRY(
        usea_image_alloc(context, (int)a->size[1], (int)a->size[0], (int)a->size[2], sample, image, err));
    for (int y = 0; y < image->height; y++) {
        void *row = usea_row(image, y);
        for (int x = 0, i = 0; x < image->width; x++) {
            for (int c = 0; c < image->channels; c++, i++) {
                const int64_t index = a->first + y * a->step[0] + x * a->step[1] + c * a->step[2];
                const double value = element(a, data.data + index * a->bytes);
                if (sample == USEA_F32)
                    ((float *)row)[i] = (float)value;
                else if (value > UINT16_MAX)
                    return usea_damaged(err, format, "it has whole numbers past 65535: save it as floats");
                else if (sample == USEA_U16)
                    ((uint16_t *)row)[i] = (uint16_t)value;
                else
                    ((uint8_t *)row)[i] = (uint8_t)value;
            }
        }
    }
    return USEA_OK;
}

/* Reads a count after any white space, and moves past it. */
static bool read_count(const char **at, int64_t *count) {
    double number = 0;
    const char *end = usea_read_number(*at + strspn(*at, " \t\r\n"), &number);
    if (!end || number < 0 || number > INT32_MAX || number != floor(number)) return false;
    *count = (int64_t)number;
    *at = end;
    return true;
}

static void copy_header(usea_bytes bytes, char text[LONGEST_HEADER]) {
    const size_t length = bytes.size < LONGEST_HEADER ? bytes.size : LONGEST_HEADER - 1;
    memcpy(text, bytes.data, length);
    text[length] = '\0';
}

/* "PF" or "Pf", the width, the height, and a number whose sign is the byte order. The bottom row is first. */
usea_status usea_pfm_decode(usea_context *context, usea_bytes bytes, usea_picture *picture, usea_error *err) {
    char text[LONGEST_HEADER];
    copy_header(bytes, text);
    array a = {.kind = 'f', .bytes = 4, .size[2] = text[1] == 'F' ? 3 : 1};
    const char *at = text + 2;
    double order = 0;
    if (!read_count(&at, &a.size[1]) || !read_count(&at, &a.size[0]) ||
        !(at = usea_read_number(at + strspn(at, " \t\r\n"), &order)) || order == 0 || !*at ||
        !strchr(" \t\r\n", *at))
        return usea_damaged(err, "PFM", "its header is not a width, a height and a scale");
    USEA_TRY(usea_size_check(a.size[1], a.size[0], err));
    a.big_endian = order > 0;
    a.step[2] = 1;
    a.step[1] = a.size[2];
    a.step[0] = -a.size[1] * a.size[2];
    a.first = (1 - a.size[0]) * a.step[0];
    size_t start = (size_t)(at + 1 - text);
    /* The header of a file from Windows may end with two characters. */
    start += !strncmp(at, "\r\n", 2) && (bytes.size - start) % sizeof(float) == 1;
    return read_array(context, "PFM", &a, (usea_bytes){bytes.data + start, bytes.size - start}, picture, err);
}

/* What follows a key of the header's dictionary; empty if it is not there. */
static const char *value_of(const char *header, const char *key) {
    const char *at = strstr(header, key);
    if (!at) return "";
    at += strlen(key);
    return at + strspn(at, "'\": ");
}

static bool read_type(const char *at, array *a) {
    if (strlen(at) < 4 || !strchr("<>|", at[0]) || !strchr("fui", at[1]) || !strchr("1248", at[2]) ||
        !strchr("'\"", at[3]))
        return false;
    a->big_endian = at[0] == '>';
    a->kind = at[1];
    a->bytes = at[2] - '0';
    return a->kind != 'f' || a->bytes > 1;
}

/* Height, width and perhaps channels, after any axes of length 1 that a network's batch leaves. */
static bool read_shape(const char *at, array *a) {
    int64_t axes[MOST_AXES];
    int count = 0, first = 0;
    if (*at++ != '(') return false;
    for (; *at != ')'; at += strspn(at, "L, "))
        if (count == MOST_AXES || !read_count(&at, &axes[count++])) return false;
    while (count - first > 2 && axes[first] == 1 && (count - first > 3 || axes[count - 1] > 4)) first++;
    if (count - first != 2 && count - first != 3) return false;
    for (int i = 0; i < 3; i++) a->size[i] = first + i < count ? axes[first + i] : 1;
    return a->size[2] >= 1 && a->size[2] <= 4;
}

usea_status usea_npy_decode(usea_context *context, usea_bytes bytes, usea_picture *picture, usea_error *err) {
    enum { VERSION = 6, LENGTH = 8 };
    if (bytes.size < LENGTH + 4) return usea_damaged(err, ".npy", USEA_CUT_SHORT);
    const array length_field = {.kind = 'u', .bytes = bytes.data[VERSION] == 1 ? 2 : 4};
    const size_t header = LENGTH + (size_t)length_field.bytes,
                 length = (size_t)element(&length_field, bytes.data + LENGTH);
    if (length > bytes.size - header) return usea_damaged(err, ".npy", USEA_CUT_SHORT);
    char text[LONGEST_HEADER];
    copy_header((usea_bytes){bytes.data + header, length}, text);
    array a = {0};
    if (!read_type(value_of(text, "descr"), &a))
        return usea_damaged(err, ".npy", "its type is neither floats nor whole numbers");
    if (!read_shape(value_of(text, "shape"), &a))
        return usea_damaged(err, ".npy", "its shape is not (height, width), with up to 4 channels last");
    const bool by_columns = *value_of(text, "fortran_order") == 'T';
    a.step[0] = by_columns ? 1 : a.size[1] * a.size[2];
    a.step[1] = by_columns ? a.size[0] : a.size[2];
    a.step[2] = by_columns ? a.size[0] * a.size[1] : 1;
    const size_t start = header + length;
    return read_array(context, ".npy", &a, (usea_bytes){bytes.data + start, bytes.size - start}, picture,
                      err);
}
