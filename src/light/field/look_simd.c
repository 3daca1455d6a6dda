/* Reads the field in one direction. Only smooth things come from tables. Radiance is their integral along
 * the line of sight, so Snell's window and the horizon stay sharp, and it agrees with the source. */
#include "light/field/tables.h"

#include "base/numbers.h"

#define EACH_CELL(i) for (int i = 0; (i) < t->cells; (i) += LANES)

/* The peak is unbounded at the sun's centre; it is held level inside this angle. */
static const double SUN_CORE = 0.002;

/* Values by cell, with room to read one past either end. */
typedef struct cells {
    _Alignas(64) float before[USEA_CELL_GROUP], at[USEA_MAX_CELLS + 1];
} cells;

/* Catmull and Rom's weights for the four knots around a position; gives the first knot. */
static int cubic_weights(float position, int knots, float weights[4]) {
    const int knot = usea_iclamp((int)position, 0, knots - 2);
    const float x = position - (float)knot, y = 1 - x;
    weights[0] = -0.5f * x * y * y;
    weights[1] = y + x * y * (1 - 1.5f * x);
    weights[2] = x + x * y * (1 - 1.5f * y);
    weights[3] = -0.5f * x * x * y;
    return knot - 1;
}

static int folded(int index, int last) {
    return index < 0 ? -index : index > last ? 2 * last - index : index;
}

static void read_sphere(const usea_field_tables *t, const float *table, dvec3 direction, float *values) {
    const double ahead = direction.x * t->heading[0] + direction.y * t->heading[1];
    const double aside = fabs(direction.y * t->heading[0] - direction.x * t->heading[1]);
    const wfloat angles = watan2((wfloat){(float)sqrt(ahead * ahead + aside * aside), (float)aside},
                                 (wfloat){(float)direction.z, (float)ahead}) /
                          PI_F;
    float by_row[4], by_column[4], weights[16];
    const float *knots[16];
    const int first_row = cubic_weights(angles[0] * (USEA_ROWS - 1), USEA_ROWS, by_row);
    const int first_column = cubic_weights(angles[1] * (USEA_AZIMUTHS - 1), USEA_AZIMUTHS, by_column);
    for (int k = 0; k < 16; k++) {
        const int row = folded(first_row + k / 4, USEA_ROWS - 1);
        int column = folded(first_column + k % 4, USEA_AZIMUTHS - 1);
        if (row != first_row + k / 4) column = USEA_AZIMUTHS - 1 - column; /* Over a pole. */
        knots[k] = table + (ptrdiff_t)(row * USEA_AZIMUTHS + column) * t->cells;
        weights[k] = by_row[k / 4] * by_column[k % 4];
    }
    EACH_CELL(i) {
        wfloat sum = wide(0.0f);
        for (int k = 0; k < 16; k++) sum += weights[k] * wload(knots[k] + i);
        wstore(values + i, wexp2(sum));
    }
}

/* Adds to each cell what is kept of the one before it. */
static void add_up(const usea_field_tables *t, int toward, const float *kept,
                   const float start[USEA_MAX_BANDS], float *radiance) {
    for (int band = 0; band < t->optics.bands; band++) {
        int cell = band * t->depths + (toward > 0 ? 0 : t->depths - 1);
        float sum = start[band];
        for (int step = 0; step < t->depths; step++, cell += toward)
            /* NOLINTNEXTLINE(clang-analyzer-core.*): `cells` covers each band and depth. */
            radiance[cell] = sum = sum * kept[cell] + radiance[cell];
    }
}

/* Carries radiance from the far end of a line of sight through every depth. `emitted` is taken as exponential
 * between depths. */
static void carry(const usea_field_tables *t, double up, bool peak_removes, cells *emitted,
                  const float start[USEA_MAX_BANDS], float *radiance) {
    const int toward = up > 0 ? 1 : -1;
    const float slant = 1 / fmaxf(fabsf((float)up), 1e-5f), *gap = up > 0 ? t->gap : t->gap + 1;
    float kept[USEA_MAX_CELLS];
    emitted->before[USEA_CELL_GROUP - 1] = emitted->at[t->cells] = 1;
    const float *earlier = (const float *)emitted + USEA_CELL_GROUP - toward;
    EACH_CELL(i) {
        const wfloat length = wload(gap + i) * slant, here = wload(emitted->at + i),
                     there = wload(earlier + i);
        const wfloat loss = length * (wload(t->extinction + i) + (float)peak_removes * wload(t->in_peak + i));
        const wfloat through = wexp(-loss), rise = loss + 0.69314718f * wlog2(here / there);
        const wbool level = wabs(rise) < 0.03f;
        const wfloat mean =
            pick(level, here * (1.0f - 0.5f * rise), (here - there * through) / pick(level, 1.0f, rise));
        wstore(kept + i, through);
        wstore(radiance + i, wmax(length * mean, USEA_DARKEST));
    }
    add_up(t, toward, kept, start, radiance);
}

