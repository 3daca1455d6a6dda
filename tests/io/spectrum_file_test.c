#include "testing.h"

#include "base/context.h"
#include "base/numbers.h"
#include "io/spectrum_file.h"

#include <stdlib.h>
#include <unistd.h>

static const usea_spectrum_row expected[] = {{400, 0.05, 0.25}, {552.5, 0.07, 0.125}, {700, 1.5, 0.1}};

/* Where the file loads, its rows must be the expected ones. */
static usea_status load(const char *bytes, size_t size, usea_error *err) {
    char path[] = "/tmp/spectrum-XXXXXX";
    const int file = mkstemp(path);
    assert_int_equal(write(file, bytes, size), size);
    close(file);
    usea_context *context;
    assert_int_equal(usea_context_create(NULL, &context, err), USEA_OK);
    usea_spectrum_row *rows;
    int count;
    const usea_status status = usea_spectrum_load(context, path, &rows, &count, err);
    unlink(path);
    if (status == USEA_OK) {
        assert_int_equal(count, USEA_COUNT(expected));
        assert_memory_equal(rows, expected, sizeof expected);
    } else {
        assert_memory_equal(err->message, path, strlen(path));
    }
    usea_free(context, rows);
    usea_context_destroy(context);
    return status;
}
#define LOAD(text) load(text, sizeof(text) - 1, &err)

TEST(reads_tables_as_people_save_them) {
    assert_ok(LOAD("# nm b a\n400 0.25 0.05\n# 450 1 1\n552.5 0.125 0.07\n700 0.1 1.5\n"));
    assert_ok(LOAD("Absorption and scattering by "
                   "wavelength\nb,a,nm\n-,-,-\n0.25,0.05,400\n0.125,0.07,552.5\n0.1,1.5,700\n"));
    assert_ok(LOAD("400,0.05,0.25\n552.5,0.07,0.125\n700,1.5,0.1"));
    assert_ok(LOAD("\xef\xbb\xbf"
                   "400 0.05  0.25\r 552.5 7e-2 .125\r700 1.5 0.1\r"));
    assert_ok(
        LOAD("sep=;\r\nBay, site 3, June;;\r\n;;\r\n\xce\xbb (nm);a (1/m);b (1/m);\r\n400;0,05;0,25;\r\n"
             "552,5;0,07;0,125;\r\n700;1,5;0,1;\r\n;;;\r\n"));
    assert_ok(LOAD("2024 survey of the bay\nSite\tScattering\tb_b\tWavelength\tAbsorption "
                   "coefficient\n\t1/m\t1/m\tnm\t1/m\n"
                   "A\t0.1\t0\t700\t1.5\n# checked\nB\t0.25\t0\t400\t0.05\nC\t0.125\t\t552.5\t0.07\n"));
    assert_ok(LOAD("\"nm\", \"a_per_m\", \"b_per_m\"\n\"400\",\"0,05\",\"0,25\"\n552.5, 0.07, "
                   "0.125\n700,1.5,0.1\n700,1.5,0.1\n"));
}

TEST(names_the_line_and_the_value_at_fault) {
    assert_fails(LOAD("nm,a,b\n400,0.05,n/a\n"), USEA_ERR_FORMAT, ":2: the scattering 'n/a' is not a number");
    assert_fails(LOAD("400,0.05,0.25\r\n500,,0.2\r\n"), USEA_ERR_FORMAT, ":2: '500,,0.2' has no absorption");
    assert_fails(LOAD("400,-0.05,0.25\n"), USEA_ERR_VALUE, ":1: the absorption '-0.05' is not from 0");
    assert_fails(LOAD("0.4,0.05,0.25\n"), USEA_ERR_VALUE, "'0.4' is under 100; give nanometres");
    assert_fails(LOAD("500,1,1\n700,1,1\n"), USEA_ERR_VALUE, "the rows run from 500 to 700 nm");
    assert_fails(LOAD("nm,a,b\n"), USEA_ERR_FORMAT, "no rows");
    assert_fails(LOAD("\xff\xfen\0m\0"), USEA_ERR_FORMAT, "UTF-16");
}

TEST(does_not_guess) {
    assert_fails(LOAD("nm,a,b\n#N/A,1,1\n450,1,1\n700,1,1\n"), USEA_ERR_FORMAT, "'#N/A' is not a number");
    assert_fails(LOAD("nm,a,b\n400,0,05,0,25\n"), USEA_ERR_FORMAT, ":2: '400,0,05,0,25' has 5 values, not 3");
    assert_fails(LOAD("nm,a (1/cm),b\n400,1,1\n"), USEA_ERR_FORMAT,
                 ":1: 'nm,a (1/cm),b' has no absorption column");
    assert_fails(LOAD("nm,a,c\n400,1,1\n"), USEA_ERR_FORMAT, "has no scattering column");
    assert_fails(LOAD("nm,a,abs,b\n400,1,1,1\n"), USEA_ERR_FORMAT,
                 "both 'a' and 'abs' could be the absorption");
    assert_fails(LOAD("4OO,1,1\n450,1,1\n700,1,1\n"), USEA_ERR_FORMAT, ":1: '4OO,1,1'");
    assert_fails(LOAD("400,1,1\n700,1,1\n400,2,1\n"), USEA_ERR_VALUE,
                 ":3: 400 nm has other values on line 1");
}

RUN_TESTS(cmocka_unit_test(reads_tables_as_people_save_them),
          cmocka_unit_test(names_the_line_and_the_value_at_fault), cmocka_unit_test(does_not_guess))
