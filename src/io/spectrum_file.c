#include "io/spectrum_file.h"

#include "base/context.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "io/csv.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { WAVELENGTH, ABSORPTION, SCATTERING, QUANTITIES };
enum { MOST_ROWS = 20000, SHORTEST_NM = 100, BLUE_NM = 450, RED_NM = 650 };

static const char SEPARATORS[] = "\t;,| ";
static const char *const names[QUANTITIES] = {"wavelength", "absorption", "scattering"};
/* A heading is made of these words. Any other could mean another quantity or unit, as in "b_b" or "1/cm". */
static const char *const *const words_for[QUANTITIES + 1] = {
    (const char *const[]){"wavelength", "wavelengths", "wave", "length", "lambda", "wl", "nm", NULL},
    (const char *const[]){"absorption", "abs", "a", NULL},
    (const char *const[]){"scattering", "scatter", "scat", "b", NULL},
    (const char *const[]){"coefficient", "coeff", "total", "tot", "in", "per", "m", "metre", "meter", NULL},
};

typedef struct numbered_row {
    usea_spectrum_row row;
    int line;
} numbered_row;

typedef struct layout {
    char separator; /* 0 until the header or the first row has shown it. */
    int width, column[QUANTITIES];
} layout;

typedef struct table {
    usea_csv csv;
    layout layout;
    usea_error bad_header; /* What is wrong with the line that came nearest to a header. */
    int likeness;          /* How near. */
    int count;
    numbered_row rows[MOST_ROWS];
} table;

/* Its index in words_for, or -1. */
static int meaning_of(const char *word) {
    for (int meaning = 0; meaning <= QUANTITIES; meaning++)
        for (const char *const *known = words_for[meaning]; *known; known++)
            if (usea_same_name(word, *known)) return meaning;
    return -1;
}

/* The quantity that a heading names; QUANTITIES for a unit alone; else -1. */
static int quantity_of(const char *heading) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    int mentions[QUANTITIES + 1] = {0}, symbols = 0;
    for (const char *at = heading + strcspn(heading, letters); *at; at += strcspn(at, letters)) {
        char word[16];
        const size_t length = strspn(at, letters);
        snprintf(word, sizeof word, "%.*s", (int)length, at);
        at += length;
        const int meaning = meaning_of(word);
        if (meaning < 0) return -1;
        mentions[meaning]++;
        symbols += length == 1 && meaning < QUANTITIES;
    }
    if (symbols > 1 || (mentions[ABSORPTION] && mentions[SCATTERING])) return -1;
    if (mentions[ABSORPTION]) return ABSORPTION;
    if (mentions[SCATTERING]) return SCATTERING;
    return mentions[WAVELENGTH] ? WAVELENGTH : QUANTITIES;
}

static usea_status find_columns(const usea_csv *csv, int column[QUANTITIES], usea_error *err) {
    for (int q = 0; q < QUANTITIES; q++) {
        column[q] = -1;
        for (int i = 0; i < csv->count; i++) {
            if (quantity_of(csv->cells[i]) != q) continue;
            if (column[q] >= 0)
                return usea_fail(err, USEA_ERR_FORMAT,
                                 "%d: both '%.60s' and '%.60s' could be the %s; keep one", csv->line,
                                 csv->cells[column[q]], csv->cells[i], names[q]);
            column[q] = i;
        }
        if (column[q] < 0)
            return usea_fail(err, USEA_ERR_FORMAT,
                             "%d: '%.200s' has no %s column; name them wavelength (nm), absorption (1/m) and "
                             "scattering (1/m)",
                             csv->line, csv->text, names[q]);
    }
    return USEA_OK;
}

/* How much a line looks like a header: by the quantities that it names, or at least by having columns. */
static int likeness_to_header(const usea_csv *csv, char separator) {
    if (csv->count < 2) return 0;
    int likeness = separator != ' ' && csv->count >= QUANTITIES;
    for (int i = 0; i < csv->count; i++) {
        const int q = quantity_of(csv->cells[i]);
        likeness += q >= 0 && q < QUANTITIES && (separator != ' ' || likeness > 0 || i == 0);
    }
    return likeness;
}

