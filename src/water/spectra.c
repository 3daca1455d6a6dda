#include "water/spectra.h"

#include "base/numbers.h"

/* The tables are in 1/m, evenly spaced from 400 to 700 nm. */

/* Pope and Fry, Applied Optics 36, 8710 (1997). */
static const float absorption_pure[] = {
    0.00663f, 0.0053f,  0.00473f, 0.00444f, 0.00454f, 0.00478f, 0.00495f, 0.0053f, 0.00635f,
    0.00751f, 0.00922f, 0.00962f, 0.00979f, 0.01011f, 0.0106f,  0.0114f,  0.0127f, 0.0136f,
    0.015f,   0.0173f,  0.0204f,  0.0256f,  0.0325f,  0.0396f,  0.0409f,  0.0417f, 0.0434f,
    0.0452f,  0.0474f,  0.0511f,  0.0565f,  0.0596f,  0.0619f,  0.0642f,  0.0695f, 0.0772f,
    0.0896f,  0.11f,    0.1351f,  0.1672f,  0.2224f,  0.2577f,  0.2644f,  0.2678f, 0.2755f,
    0.2834f,  0.2916f,  0.3012f,  0.3108f,  0.325f,   0.34f,    0.371f,   0.41f,   0.429f,
    0.439f,   0.448f,   0.465f,   0.486f,   0.516f,   0.559f,   0.624f};

/* Williamson and Hollins, Applied Optics 61, 9951 (2022), doi:10.6084/m9.figshare.20290782. Crown copyright
 * 2022, Dstl. Contains public sector information licensed under the Open Government Licence v3.0. The
 * measurements start at 412 nm: 400 nm is from their model, and 405 and 410 nm are interpolated. */
static const float absorption_ib[] = {
    0.045f,  0.0444f, 0.0439f, 0.0433f, 0.043f,  0.0428f, 0.0426f, 0.0426f, 0.0423f, 0.0416f, 0.0407f,
    0.0398f, 0.039f,  0.0383f, 0.0376f, 0.0372f, 0.037f,  0.037f,  0.0373f, 0.038f,  0.0398f, 0.0426f,
    0.0459f, 0.0494f, 0.0515f, 0.0516f, 0.0519f, 0.0546f, 0.0572f, 0.0607f, 0.0655f, 0.0701f, 0.073f,
    0.0763f, 0.0811f, 0.0888f, 0.1f,    0.117f,  0.14f,   0.168f,  0.227f,  0.256f,  0.273f,  0.279f,
    0.285f,  0.291f,  0.299f,  0.306f,  0.314f,  0.324f,  0.335f,  0.35f,   0.383f,  0.409f,  0.417f,
    0.425f,  0.436f,  0.453f,  0.478f,  0.517f,  0.573f};
static const float scattering_ib[] = {0.144f, 0.139f, 0.135f, 0.131f, 0.128f, 0.125f, 0.122f,
                                      0.12f,  0.118f, 0.116f, 0.114f, 0.112f, 0.111f};
static const float absorption_ii[] = {
    0.074f,  0.0729f, 0.0718f, 0.0707f, 0.0697f, 0.0686f, 0.0678f, 0.067f,  0.066f,  0.0643f, 0.0623f,
    0.0605f, 0.0588f, 0.0572f, 0.0557f, 0.0544f, 0.0534f, 0.0527f, 0.0522f, 0.052f,  0.0529f, 0.0548f,
    0.0572f, 0.06f,   0.0615f, 0.0609f, 0.0607f, 0.0629f, 0.065f,  0.0681f, 0.0724f, 0.0766f, 0.0792f,
    0.0822f, 0.0867f, 0.0941f, 0.105f,  0.122f,  0.145f,  0.172f,  0.231f,  0.26f,   0.277f,  0.283f,
    0.288f,  0.295f,  0.303f,  0.309f,  0.318f,  0.327f,  0.338f,  0.353f,  0.386f,  0.413f,  0.422f,
    0.429f,  0.44f,   0.457f,  0.481f,  0.519f,  0.575f};
