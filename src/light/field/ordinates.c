#include "light/field/ordinates.h"

#include "base/linear.h"
#include "base/numbers.h"
#include "kernels/fresnel.h"

double usea_cross_surface(double cosine, double ratio, double *refracted) {
    *refracted = cosine;
    if (ratio == 1) return 0;
    const wfloat near = wide((float)cosine), far = refracted_cosine(near, (float)ratio);
    *refracted = far[0];
    return reflectance(near, far, (float)ratio)[0];
}

/* Gauss's rule on [0, 1], from the eigenvectors of Legendre's recurrence (Golub and Welsch 1969). */
static void gauss_rule(int count, double *nodes, double *weights) {
    double matrix[USEA_NODES * USEA_NODES] = {0}, vectors[USEA_NODES * USEA_NODES];
    for (int i = 1; i < count; i++)
        matrix[i * count + i - 1] = matrix[(i - 1) * count + i] = i / sqrt(4.0 * i * i - 1);
    usea_symmetric_eigen(matrix, count, nodes, vectors);
    for (int i = 0, first = 0; i < count; i++, first += count) {
        nodes[i] = (1 + nodes[i]) / 2;
        weights[i] = vectors[first] * vectors[first];
    }
}

/* Radiance jumps at the edge of Snell's window, so each side has a rule of its own. The window's is laid out
 * in air and refracted (Jin and Stamnes 1994). */
static void place_nodes(usea_ordinates *grid, double ior) {
    const double edge = sqrt(1 - 1 / (ior * ior));
    const int mirrored = (int)ceil(asin(edge) * 2 / USEA_PI * (USEA_NODES - 1));
    gauss_rule(mirrored, grid->cosine, grid->weight);
    gauss_rule(USEA_NODES - mirrored, grid->air_cosine + mirrored, grid->weight + mirrored);
    for (int i = 0; i < mirrored; i++) {
        grid->cosine[i] *= edge;
        grid->weight[i] *= edge;
        grid->air_cosine[i] = 0;
        grid->reflectance[i] = 1;
    }
    for (int i = mirrored; i < USEA_NODES; i++) {
        grid->reflectance[i] = usea_cross_surface(grid->air_cosine[i], ior, &grid->cosine[i]);
        grid->weight[i] *= grid->air_cosine[i] / (ior * ior * grid->cosine[i]);
    }
}

static void set_transforms(usea_ordinates *grid) {
    enum { LAST = USEA_AZIMUTHS - 1 };
    for (int from = 0; from <= LAST; from++)
        for (int to = 0; to <= LAST; to++) {
            grid->to_values[from][to] = (from % LAST ? 2 : 1) * cos(USEA_PI * from * to / LAST);
            grid->to_modes[from][to] = grid->to_values[from][to] / (2 * LAST);
        }
}

static double lobe_at(const usea_peak *peak, usea_lobe lobe, double cosine) {
    if (lobe == USEA_LOBE_COSINE) return fmax(cosine, 0);
    const double angle = acos(usea_clamp(cosine, -1, 1));
    return lobe == USEA_LOBE_PARTICLES ? usea_smooth_phase_at(peak, angle) : usea_molecular_phase_at(angle);
}

static void sample_lobe(const usea_ordinates *grid, usea_lobe lobe, double cosine, usea_weights weights) {
    for (int stream = 0; stream < USEA_STREAMS; stream++) {
        const int node = stream % USEA_NODES;
        const double other = stream < USEA_NODES ? grid->cosine[node] : -grid->cosine[node];
        const double sines = sqrt((1 - cosine * cosine) * (1 - other * other));
        double modes[USEA_AZIMUTHS] = {0};
        for (int j = 0; j < USEA_AZIMUTHS; j++) {
            const double between = cosine * other + sines * grid->to_values[1][j] / 2;
            usea_add_scaled(modes, grid->to_modes[j], lobe_at(&grid->peak, lobe, between), USEA_AZIMUTHS);
        }
        for (int m = 0; m < USEA_AZIMUTHS; m++) weights[m][stream] = modes[m] * grid->weight[node];
    }
}

void usea_lobe_weights(const usea_ordinates *grid, usea_lobe lobe, double cosine, usea_weights weights) {
    sample_lobe(grid, lobe, cosine, weights);
    double sum = 0;
    for (int stream = 0; stream < USEA_STREAMS; stream++) sum += weights[0][stream];
    const double scale = (lobe == USEA_LOBE_COSINE ? USEA_PI : 1) / sum;
    for (int m = 0; m < USEA_AZIMUTHS; m++)
        for (int stream = 0; stream < USEA_STREAMS; stream++) weights[m][stream] *= scale;
}

/* Scales both ends of each path alike until every node's weights add up to 1 (Sinkhorn 1964), so that
 * scattering is reciprocal and keeps energy exactly. */
static void balance(usea_weights into[USEA_NODES]) {
    double scale[USEA_STREAMS];
    for (int i = 0; i < USEA_STREAMS; i++) scale[i] = 1;
    for (int pass = 0; pass < 60; pass++)
        for (int i = 0; i < USEA_NODES; i++)
            scale[i] = scale[i + USEA_NODES] = sqrt(scale[i] / usea_dot(into[i][0], scale, USEA_STREAMS));
    for (int i = 0; i < USEA_NODES; i++)
        for (int m = 0; m < USEA_AZIMUTHS; m++)
            for (int j = 0; j < USEA_STREAMS; j++) into[i][m][j] *= scale[i] * scale[j];
}

void usea_ordinates_init(usea_ordinates *grid, const usea_phase *phase, double ior) {
    usea_peak_init(&grid->peak, phase);
    place_nodes(grid, ior);
    set_transforms(grid);
    for (usea_lobe lobe = 0; lobe < USEA_LOBE_COSINE; lobe++) {
        for (int i = 0; i < USEA_NODES; i++)
            sample_lobe(grid, lobe, grid->cosine[i], grid->into_node[lobe][i]);
        balance(grid->into_node[lobe]);
    }
    for (usea_lobe lobe = 0; lobe < USEA_LOBES; lobe++)
        for (int row = 0; row <= USEA_ROWS / 2; row++) {
            usea_weights weights;
            usea_lobe_weights(grid, lobe, cos(USEA_PI * row / (USEA_ROWS - 1)), weights);
            for (int m = 0; m < USEA_AZIMUTHS; m++)
                for (int j = 0; j < USEA_STREAMS; j++) {
                    grid->into_rows[lobe][m][j][row] = weights[m][j];
                    grid->into_rows[lobe][m][(j + USEA_NODES) % USEA_STREAMS][USEA_ROWS - 1 - row] =
                        weights[m][j];
                }
        }
}
