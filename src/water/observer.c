#include "water/observer.h"

#include "base/linear.h"

/* The CIE 1931 2-degree observer's x, y and z, and illuminant D65. */
static const double cie[USEA_WAVELENGTHS][4] = {
    {0.01431, 0.000396, 0.06785, 82.7549}, {0.02319, 0.00064, 0.1102, 87.1204},
    {0.04351, 0.00121, 0.2074, 91.486},    {0.07763, 0.00218, 0.3713, 92.4589},
    {0.13438, 0.004, 0.6456, 93.4318},     {0.21477, 0.0073, 1.03905, 90.057},
    {0.2839, 0.0116, 1.3856, 86.6823},     {0.3285, 0.01684, 1.62296, 95.7736},
    {0.34828, 0.023, 1.74706, 104.865},    {0.34806, 0.0298, 1.7826, 110.936},
    {0.3362, 0.038, 1.77211, 117.008},     {0.3187, 0.048, 1.7441, 117.41},
    {0.2908, 0.06, 1.6692, 117.812},       {0.2511, 0.0739, 1.5281, 116.336},
    {0.19536, 0.09098, 1.28764, 114.861},  {0.1421, 0.1126, 1.0419, 115.392},
    {0.09564, 0.13902, 0.81295, 115.923},  {0.05795, 0.1693, 0.6162, 112.367},
    {0.03201, 0.20802, 0.46518, 108.811},  {0.0147, 0.2586, 0.3533, 109.082},
    {0.0049, 0.323, 0.272, 109.354},       {0.0024, 0.4073, 0.2123, 108.578},
    {0.0093, 0.503, 0.1582, 107.802},      {0.0291, 0.6082, 0.1117, 106.296},
    {0.06327, 0.71, 0.07825, 104.79},      {0.1096, 0.7932, 0.05725, 106.239},
    {0.1655, 0.862, 0.04216, 107.689},     {0.22575, 0.91485, 0.02984, 106.047},
    {0.2904, 0.954, 0.0203, 104.405},      {0.3597, 0.9803, 0.0134, 104.225},
    {0.43345, 0.99495, 0.00875, 104.046},  {0.51205, 1, 0.00575, 102.023},
    {0.5945, 0.995, 0.0039, 100},          {0.6784, 0.9786, 0.00275, 98.1671},
    {0.7621, 0.952, 0.0021, 96.3342},      {0.8425, 0.9154, 0.0018, 96.0611},
    {0.9163, 0.87, 0.00165, 95.788},       {0.9786, 0.8163, 0.0014, 92.2368},
    {1.0263, 0.757, 0.0011, 88.6856},      {1.0567, 0.6949, 0.001, 89.3459},
    {1.0622, 0.631, 0.0008, 90.0062},      {1.0456, 0.5668, 0.0006, 89.8026},
    {1.0026, 0.503, 0.00034, 89.5991},     {0.9384, 0.4412, 0.00024, 88.6489},
    {0.85445, 0.381, 0.00019, 87.6987},    {0.7514, 0.321, 0.0001, 85.4936},
    {0.6424, 0.265, 5e-05, 83.2886},       {0.5419, 0.217, 3e-05, 83.4939},
    {0.4479, 0.175, 2e-05, 83.6992},       {0.3608, 0.1382, 1e-05, 81.863},
    {0.2835, 0.107, 0, 80.0268},           {0.2187, 0.0816, 0, 80.1207},
    {0.1649, 0.061, 0, 80.2146},           {0.1212, 0.04458, 0, 81.2462},
    {0.0874, 0.032, 0, 82.2778},           {0.0636, 0.0232, 0, 80.281},
    {0.04677, 0.017, 0, 78.2842},          {0.0329, 0.01192, 0, 74.0027},
    {0.0227, 0.00821, 0, 69.7213},         {0.01584, 0.005723, 0, 70.6652},
    {0.0113592, 0.004102, 0, 71.6091}};

static const double rgb_from_xyz[3][3] = {{3.2404542, -1.5371385, -0.4985314},
                                          {-0.9692660, 1.8760108, 0.0415560},
                                          {0.0556434, -0.2040259, 1.0572252}};

static void set_response(double to_rgb[USEA_WAVELENGTHS][3]) {
    for (int c = 0; c < 3; c++) {
        const double *mix = rgb_from_xyz[c];
        double white = 0;
        for (int i = 0; i < USEA_WAVELENGTHS; i++) {
            to_rgb[i][c] = cie[i][3] * (mix[0] * cie[i][0] + mix[1] * cie[i][1] + mix[2] * cie[i][2]);
            white += to_rgb[i][c];
        }
        for (int i = 0; i < USEA_WAVELENGTHS; i++) to_rgb[i][c] /= white;
    }
}

static double soft_step(double nm, double edge, double width) {
    return 1 / (1 + exp((edge - nm) / width));
}

/* Two soft steps cut the spectrum in three. Each part is a little purer than a primary, so the mixtures of
 * them that give the primaries exactly stay positive. */
void usea_observer_init(usea_observer *observer) {
    set_response(observer->to_rgb);
    double parts[3][USEA_WAVELENGTHS], colours[3][3];
    for (int i = 0; i < USEA_WAVELENGTHS; i++) {
        parts[0][i] = soft_step(usea_wavelength_nm(i), 591, 5);
        parts[2][i] = 1 - soft_step(usea_wavelength_nm(i), 489, 8);
        parts[1][i] = 1 - parts[0][i] - parts[2][i];
    }
    for (int c = 0; c < 3; c++) usea_observe(observer, parts[c], colours[c]);
    usea_linear_solve((double *)colours, 3, (double *)parts, USEA_WAVELENGTHS);
    for (int i = 0; i < USEA_WAVELENGTHS; i++)
        for (int c = 0; c < 3; c++) observer->from_rgb[i][c] = parts[c][i];
}

void usea_observe(const usea_observer *observer, const double spectrum[USEA_WAVELENGTHS], double rgb[3]) {
    rgb[0] = rgb[1] = rgb[2] = 0;
    for (int i = 0; i < USEA_WAVELENGTHS; i++)
        for (int c = 0; c < 3; c++) rgb[c] += observer->to_rgb[i][c] * spectrum[i];
}
