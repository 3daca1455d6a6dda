/* Small dense linear algebra. Matrices are row by row, with no gaps. */
#ifndef USEA_BASE_LINEAR_H
#define USEA_BASE_LINEAR_H

static inline double usea_dot(const double *a, const double *b, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

static inline void usea_add_scaled(double *restrict sum, const double *restrict row, double times,
                                   int count) {
    for (int i = 0; i < count; i++) sum[i] += times * row[i];
}

/* Replaces `right` (size x columns) with the X for which matrix X = right, by elimination with row pivots.
 * `matrix` (size x size) must be regular, and is overwritten. */
void usea_linear_solve(double *matrix, int size, double *right, int columns);
/* Replaces a positive definite matrix with the lower triangular L for which it is L L'. */
void usea_cholesky(double *matrix, int size);
/* The eigenvalues of a symmetric matrix, which is overwritten, and its unit eigenvectors as rows. */
void usea_symmetric_eigen(double *matrix, int size, double *values, double *vectors);

#endif
