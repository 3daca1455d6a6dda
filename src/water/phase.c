/* Phase functions. Petzold's is worked in s = sin(angle / 2), for which a ring's solid angle is 8 pi s ds. */
#include "water/optics.h"

#include "base/numbers.h"

/* Petzold's average particle, from Table 2 of Mobley et al., Applied Optics 32, 7484 (1993), with the
 * misprint at 0.50119 degrees mended. It is a power of s between the rows, and the first power goes on to
 * 0. `share` is the integral of that, over PETZOLD_TOTAL. */
typedef struct petzold_row {
    double degrees, value, share;
} petzold_row;
static const petzold_row petzold[] = {{0.1, 1766.61, 0.0522280292},
                                      {0.12589, 1295.64, 0.0607057325},
                                      {0.15849, 950.172, 0.0705616053},
                                      {0.19953, 699.092, 0.0820361628},
                                      {0.25119, 513.687, 0.0954059249},
                                      {0.31623, 376.373, 0.110953872},
                                      {0.39811, 276.318, 0.129027106},
                                      {0.50119, 201.2, 0.149967815},
                                      {0.63096, 144.369, 0.173953285},
                                      {0.79433, 102.241, 0.20104784},
                                      {1, 71.6082, 0.231287261},
                                      {1.2589, 49.5803, 0.264654503},
                                      {1.5849, 33.9511, 0.301071217},
                                      {1.9953, 22.8129, 0.340214647},
                                      {2.5119, 15.1622, 0.381661946},
                                      {3.1623, 10.0154, 0.425181744},
                                      {3.9811, 6.57957, 0.470606158},
                                      {5.0119, 4.2953, 0.517733651},
                                      {6.3096, 2.8069, 0.566489573},
                                      {7.9433, 1.81927, 0.616729823},
                                      {10, 1.15257, 0.667674488},
                                      {15, 0.489344, 0.755197088},
                                      {20, 0.244424, 0.811985024},
                                      {25, 0.147151, 0.851815012},
                                      {30, 0.0860848, 0.880447387},
                                      {35, 0.0593075, 0.90160882},
                                      {40, 0.0420985, 0.918393397},
                                      {45, 0.0306722, 0.931798548},
                                      {50, 0.0227533, 0.942559151},
                                      {55, 0.0169904, 0.95118109},
                                      {60, 0.0131254, 0.958143323},
                                      {65, 0.0104625, 0.963889714},
                                      {70, 0.00848826, 0.968703507},
                                      {75, 0.00697601, 0.972761639},
                                      {80, 0.00584232, 0.976208242},
                                      {85, 0.00495306, 0.979157679},
                                      {90, 0.00429232, 0.981705157},
                                      {95, 0.00378161, 0.983931134},
                                      {100, 0.00340405, 0.985898369},
                                      {105, 0.00311591, 0.987656827},
                                      {110, 0.00291222, 0.989245713},
                                      {115, 0.00279696, 0.990704048},
                                      {120, 0.00268568, 0.99204865},
                                      {125, 0.00257142, 0.99327452},
                                      {130, 0.00247603, 0.994381757},
                                      {135, 0.00237667, 0.995371015},
                                      {140, 0.00232898, 0.996250191},
                                      {145, 0.00231308, 0.997031749},
                                      {150, 0.00236475, 0.997726895},
                                      {155, 0.00250584, 0.998348799},
                                      {160, 0.00266183, 0.99889563},
                                      {165, 0.00283472, 0.999352646},
                                      {170, 0.00303046, 0.999703634},
                                      {175, 0.00309206, 0.999924654},
                                      {180, 0.00315366, 1}};
static const double PETZOLD_TOTAL = 0.990938777;

/* The weight of the squared cosine in scattering by ideal dipoles, and by water (Morel 1974). */
static const double RAYLEIGH = 1, MOLECULAR = 0.835;

/* From a row on: value * (s / start)^power. `mass` is the share that this law would have within `start`. */
typedef struct power_law {
    double start, value, power, share, mass;
} power_law;

/* The law for an angle, or for a share; the other argument is 0. */
static power_law petzold_law(double angle, double share) {
    int low = 0, high = USEA_COUNT(petzold) - 1;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (usea_radians(petzold[middle].degrees) <= angle || petzold[middle].share <= share)
            low = middle;
        else
            high = middle;
    }
    const petzold_row *from = &petzold[low], *to = &petzold[high];
    const double start = sin(usea_radians(from->degrees) / 2), end = sin(usea_radians(to->degrees) / 2);
    const double value = from->value / PETZOLD_TOTAL, power = log(to->value / from->value) / log(end / start);
    return (power_law){start, value, power, from->share, 8 * USEA_PI * value * start * start / (power + 2)};
}

static double dipole_at(double weight, double cosine) {
    return (1 + weight * cosine * cosine) / (4 * USEA_PI * (1 + weight / 3));
}

static double dipole_share(double weight, double cosine) {
    return (1 - cosine + weight / 3 * (1 - cosine * cosine * cosine)) / (2 * (1 + weight / 3));
}

/* The one real root of the cubic in dipole_share. */
static double dipole_angle(double weight, double share) {
    const double root = sqrt(weight), level = (1 - 2 * share) * (1 + weight / 3);
    return acos(usea_clamp(2 / root * sinh(asinh(1.5 * root * level) / 3), -1, 1));
}

double usea_phase_at(const usea_phase *phase, double angle) {
    if (phase->kind == USEA_PHASE_RAYLEIGH) return dipole_at(RAYLEIGH, cos(angle));
    const double s = fmax(sin(angle / 2), 1e-7);
    if (phase->kind == USEA_PHASE_PETZOLD) {
        const power_law law = petzold_law(angle, 0);
        return law.value * pow(s / law.start, law.power);
    }
    const double g = phase->anisotropy, square = (1 - g) * (1 - g) + 4 * g * s * s;
    return (1 - g * g) / (4 * USEA_PI * square * sqrt(square));
}

double usea_molecular_phase_at(double angle) {
    return dipole_at(MOLECULAR, cos(angle));
}

double usea_phase_share(const usea_phase *phase, double angle) {
    if (angle >= USEA_PI) return 1;
    if (phase->kind == USEA_PHASE_RAYLEIGH) return dipole_share(RAYLEIGH, cos(angle));
    const double s = sin(angle / 2);
    if (phase->kind == USEA_PHASE_PETZOLD) {
        const power_law law = petzold_law(angle, 0);
        return usea_clamp(law.share + law.mass * (pow(s / law.start, law.power + 2) - 1), 0, 1);
    }
    const double g = phase->anisotropy, root = sqrt((1 - g) * (1 - g) + 4 * g * s * s);
    return 2 * (1 + g) * s * s / (root * (root + 1 - g));
}

double usea_phase_angle(const usea_phase *phase, double share) {
    if (phase->kind == USEA_PHASE_RAYLEIGH) return dipole_angle(RAYLEIGH, share);
    if (phase->kind == USEA_PHASE_PETZOLD) {
        const power_law law = petzold_law(0, share);
        const double s = law.start * pow(fmax(1 + (share - law.share) / law.mass, 0), 1 / (law.power + 2));
        return 2 * asin(fmin(s, 1));
    }
    const double g = phase->anisotropy;
    return 2 * asin(fmin((1 - g) * sqrt(share * (1 + g - g * share)) / (1 + g - 2 * g * share), 1));
}

double usea_molecular_phase_angle(double share) {
    return dipole_angle(MOLECULAR, share);
}