static const float scattering_ii[] = {0.209f, 0.202f, 0.195f, 0.19f,  0.185f, 0.181f, 0.177f,
                                      0.173f, 0.17f,  0.167f, 0.164f, 0.161f, 0.159f};
static const float absorption_iii[] = {
    0.13f,   0.129f,  0.129f,  0.128f,  0.127f,  0.125f,  0.125f,  0.123f,  0.121f,  0.116f,  0.112f,
    0.107f,  0.104f,  0.101f,  0.0978f, 0.0941f, 0.0911f, 0.0886f, 0.0867f, 0.0847f, 0.0835f, 0.0831f,
    0.0835f, 0.0842f, 0.0841f, 0.0821f, 0.0806f, 0.0815f, 0.0825f, 0.0846f, 0.0878f, 0.0908f, 0.0922f,
    0.0944f, 0.0983f, 0.105f,  0.116f,  0.133f,  0.156f,  0.183f,  0.241f,  0.27f,   0.287f,  0.294f,
    0.3f,    0.307f,  0.314f,  0.321f,  0.33f,   0.339f,  0.351f,  0.367f,  0.402f,  0.433f,  0.445f,
    0.454f,  0.462f,  0.474f,  0.492f,  0.527f,  0.581f};
static const float scattering_iii[] = {0.324f, 0.316f, 0.309f, 0.303f, 0.297f, 0.292f, 0.287f,
                                       0.282f, 0.278f, 0.274f, 0.271f, 0.267f, 0.264f};
static const float absorption_1c[] = {
    0.186f, 0.184f, 0.181f, 0.179f,  0.176f,  0.171f,  0.17f,   0.167f,  0.163f,  0.155f, 0.148f,
    0.141f, 0.137f, 0.131f, 0.127f,  0.121f,  0.116f,  0.113f,  0.11f,   0.106f,  0.104f, 0.102f,
    0.101f, 0.101f, 0.1f,   0.0972f, 0.0948f, 0.0949f, 0.0952f, 0.0966f, 0.0988f, 0.101f, 0.101f,
    0.103f, 0.106f, 0.113f, 0.124f,  0.14f,   0.163f,  0.19f,   0.248f,  0.277f,  0.294f, 0.301f,
    0.307f, 0.314f, 0.322f, 0.329f,  0.338f,  0.347f,  0.359f,  0.376f,  0.413f,  0.446f, 0.461f,
    0.47f,  0.477f, 0.486f, 0.501f,  0.533f,  0.585f};
static const float scattering_1c[] = {0.474f, 0.464f, 0.455f, 0.447f, 0.44f,  0.433f, 0.427f,
                                      0.421f, 0.416f, 0.41f,  0.405f, 0.401f, 0.396f};
static const float absorption_3c[] = {
    0.236f, 0.235f, 0.235f, 0.234f, 0.233f, 0.228f, 0.228f, 0.224f, 0.22f,  0.209f, 0.2f,   0.191f, 0.186f,
    0.18f,  0.174f, 0.166f, 0.16f,  0.155f, 0.152f, 0.147f, 0.144f, 0.141f, 0.139f, 0.137f, 0.136f, 0.132f,
    0.128f, 0.127f, 0.127f, 0.127f, 0.128f, 0.128f, 0.127f, 0.127f, 0.13f,  0.136f, 0.146f, 0.162f, 0.185f,
    0.211f, 0.268f, 0.297f, 0.314f, 0.321f, 0.328f, 0.335f, 0.343f, 0.35f,  0.358f, 0.367f, 0.379f, 0.397f,
    0.437f, 0.474f, 0.493f, 0.503f, 0.508f, 0.511f, 0.521f, 0.548f, 0.598f};
static const float scattering_3c[] = {0.713f, 0.699f, 0.686f, 0.675f, 0.664f, 0.654f, 0.644f,
                                      0.636f, 0.627f, 0.62f,  0.612f, 0.605f, 0.599f};
