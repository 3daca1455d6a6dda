#include "base/linear.h"

#include <float.h>
#include <math.h>
#include <stddef.h>

static void swap_rows(double *first, double *second, ptrdiff_t count) {
    for (ptrdiff_t i = 0; i < count; i++) {
        const double kept = first[i];
        first[i] = second[i];
        second[i] = kept;
    }
}

void usea_linear_solve(double *matrix, int size, double *right, int columns) {
    const ptrdiff_t n = size, m = columns;
    for (ptrdiff_t k = 0; k < n; k++) {
        ptrdiff_t pivot = k;
        for (ptrdiff_t i = k + 1; i < n; i++)
            if (fabs(matrix[i * n + k]) > fabs(matrix[pivot * n + k])) pivot = i;
        swap_rows(matrix + k * n, matrix + pivot * n, n);
        swap_rows(right + k * m, right + pivot * m, m);
        for (ptrdiff_t i = k + 1; i < n; i++) {
            const double times = matrix[i * n + k] / matrix[k * n + k];
            usea_add_scaled(matrix + i * n + k, matrix + k * n + k, -times, (int)(n - k));
            usea_add_scaled(right + i * m, right + k * m, -times, columns);
        }
    }
    for (ptrdiff_t k = n - 1; k >= 0; k--) {
        for (ptrdiff_t j = 0; j < m; j++) right[k * m + j] /= matrix[k * n + k];
        for (ptrdiff_t i = 0; i < k; i++)
            usea_add_scaled(right + i * m, right + k * m, -matrix[i * n + k], columns);
    }
}

void usea_cholesky(double *matrix, int size) {
    const ptrdiff_t n = size;
    for (ptrdiff_t i = 0; i < n; i++) {
        double *row = matrix + i * n;
        for (ptrdiff_t j = 0; j <= i; j++) {
            const double rest = row[j] - usea_dot(row, matrix + j * n, (int)j);
            row[j] = j < i ? rest / matrix[j * n + j] : sqrt(rest);
        }
        for (ptrdiff_t j = i + 1; j < n; j++) row[j] = 0;
    }
}

/* Reflects `count` rows in the plane whose normal, of length sqrt(2), is `normal`. */
static void reflect_rows(double *rows, int count, ptrdiff_t n, const double *normal, double *scratch) {
    for (ptrdiff_t j = 0; j < n; j++) scratch[j] = 0;
    for (ptrdiff_t i = 0; i < count; i++) usea_add_scaled(scratch, rows + i * n, normal[i], (int)n);
    for (ptrdiff_t i = 0; i < count; i++) usea_add_scaled(rows + i * n, scratch, -normal[i], (int)n);
}

/* Householder's reduction. It leaves the band below the diagonal in `matrix`, and reflects `basis` alike. */
static void make_tridiagonal(double *matrix, ptrdiff_t n, double *basis, double *scratch) {
    for (ptrdiff_t k = 0; k + 2 < n; k++) {
        const int count = (int)(n - k - 1);
        double *normal = matrix + k * n + k + 1, *block = normal + n;
        const double length = copysign(sqrt(usea_dot(normal, normal, count)), normal[0]);
        block[-1] = -length;
        if (fabs(length) < 1e-100) continue;
        normal[0] += length;
        const double scale = 1 / sqrt(length * normal[0]);
        for (int i = 0; i < count; i++) normal[i] *= scale;
        for (int i = 0; i < count; i++) scratch[i] = usea_dot(block + i * n, normal, count);
        usea_add_scaled(scratch, normal, -0.5 * usea_dot(scratch, normal, count), count);
        for (int i = 0; i < count; i++) {
            usea_add_scaled(block + i * n, scratch, -normal[i], count);
            usea_add_scaled(block + i * n, normal, -scratch[i], count);
        }
        reflect_rows(basis + (k + 1) * n, count, n, normal, scratch);
    }
}

static void rotate_rows(double *restrict first, double *restrict second, double cosine, double sine,
                        ptrdiff_t n) {
    for (ptrdiff_t j = 0; j < n; j++) {
        const double kept = first[j];
        first[j] = cosine * kept + sine * second[j];
        second[j] = cosine * second[j] - sine * kept;
    }
}

/* One implicit QR step with Wilkinson's shift, on rows 0 to `last`. band[i] joins rows i and i + 1. */
static void chase_bulge(double *diagonal, double *band, ptrdiff_t last, double *vectors, ptrdiff_t n) {
    const double half = (diagonal[last - 1] - diagonal[last]) / 2, square = band[last - 1] * band[last - 1];
    double x = diagonal[0] - diagonal[last] + square / (half + copysign(sqrt(half * half + square), half));
    double bulge = band[0];
    for (ptrdiff_t k = 0; k < last; k++) {
        const double length = sqrt(x * x + bulge * bulge), cosine = x / length, sine = bulge / length;
        if (k > 0) band[k - 1] = length;
        const double turn = sine * (diagonal[k + 1] - diagonal[k]) + 2 * cosine * band[k];
        diagonal[k] += sine * turn;
        diagonal[k + 1] -= sine * turn;
        x = band[k] = cosine * turn - band[k];
        if (k + 1 < last) {
            bulge = sine * band[k + 1];
            band[k + 1] *= cosine;
        }
        rotate_rows(vectors + k * n, vectors + (k + 1) * n, cosine, sine, n);
    }
}

void usea_symmetric_eigen(double *matrix, int size, double *values, double *vectors) {
    const ptrdiff_t n = size;
    for (ptrdiff_t i = 0; i < n * n; i++) vectors[i] = i % (n + 1) == 0;
    make_tridiagonal(matrix, n, vectors, values);
    double *band = matrix;
    for (ptrdiff_t i = 0; i < n; i++) {
        values[i] = matrix[i * n + i];
        if (i > 0) band[i - 1] = matrix[i * n + i - 1];
    }
    ptrdiff_t last = n - 1;
    for (int steps = 0; last > 0 && steps < 30 * size; steps++) {
        ptrdiff_t first = last;
        while (first > 0 &&
               fabs(band[first - 1]) > DBL_EPSILON * (fabs(values[first - 1]) + fabs(values[first])))
            first--;
        if (first == last)
            last--;
        else
            chase_bulge(values + first, band + first, last - first, vectors + first * n, n);
    }
}
