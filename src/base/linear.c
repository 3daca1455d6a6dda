#include "base/linear.h"

#include <math.h>
#include <stddef.h>

static void swap_rows(double *first, double *second, ptrdiff_t count) {
    for (ptrdiff_t i = 0; i < count; i++) {
        const double kept = first[i];
        first[i] = second[i];
        second[i] = kept;
    }
}

static void subtract_row(double *restrict row, const double *restrict other, double times, ptrdiff_t count) {
    for (ptrdiff_t i = 0; i < count; i++) row[i] -= times * other[i];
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
            subtract_row(matrix + i * n + k, matrix + k * n + k, times, n - k);
            subtract_row(right + i * m, right + k * m, times, m);
        }
    }
    for (ptrdiff_t k = n - 1; k >= 0; k--) {
        for (ptrdiff_t j = 0; j < m; j++) right[k * m + j] /= matrix[k * n + k];
        for (ptrdiff_t i = 0; i < k; i++) subtract_row(right + i * m, right + k * m, matrix[i * n + k], m);
    }
}