static const float absorption_5c[] = {
    0.469f, 0.455f, 0.442f, 0.428f, 0.414f, 0.395f, 0.388f, 0.372f, 0.359f, 0.334f, 0.313f, 0.295f, 0.283f,
    0.27f,  0.258f, 0.243f, 0.23f,  0.22f,  0.213f, 0.205f, 0.199f, 0.193f, 0.188f, 0.184f, 0.18f,  0.174f,
    0.169f, 0.165f, 0.163f, 0.161f, 0.159f, 0.157f, 0.152f, 0.15f,  0.151f, 0.156f, 0.166f, 0.181f, 0.203f,
    0.228f, 0.285f, 0.314f, 0.333f, 0.341f, 0.349f, 0.357f, 0.365f, 0.373f, 0.382f, 0.39f,  0.402f, 0.423f,
    0.47f,  0.517f, 0.545f, 0.557f, 0.558f, 0.553f, 0.552f, 0.57f,  0.614f};
static const float scattering_5c[] = {1.32f, 1.29f, 1.27f, 1.25f, 1.23f, 1.21f, 1.19f,
                                      1.18f, 1.16f, 1.15f, 1.13f, 1.12f, 1.11f};

/* Solonenko and Mobley, Applied Optics 54, 5392 (2015), for the types that Williamson and Hollins lack. */
static const float absorption_i[] = {0.022f, 0.017f, 0.018f, 0.019f, 0.026f, 0.046f, 0.062f,
                                     0.082f, 0.228f, 0.295f, 0.334f, 0.434f, 0.582f};
static const float scattering_i[] = {0.0062f,  0.00482f, 0.00381f, 0.00306f,  0.00249f,  0.00205f, 0.0017f,
                                     0.00143f, 0.00122f, 0.00104f, 0.000899f, 0.000782f, 0.000685f};
static const float absorption_ia[] = {0.0295f, 0.0225f, 0.0221f, 0.0216f, 0.0282f, 0.0468f, 0.0622f,
                                      0.0821f, 0.228f,  0.295f,  0.334f,  0.435f,  0.582f};
static const float scattering_ia[] = {0.0092f,  0.00755f, 0.00631f, 0.00536f, 0.00461f, 0.00402f, 0.00354f,
                                      0.00315f, 0.00283f, 0.00256f, 0.00234f, 0.00214f, 0.00198f};
static const float absorption_7c[] = {1.03f,  0.753f, 0.542f, 0.388f, 0.29f,  0.233f, 0.195f,
                                      0.175f, 0.301f, 0.367f, 0.403f, 0.559f, 0.621f};
static const float scattering_7c[] = {4.02f, 3.63f, 3.3f,  3.01f, 2.76f, 2.54f, 2.35f,
                                      2.18f, 2.03f, 1.89f, 1.77f, 1.66f, 1.56f};
static const float absorption_9c[] = {1.613f, 1.242f, 0.943f, 0.709f, 0.543f, 0.43f, 0.348f,
                                      0.291f, 0.39f,  0.436f, 0.456f, 0.604f, 0.651f};
static const float scattering_9c[] = {5.36f, 4.84f, 4.39f, 4.01f, 3.67f, 3.38f, 3.12f,
                                      2.89f, 2.69f, 2.51f, 2.35f, 2.2f,  2.07f};

/* Our own choices. A well-filtered pool is pure water with a trace of dissolved matter and of particles. The
 * fog is a light one of droplets, which scatter all colours alike. */
static const float absorption_pool[] = {0.018f, 0.013f, 0.014f, 0.015f, 0.023f, 0.0435f, 0.0577f,
                                        0.078f, 0.223f, 0.284f, 0.34f,  0.448f, 0.624f};
static const float scattering_pool[] = {0.034f, 0.024f, 0.019f};
static const float absorption_fog[] = {0.0005f, 0.0005f};
static const float scattering_fog[] = {0.035f, 0.035f};

static const double OPAQUE = 1e4; /* 1/m. More looks no different, and could overflow. */

typedef struct table {
    const float *values;
    int count;
} table;

#define TABLE(name)                                                                                          \
    { name, USEA_COUNT(name) }
