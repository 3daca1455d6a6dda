/* With u and v the even and odd parts of radiance, each scaled by sqrt(weight cosine), transfer reads
 * u' = -O v + (beam), v' = -E u + (beam), where O and E are symmetric. With O = L L', the eigenvectors x of
 * L' E L give solutions u = L x, v = rate L'^-1 x, and their eigenvalues are the squared rates. */
#include "light/field/mode.h"

#include "base/linear.h"
#include "base/numbers.h"

#include <string.h>

enum { N = USEA_NODES };
typedef double square[N][N];

/* Water that absorbs nothing has a rate of 0, where the solutions from the two ends would be the same. */
static const double LEAST_SQUARED_RATE = 1e-14;

static void set_losses(square even, square odd, int m, const usea_ordinates *grid,
                       const usea_slab_band *band) {
    for (int i = 0; i < N; i++) {
        double gain[USEA_STREAMS] = {0};
        for (int lobe = 0; lobe < USEA_LOBE_COSINE; lobe++)
            usea_add_scaled(gain, grid->into_node[lobe][i][m], band->scattering[lobe] / band->extinction,
                            USEA_STREAMS);
        for (int j = 0; j <= i; j++) {
            const double scale =
                sqrt(grid->weight[i] / (grid->weight[j] * grid->cosine[i] * grid->cosine[j]));
            even[i][j] = even[j][i] = scale * ((i == j) - gain[j] - gain[j + N]);
            odd[i][j] = odd[j][i] = scale * ((i == j) - gain[j] + gain[j + N]);
        }
    }
}

/* Replaces `even` with L' even L. */
static void transform(square even, square lower) {
    square half = {{0}};
    for (int i = 0; i < N; i++)
        for (int k = 0; k < N; k++) usea_add_scaled(half[i], lower[k], even[i][k], N);
    memset(even, 0, sizeof(square));
    for (int i = 0; i < N; i++)
        for (int k = i; k < N; k++) usea_add_scaled(even[i], half[k], lower[k][i], N);
}

static void find_solutions(usea_mode *mode, int m, const usea_ordinates *grid, const usea_slab_band *band) {
    square even, lower, vectors;
    set_losses(even, lower, m, grid, band);
    usea_cholesky((double *)lower, N);
    transform(even, lower);
    usea_symmetric_eigen((double *)even, N, mode->rate, (double *)vectors);
    for (int s = 0; s < N; s++) mode->rate[s] = sqrt(fmax(mode->rate[s], LEAST_SQUARED_RATE));
    for (int i = 0; i < N; i++)
        for (int s = 0; s < N; s++) mode->even[s][i] = usea_dot(lower[i], vectors[s], i + 1);
    for (int i = N - 1; i >= 0; i--) {
        const double unscale = 1 / sqrt(grid->weight[i] * grid->cosine[i]);
        for (int s = 0; s < N; s++) {
            const double solved = vectors[s][i] / lower[i][i];
            usea_add_scaled(vectors[s], lower[i], -solved, i);
            mode->odd[s][i] = solved * unscale;
            mode->even[s][i] *= unscale;
        }
    }
}

/* The part that falls off with the sunbeam. Even and odd vectors are dual, so each projects for the other. */
static void follow_beam(usea_mode *mode, int m, const usea_slab *slab, const usea_slab_band *band) {
    double source[USEA_STREAMS] = {0};
    for (int lobe = 0; lobe < USEA_LOBE_COSINE; lobe++)
        usea_add_scaled(source, slab->from_sun[lobe][m],
                        band->beam * band->scattering[lobe] / (2 * USEA_PI * band->extinction), USEA_STREAMS);
    const double rate = mode->beam_rate, nearest = 1e-8 * rate * rate;
    for (int s = 0; s < N; s++) {
        const double odd = usea_dot(mode->odd[s], source, N) - usea_dot(mode->odd[s], source + N, N);
        const double even = usea_dot(mode->even[s], source, N) + usea_dot(mode->even[s], source + N, N);
        const double apart = mode->rate[s] * mode->rate[s] - rate * rate;
        mode->from_beam[0][s] = (even + rate * odd) / (fabs(apart) < nearest ? nearest : apart);
        mode->from_beam[1][s] = odd + rate * mode->from_beam[0][s];
    }
}

