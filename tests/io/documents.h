/* A document that a test opens, changes and reads. */
#ifndef USEA_TESTS_IO_DOCUMENTS_H
#define USEA_TESTS_IO_DOCUMENTS_H

#include "testing.h"

#include <undersea/scene_file.h>

static usea_context *context;
static usea_document *document;

static inline int close_document(void **state __attribute__((unused))) {
    usea_document_destroy(document);
    usea_context_destroy(context);
    document = NULL;
    context = NULL;
    return 0;
}

#define DOCUMENT_TEST(name) cmocka_unit_test_teardown(name, close_document)

static inline void start_afresh(void) {
    usea_document_destroy(document);
    document = NULL;
    if (!context) assert_ok(usea_context_create(NULL, &context, &err));
}

static inline usea_status read_bytes(const char *text, size_t size, usea_scene *scene, usea_error *err) {
    start_afresh();
    const usea_status status = usea_document_parse(context, text, size, "a.yaml", &document, err);
    return status == USEA_OK ? usea_document_scene(document, 0, scene, err) : status;
}

static inline usea_scene scene_at(double time) {
    usea_scene scene;
    assert_ok(usea_document_scene(document, time, &scene, &err));
    return scene;
}

static inline usea_scene scene_of(const char *text) {
    assert_ok(read_bytes(text, strlen(text), &(usea_scene){0}, &err));
    return scene_at(0);
}

static inline void set(const char *key, const char *value) {
    assert_ok(usea_document_set(document, key, value, &err));
}

#define assert_refused(text, status, words)                                                                  \
    assert_fails(read_bytes(text, strlen(text), &(usea_scene){0}, &err), status, words)
#define assert_unreadable(status, words)                                                                     \
    assert_fails(usea_document_scene(document, 0, &(usea_scene){0}, &err), status, words)

#define assert_vector(v, x, y, z)                                                                            \
    do {                                                                                                     \
        const double *numbers = (v);                                                                         \
        assert_near(numbers[0], x, 1e-12);                                                                   \
        assert_near(numbers[1], y, 1e-12);                                                                   \
        assert_near(numbers[2], z, 1e-12);                                                                   \
    } while (0)

#endif