static const struct {
    table absorption, scattering;
} types[] = {
    [USEA_WATER_I] = {TABLE(absorption_i), TABLE(scattering_i)},
    [USEA_WATER_IA] = {TABLE(absorption_ia), TABLE(scattering_ia)},
    [USEA_WATER_IB] = {TABLE(absorption_ib), TABLE(scattering_ib)},
    [USEA_WATER_II] = {TABLE(absorption_ii), TABLE(scattering_ii)},
    [USEA_WATER_III] = {TABLE(absorption_iii), TABLE(scattering_iii)},
    [USEA_WATER_1C] = {TABLE(absorption_1c), TABLE(scattering_1c)},
    [USEA_WATER_3C] = {TABLE(absorption_3c), TABLE(scattering_3c)},
    [USEA_WATER_5C] = {TABLE(absorption_5c), TABLE(scattering_5c)},
    [USEA_WATER_7C] = {TABLE(absorption_7c), TABLE(scattering_7c)},
    [USEA_WATER_9C] = {TABLE(absorption_9c), TABLE(scattering_9c)},
    [USEA_WATER_POOL] = {TABLE(absorption_pool), TABLE(scattering_pool)},
    [USEA_WATER_FOG] = {TABLE(absorption_fog), TABLE(scattering_fog)},
    [USEA_WATER_PURE] = {TABLE(absorption_pure), {NULL, 0}},
};

/* Interpolates a table at a wavelength's index. With a `shape`, only the excess over that is interpolated. */
static double table_at(table from, int index, const float *shape) {
    const int step = (USEA_WAVELENGTHS - 1) / (from.count - 1);
    const int row = usea_imin(index / step, from.count - 2), low = row * step;
    const double t = (double)(index - low) / step;
    const double straight = usea_mix(from.values[row], from.values[row + 1], t);
    return shape ? straight + shape[index] - usea_mix(shape[low], shape[low + step], t) : straight;
}

/* Pure sea water (Morel 1974). */
static double molecular_scattering(double nm) {
    return 0.00288 * pow(nm / 500, -4.32);
}

static usea_spectrum_row type_at(usea_water_type type, int index) {
    const double nm = usea_wavelength_nm(index);
    /* A 25 nm table misses the shoulders in water's own absorption, which all the waters share. */
    const float *shape = type == USEA_WATER_FOG ? NULL : absorption_pure;
    return (usea_spectrum_row){nm, table_at(types[type].absorption, index, shape),
                               type == USEA_WATER_PURE ? molecular_scattering(nm)
                                                       : table_at(types[type].scattering, index, NULL)};
}

/* Straight between the rows, and level past the ends. */
static usea_spectrum_row rows_at(const usea_spectrum_row *rows, int count, double nm) {
    if (nm <= rows[0].wavelength_nm) return rows[0];
    if (nm >= rows[count - 1].wavelength_nm) return rows[count - 1];
    int low = 0, high = count - 1;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (rows[middle].wavelength_nm <= nm)
            low = middle;
        else
            high = middle;
    }
    const double t = (nm - rows[low].wavelength_nm) / (rows[high].wavelength_nm - rows[low].wavelength_nm);
    return (usea_spectrum_row){nm, usea_mix(rows[low].absorption, rows[high].absorption, t),
                               usea_mix(rows[low].scattering, rows[high].scattering, t)};
}

void usea_spectra_of(const usea_water *water, usea_spectra *spectra) {
    for (int i = 0; i < USEA_WAVELENGTHS; i++) {
        const double nm = usea_wavelength_nm(i);
        const usea_spectrum_row row = water->spectrum_rows > 0
                                          ? rows_at(water->spectrum, water->spectrum_rows, nm)
                                          : type_at(water->type, i);
        const double molecular =
            water->type == USEA_WATER_FOG ? 0 : fmin(molecular_scattering(nm), row.scattering);
        spectra->absorption[i] = fmin(row.absorption, OPAQUE);
        spectra->scattering[i] = molecular + (fmin(row.scattering, OPAQUE) - molecular) * water->turbidity;
        spectra->molecular[i] = molecular;
    }
}