static void find_bottom(const usea_field_tables *t, double up, const float *emitted,
                        float start[USEA_MAX_BANDS]) {
    for (int band = 0; band < t->optics.bands; band++) {
        const int last = (band + 1) * t->depths - 1;
        start[band] = t->on_floor ? t->floor_radiance[band]
                                  : emitted[last] / (t->extinction[last] - (float)up * t->final_rate[band]);
    }
}

static double angle_from_sun(const usea_field_tables *t, dvec3 look) {
    return acos(usea_clamp(ddot(look, t->toward_sun), -1, 1));
}

/* What is scattered into a line of sight outside the peak: from diffuse light, and from all light. */
static void scatter_widely(const usea_field_tables *t, dvec3 look, double angle, float *source,
                           float *emitted) {
    const float particles = (float)usea_smooth_phase_at(t->peak, angle),
                molecules = (float)usea_molecular_phase_at(angle);
    read_sphere(t, t->source, look, source);
    EACH_CELL(i) {
        const wfloat gain = particles * wload(t->particles + i) + molecules * wload(t->molecules + i);
        const wfloat diffuse = wload(source + i) + gain * wload(t->aureole + i);
        wstore(source + i, diffuse);
        wstore(emitted + i, diffuse + gain * wload(t->beam + i));
    }
}

/* The sky through the surface, and the water's own light mirrored in it. */
static void find_top(const usea_field_tables *t, dvec3 look, float start[USEA_MAX_BANDS]) {
    const double ior = t->optics.ior;
    double in_air;
    const double reflected = usea_cross_surface(look.z, 1 / ior, &in_air);
    if (in_air > 0) usea_sky_below(t, (dvec3){look.x * ior, look.y * ior, in_air}, reflected, start);
    if (reflected == 0) return;

    const dvec3 mirrored = {look.x, look.y, -look.z};
    cells emitted;
    float rising[USEA_MAX_CELLS], bottom[USEA_MAX_BANDS] = {0};
    scatter_widely(t, mirrored, angle_from_sun(t, mirrored), rising, emitted.at);
    find_bottom(t, mirrored.z, emitted.at, bottom);
    carry(t, mirrored.z, false, &emitted, bottom, rising);
    for (int band = 0, cell = 0; band < t->optics.bands; band++, cell += t->depths)
        start[band] += (float)reflected * rising[cell];
}

static void add_aureole(const usea_field_tables *t, double up, double angle, float *radiance, float *source) {
    const double position = usea_ring_at(angle);
    if (position >= USEA_RINGS - 1) return;
    const float *inner = t->aureole_source + (ptrdiff_t)position * t->cells, *outer = inner + t->cells;
    const double peak = angle < USEA_PEAK_EDGE
                            ? usea_phase_at(&t->optics.phase, angle) - usea_smooth_phase_at(t->peak, angle)
                            : 0;
    const float first = (float)fmax(peak, 0), outward = (float)usea_fract(position),
                none[USEA_MAX_BANDS] = {0};
    cells emitted;
    float aureole[USEA_MAX_CELLS];
    EACH_CELL(i) {
        const wfloat again = wexp2(wmix(wload(inner + i), wload(outer + i), outward));
        wstore(source + i, wload(source + i) + again);
        wstore(emitted.at + i, again + first * wload(t->particles + i) * wload(t->beam + i));
    }
    carry(t, up, true, &emitted, none, aureole);
    EACH_CELL(i) wstore(radiance + i, wload(radiance + i) + wload(aureole + i));
}

static void to_profile(const usea_field_tables *t, const float *values, usea_profile profile) {
    const int depths = t->depths, bands = t->optics.bands;
    memset(profile, 0, (size_t)depths * sizeof *profile);
    for (int band = 0; band < bands; band++)
        for (int depth = 0; depth < depths; depth++) profile[depth][band] = *values++;
}

static void read_look(const usea_field_tables *t, dvec3 look, usea_profile radiance_profile,
                      usea_profile source_profile) {
    const double angle = fmax(angle_from_sun(t, look), SUN_CORE);
    cells emitted;
    float radiance[USEA_MAX_CELLS], source[USEA_MAX_CELLS], start[USEA_MAX_BANDS] = {0};
    scatter_widely(t, look, angle, source, emitted.at);
    if (look.z > 0)
        find_top(t, look, start);
    else
        find_bottom(t, look.z, emitted.at, start);
    carry(t, look.z, false, &emitted, start, radiance);
    EACH_CELL(i) wstore(source + i, wload(source + i) + wload(t->in_peak + i) * wload(radiance + i));
    add_aureole(t, look.z, angle, radiance, source);
    to_profile(t, radiance, radiance_profile);
    to_profile(t, source, source_profile);
}

static void read_irradiance(const usea_field_tables *t, dvec3 normal, usea_profile profile) {
    const float facing = (float)fmax(ddot(normal, t->toward_sun), 0);
    float values[USEA_MAX_CELLS];
    read_sphere(t, t->irradiance, normal, values);
    EACH_CELL(i) wstore(values + i, wload(values + i) + facing * wload(t->aureole + i));
    to_profile(t, values, profile);
}

const usea_field_lookups USEA_VARIANT(usea_field_lookups_for) = {read_look, read_irradiance};