/* Whether the line is a header, which then sets the layout. A comment may be one, as NumPy writes it. */
static bool take_header(table *t, bool comment) {
    for (const char *separator = SEPARATORS; *separator; separator++) {
        usea_csv_split(&t->csv, *separator);
        layout found = {*separator, t->csv.count, {0}};
        const int likeness = likeness_to_header(&t->csv, *separator);
        const bool nearest = likeness > t->likeness && (!comment || likeness >= QUANTITIES);
        if (find_columns(&t->csv, found.column, nearest ? &t->bad_header : NULL) == USEA_OK) {
            t->layout = found;
            return true;
        }
        if (nearest) t->likeness = likeness;
    }
    return false;
}

/* Whether the line starts with two numbers; if so, the table has no header and its columns are in order. */
static bool starts_bare_table(table *t) {
    usea_csv *csv = &t->csv;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        usea_csv_split(csv, *separator);
        double number;
        if (csv->count < 2 || !usea_csv_number(csv->cells[0], &number) ||
            !usea_csv_number(csv->cells[1], &number))
            continue;
        t->layout = (layout){*separator, QUANTITIES, {WAVELENGTH, ABSORPTION, SCATTERING}};
        return true;
    }
    return false;
}

static usea_status blame_header(const table *t, usea_error *err) {
    return t->likeness > 0 ? usea_fail(err, USEA_ERR_FORMAT, "%s", t->bad_header.message) : USEA_OK;
}

static const char *cell_of(const table *t, int q) {
    return t->layout.column[q] < t->csv.count ? t->csv.cells[t->layout.column[q]] : "";
}

/* Such as "nm, 1/m, 1/m" under the header. */
static bool is_units(const table *t) {
    if (t->count > 0) return false;
    for (int q = 0; q < QUANTITIES; q++) {
        const char *cell = cell_of(t, q);
        const int named = quantity_of(cell);
        if ((named != q && named != QUANTITIES) || (!strchr(cell, 'm') && strpbrk(cell, "0123456789")))
            return false;
    }
    return true;
}

static usea_status take_value(const table *t, int q, double *value, usea_error *err) {
    const usea_csv *csv = &t->csv;
    const char *cell = cell_of(t, q);
    if (!*cell)
        return usea_fail(err, USEA_ERR_FORMAT, "%d: '%.200s' has no %s", csv->line, csv->text, names[q]);
    if (!usea_csv_number(cell, value))
        return usea_fail(err, USEA_ERR_FORMAT, "%d: the %s '%.60s' is not a number", csv->line, names[q],
                         cell);
    if (q == WAVELENGTH && *value < SHORTEST_NM)
        return usea_fail(err, USEA_ERR_VALUE, "%d: the wavelength '%.60s' is under %d; give nanometres",
                         csv->line, cell, SHORTEST_NM);
    const double most = usea_params_find(&usea_water_params, names[ABSORPTION])->max;
    if (q != WAVELENGTH && (*value < 0 || *value > most))
        return usea_fail(err, USEA_ERR_VALUE, "%d: the %s '%.60s' is not from 0 to %g per metre", csv->line,
                         names[q], cell, most);
    return USEA_OK;
}

static usea_status take_row(table *t, usea_error *err) {
    usea_csv *csv = &t->csv;
    usea_csv_split(csv, t->layout.separator);
    if (csv->count == 0 || is_units(t)) return USEA_OK;
    if (csv->count > t->layout.width)
        return usea_fail(err, USEA_ERR_FORMAT,
                         "%d: '%.200s' has %d values, not %d; name each column in a header, and put decimal "
                         "commas between semicolons",
                         csv->line, csv->text, csv->count, t->layout.width);
    if (t->count == MOST_ROWS)
        return usea_fail(err, USEA_ERR_LIMIT, "%d: a spectrum has at most %d rows", csv->line, MOST_ROWS);
    double values[QUANTITIES];
    for (int q = 0; q < QUANTITIES; q++) USEA_TRY(take_value(t, q, &values[q], err));
    t->rows[t->count++] =
        (numbered_row){{values[WAVELENGTH], values[ABSORPTION], values[SCATTERING]}, csv->line};
    return USEA_OK;
}

