/* The kinds of file that can be written, and what each is given. */
#ifndef USEA_IO_ENCODER_H
#define USEA_IO_ENCODER_H

#include "base/context.h"
#include "io/output_file.h"
#include "io/writer.h"

typedef struct usea_container usea_container;

/* One file being written. */
typedef struct usea_encoder {
    usea_context *context;
    const usea_container *container;
    const usea_writer_desc *job;
    usea_format format; /* Of the frames that it gets: one that the container can store. */
    int layer_count;    /* Of the job's layers that go into this file. */
    bool animated;      /* More than one frame may come. */
    usea_sound *sound;
    usea_output_file file;
    int64_t frames_written;
    usea_buffer scratch[2];
    void *state;
} usea_encoder;

/* Only `write` is required. A failure to write is left in the file's `error`. */
typedef struct usea_encoding {
    usea_status (*begin)(usea_encoder *encoder, usea_error *err);
    usea_status (*write)(usea_encoder *encoder, const usea_clip_frame *frame, usea_error *err);
    usea_status (*end)(usea_encoder *encoder, usea_error *err);
    void (*release)(usea_encoder *encoder); /* Frees `state`, after success or failure. */
} usea_encoding;

extern const usea_encoding usea_png_encoding, usea_jpeg_encoding, usea_webp_encoding, usea_tiff_encoding,
    usea_heif_encoding, usea_exr_encoding, usea_npy_encoding, usea_rgba_encoding, usea_libav_encoding;

/* What a container can hold. */
enum {
    USEA_HOLDS_8 = 1 << USEA_U8,
    USEA_HOLDS_16 = 1 << USEA_U16,
    USEA_HOLDS_FLOAT = 1 << USEA_F32,
    USEA_HOLDS_GREY = 1 << 3,
    USEA_HOLDS_ALPHA = 1 << 4,
    USEA_HOLDS_PROFILE = 1 << 5,
    USEA_HOLDS_LAYERS = 1 << 6,
    USEA_HOLDS_FRAMES = 1 << 7,
    USEA_HOLDS_VIDEO = 1 << 8, /* YUV, with 10 bits where it says 16. */
    USEA_HOLDS_SOUND = 1 << 9,
};

struct usea_container {
    const char *extension;
    const usea_encoding *encoding;
    unsigned holds;
    int max_side;
    const char *muxer; /* libav's name for it. */
    unsigned codecs;   /* A bit for each usea_codec that it takes. */
};

/* Refuses an unknown extension, and options that the container cannot follow. */
usea_status usea_container_for(const char *path, const usea_output_options *options,
                               const usea_container **container, usea_error *err);
/* The codec that a video container uses for frames of this format. */
usea_codec usea_codec_for(const usea_container *container, const usea_output_options *options,
                          const usea_format *format);
/* The nearest to `given` that the container can store. */
usea_format usea_stored_format(const usea_container *container, const usea_output_options *options,
                               const usea_format *given);

#endif
