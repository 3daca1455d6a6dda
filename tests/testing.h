/* cmocka, and assertions that all the tests share. */
#ifndef USEA_TESTS_TESTING_H
#define USEA_TESTS_TESTING_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include <undersea/base.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define RUN_TESTS(...)                                                                                       \
    int main(void) {                                                                                         \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                     \
        return cmocka_run_group_tests(tests, NULL, NULL);                                                    \
    }

static inline void check_near(double value, double expected, double tolerance, const char *what,
                              const char *file, int line) {
    if (fabs(value - expected) <= tolerance) return;
    print_error("%s is %.7g, not %.7g within %.3g\n", what, value, expected, tolerance);
    _fail(file, line);
}

static inline void check_status(usea_status status, const usea_error *err, usea_status expected,
                                const char *words, const char *file, int line) {
    if (status == expected && (status == USEA_OK || strstr(err->message, words))) return;
    print_error("status %d \"%s\", not %d \"%s\"\n", status, status ? err->message : "", expected, words);
    _fail(file, line);
}

/* NaN is near nothing. */
#define assert_near(value, expected, tolerance)                                                              \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
/* Within a share of the expected value. */
#define assert_close(value, expected, share) assert_near(value, expected, fabs((double)(expected)) * (share))

/* These two take a call whose error argument is `&err`. */
#define assert_fails(call, status, words)                                                                    \
    do {                                                                                                     \
        usea_error err = {0};                                                                                \
        check_status(call, &err, status, words, __FILE__, __LINE__);                                         \
    } while (0)
#define assert_ok(call) assert_fails(call, USEA_OK, "")

#endif
