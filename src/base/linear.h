/* Small dense linear algebra. Matrices are row by row, with no gaps. */
#ifndef USEA_BASE_LINEAR_H
#define USEA_BASE_LINEAR_H

/* Replaces `right` (size x columns) with the X for which matrix X = right, by elimination with row pivots.
 * `matrix` (size x size) must be regular, and is overwritten. */
void usea_linear_solve(double *matrix, int size, double *right, int columns);

#endif
