/* Pictures between guard pages, and the library on each instruction set. */
#ifndef USEA_TESTS_EFFECTS_FIXTURES_H
#define USEA_TESTS_EFFECTS_FIXTURES_H

#include "effects/colour.h"
#include "effects/frame.h"
#include "testing.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { INSTRUCTION_SETS = 3, UNTOUCHED = 0xa5 };

typedef struct dice {
    uint64_t seed, throws;
} dice;

static inline double any_number(dice *d, double low, double high) {
    return usea_mix(low, high, usea_random(d->seed, d->throws++));
}

static inline int any_int(dice *d, int low, int high) {
    return (int)floor(any_number(d, low, high + 1));
}

typedef struct picture {
    usea_image image;
    char *mapping;
    size_t mapped;
} picture;

/* Rows lie `gap` samples apart, bottom first if it is negative. One end of them touches a page that faults.
 */
static inline picture guarded_picture(usea_image shape, int gap) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE),
                 row = (size_t)shape.width * (size_t)usea_pixel_bytes(&shape);
    const size_t stride = row + (size_t)abs(gap) * (size_t)usea_sample_bytes(shape.sample);
    const size_t bytes = stride * (size_t)(shape.height - 1) + row, room = (bytes + page - 1) / page * page;
    picture p = {shape, mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
                 room + 2 * page};
    assert_int_equal(mprotect(p.mapping + page, room, PROT_READ | PROT_WRITE), 0);
    char *first = (char *)memset(p.mapping + page, UNTOUCHED, room) + (gap % 2 ? 0 : room - bytes);
    p.image.pixels = gap < 0 ? first + bytes - row : first;
    p.image.stride = gap < 0 ? -(ptrdiff_t)stride : (ptrdiff_t)stride;
    return p;
}

static inline picture new_picture(int width, int height, int channels, usea_sample sample) {
    return guarded_picture((usea_image){NULL, width, height, channels, sample, 0}, 0);
}

static inline picture blank_like(const picture *other) {
    return guarded_picture(other->image, 0);
}

static inline void release(picture *p) {
    munmap(p->mapping, p->mapped);
}

/* Fails if anything but the pixels was written. */
static inline void check_and_release(picture *p) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    for (int y = 0; y < p->image.height; y++)
        memset(usea_row(&p->image, y), UNTOUCHED,
               (size_t)p->image.width * (size_t)usea_pixel_bytes(&p->image));
    size_t written = 0;
    for (size_t i = page; i < p->mapped - page; i++) written += (uint8_t)p->mapping[i] != UNTOUCHED;
    assert_int_equal(written, 0);
    release(p);
}

#define EACH_PIXEL(p)                                                                                        \
    for (int y = 0; y < (p).image.height; y++)                                                               \
        for (int x = 0; x < (p).image.width; x++)

static inline void paint(const picture *p, int x, int y, double red, double green, double blue,
                         double alpha) {
    usea_write_colour(&p->image, (double[4]){red, green, blue, alpha}, usea_pixel(&p->image, x, y));
}

/* From 0 to 1; channel 3 is alpha. */
static inline double level(const picture *p, int x, int y, int channel) {
    double rgba[4];
    usea_read_colour(&p->image, x, y, rgba);
    return rgba[channel];
}

/* This share of the pixels is not opaque, and half of those are clear. */
static inline void paint_noise(const picture *p, dice *d, double translucent) {
    EACH_PIXEL(*p) {
        double rgba[4];
        for (int c = 0; c < 3; c++) rgba[c] = any_number(d, 0, 1);
        rgba[3] = any_number(d, 0, 1) < translucent ? fmax(any_number(d, -1, 1), 0) : 1;
        paint(p, x, y, rgba[0], rgba[1], rgba[2], rgba[3]);
    }
}

static inline picture any_picture(dice *d, int width, int height) {
    usea_image shape = {.width = width, .height = height, .channels = any_int(d, 1, 4)};
    shape.sample = (usea_sample)usea_imax(any_int(d, -1, 2), 0);
    const picture p = guarded_picture(shape, any_int(d, -3, 3));
    paint_noise(&p, d, (double[]){0, 0.002, 0.7}[any_int(d, 0, 2)]);
    return p;
}

/* Slow waves that depend only on where a pixel lies as a share of the picture. */
static inline picture smooth_picture(int width, int height, int channels, usea_sample sample) {
    const picture p = new_picture(width, height, channels, sample);
    EACH_PIXEL(p) {
        const double wave = 0.5 + 0.2 * sin(40 * (x + 0.5) / width) + 0.2 * sin(25 * (y + 0.5) / height);
        paint(&p, x, y, wave, wave, wave, 1);
    }
    return p;
}

static inline bool same_pixel(const picture *a, const picture *b, int x, int y) {
    return !memcmp(usea_pixel(&a->image, x, y), usea_pixel(&b->image, x, y),
                   (size_t)usea_pixel_bytes(&a->image));
}

static inline int count_unlike(const picture *a, const picture *b) {
    int count = 0;
    EACH_PIXEL(*a) count += !same_pixel(a, b, x, y);
    return count;
}

/* Of the first channel, from 0 to 1. */
static inline double mean_difference(const picture *a, const picture *b) {
    double sum = 0;
    EACH_PIXEL(*a) sum += fabs(level(a, x, y, 0) - level(b, x, y, 0));
    return sum / (a->image.width * a->image.height);
}

#define FRAME(from, to) (&(usea_frame){(from).image, (to).image, NULL})

/* The library, with every description at its defaults. */
typedef struct kit {
    usea_context *context;
    usea_effects *effects;
    usea_pond *pond;
    usea_warp_desc warp;
    usea_displace_desc displace;
    usea_ripple_desc ripple;
} kit;

static inline kit kit_with(const usea_context_desc *desc) {
    kit k;
    assert_ok(usea_context_create(desc, &k.context, &err));
    assert_ok(usea_effects_create(k.context, &k.effects, &err));
    assert_ok(usea_pond_create(k.context, &k.pond, &err));
    usea_params_defaults(&usea_warp_params, &k.warp);
    usea_params_defaults(&usea_displace_params, &k.displace);
    usea_params_defaults(&usea_ripple_params, &k.ripple);
    return k;
}

/* Each instruction set also gets another number of threads. */
static inline kit kit_on(int isa) {
    return kit_with(&(usea_context_desc){.threads = INSTRUCTION_SETS - isa, .max_isa = (usea_isa)isa});
}

static inline kit new_kit(void) {
    return kit_on(USEA_ISA_AVX512);
}

static inline void close_kit(kit *k) {
    usea_pond_destroy(k->pond);
    usea_effects_destroy(k->effects);
    usea_context_destroy(k->context);
}

static inline void ripple(kit *k, double time, const picture *from, const picture *to) {
    assert_ok(usea_ripple(k->pond, &k->ripple, time, FRAME(*from, *to), &err));
}

static inline void add_drop(kit *k, double x, double y, double time) {
    assert_ok(usea_pond_add_drop(k->pond, &(usea_drop){x, y, time, 1}, &err));
}

/* Hands the picture over, and releases it. */
static inline void give(kit *k, usea_pond_picture which, picture *p) {
    assert_ok(usea_pond_set_picture(k->pond, which, &p->image, &err));
    release(p);
}

#endif