static int by_wavelength(const void *first, const void *second) {
    const numbered_row *a = first, *b = second;
    if (a->row.wavelength_nm == b->row.wavelength_nm) return a->line - b->line;
    return a->row.wavelength_nm < b->row.wavelength_nm ? -1 : 1;
}

/* Sorts the rows, and drops those that repeat another. */
static usea_status put_in_order(table *t, usea_error *err) {
    qsort(t->rows, (size_t)t->count, sizeof *t->rows, by_wavelength);
    numbered_row *kept = t->rows;
    for (const numbered_row *next = kept + 1; next < t->rows + t->count; next++) {
        if (next->row.wavelength_nm != kept->row.wavelength_nm)
            *++kept = *next;
        else if (next->row.absorption != kept->row.absorption || next->row.scattering != kept->row.scattering)
            return usea_fail(err, USEA_ERR_VALUE, "%d: %g nm has other values on line %d", next->line,
                             next->row.wavelength_nm, kept->line);
    }
    t->count = (int)(kept + 1 - t->rows);
    const bool short_of_blue = t->rows->row.wavelength_nm > BLUE_NM;
    if (!short_of_blue && kept->row.wavelength_nm >= RED_NM) return USEA_OK;
    return usea_fail(err, USEA_ERR_VALUE, "%d: the rows run from %g to %g nm; colour needs at least %d to %d",
                     short_of_blue ? t->rows->line : kept->line, t->rows->row.wavelength_nm,
                     kept->row.wavelength_nm, BLUE_NM, RED_NM);
}

/* Lines before the header or the first row are titles. A comment's # has a space after it, unlike #N/A. */
static usea_status take_line(table *t, usea_error *err) {
    char *text = t->csv.text;
    const bool comment = text[0] == '#' && (text[1] == ' ' || text[1] == '\0');
    if (comment) text[0] = ' ';
    if (!t->layout.separator && !comment && starts_bare_table(t)) USEA_TRY(blame_header(t, err));
    if (t->count == 0 && take_header(t, comment)) return USEA_OK;
    return t->layout.separator && !comment ? take_row(t, err) : USEA_OK;
}

/* A message starts with the line's number. */
static usea_status read_table(table *t, usea_error *err) {
    while (!t->csv.ended) {
        USEA_TRY(usea_csv_next_line(&t->csv, err));
        USEA_TRY(take_line(t, err));
    }
    if (t->count > 0) return put_in_order(t, err);
    if (!t->layout.separator) USEA_TRY(blame_header(t, err));
    return usea_fail(err, USEA_ERR_FORMAT,
                     "%d: the file has no rows of wavelength, absorption and scattering", t->csv.line);
}

static usea_status load_table(table *t, const char *path, usea_error *err) {
    t->csv.file = fopen(path, "rbe");
    if (!t->csv.file) return usea_fail(err, USEA_ERR_SYSTEM, "%s: %s", path, strerror(errno));
    const usea_status status = read_table(t, err);
    fclose(t->csv.file);
    if (status != USEA_OK) usea_error_prefix(err, "%s:", path);
    return status;
}

usea_status usea_spectrum_load(usea_context *context, const char *path, usea_spectrum_row **rows, int *count,
                               usea_error *err) {
    *rows = NULL;
    *count = 0;
    table *t = usea_alloc(context, 1, sizeof *t);
    if (!t) return usea_out_of_memory(err);
    usea_status status = load_table(t, path, err);
    if (status == USEA_OK) {
        *rows = usea_alloc(context, (size_t)t->count, sizeof **rows);
        if (!*rows) status = usea_out_of_memory(err);
    }
    for (; *rows && *count < t->count; ++*count) (*rows)[*count] = t->rows[*count].row;
    usea_free(context, t);
    return status;
}