static void add_solution(const usea_mode *mode, int s, double even, double odd,
                         double radiance[USEA_STREAMS]) {
    for (int i = 0; i < N; i++) {
        radiance[i] += (even * mode->even[s][i] + odd * mode->odd[s][i]) / 2;
        radiance[i + N] += (even * mode->even[s][i] - odd * mode->odd[s][i]) / 2;
    }
}

/* Radiance at the surface and at the floor. */
typedef struct ends {
    double top[USEA_STREAMS], bottom[USEA_STREAMS];
} ends;

/* What leaves each end into the water, beyond what that end reflects. */
static void find_excess(const ends *at, const usea_ordinates *grid, double albedo,
                        double excess[USEA_STREAMS]) {
    double bounced = 0;
    for (int i = 0; i < N; i++) bounced += 2 * albedo * grid->weight[i] * grid->cosine[i] * at->bottom[i];
    for (int i = 0; i < N; i++) {
        excess[i] = at->top[i] - grid->reflectance[i] * at->top[i + N];
        excess[i + N] = at->bottom[i + N] - bounced;
    }
}

static double fall(double exponent) {
    return exponent < 200 ? exp(-exponent) : 0;
}

static void meet_ends(usea_mode *mode, int m, const usea_ordinates *grid, const usea_slab *slab,
                      const usea_slab_band *band) {
    const double albedo = m == 0 ? band->albedo : 0, beam_left = fall(mode->beam_rate * mode->depth);
    double matrix[USEA_STREAMS][USEA_STREAMS], excess[USEA_STREAMS];
    for (int column = 0; column < USEA_STREAMS; column++) {
        const int s = column % N;
        const double left = fall(mode->rate[s] * mode->depth),
                     slope = column < N ? mode->rate[s] : -mode->rate[s];
        ends at = {{0}, {0}};
        add_solution(mode, s, 1, slope, column < N ? at.top : at.bottom);
        add_solution(mode, s, left, left * slope, column < N ? at.bottom : at.top);
        find_excess(&at, grid, albedo, excess);
        for (int i = 0; i < USEA_STREAMS; i++) matrix[i][column] = excess[i];
    }
    ends at = {{0}, {0}};
    for (int s = 0; s < N; s++) add_solution(mode, s, mode->from_beam[0][s], mode->from_beam[1][s], at.top);
    usea_add_scaled(at.bottom, at.top, beam_left, USEA_STREAMS);
    find_excess(&at, grid, albedo, excess);
    for (int i = 0; i < N; i++) {
        mode->from_ends[i] = band->sky[i][m] - excess[i];
        mode->from_ends[i + N] = albedo / USEA_PI * band->beam * slab->sun_cosine * beam_left - excess[i + N];
    }
    usea_linear_solve((double *)matrix, USEA_STREAMS, mode->from_ends, 1);
}

void usea_mode_solve(usea_mode *mode, int m, const usea_ordinates *grid, const usea_slab *slab,
                     const usea_slab_band *band) {
    mode->extinction = band->extinction;
    mode->depth = slab->depth * band->extinction;
    mode->beam_rate = 1 / slab->sun_cosine;
    find_solutions(mode, m, grid, band);
    follow_beam(mode, m, slab, band);
    meet_ends(mode, m, grid, slab, band);
}

void usea_mode_radiance(const usea_mode *mode, double metres, double radiance[USEA_STREAMS]) {
    const double depth = metres * mode->extinction, beam = fall(mode->beam_rate * depth);
    memset(radiance, 0, USEA_STREAMS * sizeof *radiance);
    for (int s = 0; s < N; s++) {
        const double above = mode->from_ends[s] * fall(mode->rate[s] * depth);
        const double below = mode->from_ends[s + N] * fall(mode->rate[s] * (mode->depth - depth));
        add_solution(mode, s, above + below + beam * mode->from_beam[0][s],
                     mode->rate[s] * (above - below) + beam * mode->from_beam[1][s], radiance);
    }
}
