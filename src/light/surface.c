#include "light/surface.h"

#include "base/numbers.h"

void usea_surface_view_of(const usea_sea *sea, dvec3 camera, usea_surface_view *view) {
    const double per_radian = 1 / (2 * USEA_PI);
    double height_variance = 0, slope_variance = 0;
    for (int i = 0; i < sea->count; i++) height_variance += sea->waves[i].amplitude * sea->waves[i].amplitude;
    view->count = sea->count;
    for (int i = sea->count - 1; i >= 0; i--) {
        const usea_sine *wave = &sea->waves[i];
        const double variance = pow(wave->amplitude * wave->k, 2) / 2;
        slope_variance += variance;
        view->waves[i] =
            (sea_wave){.per_x = (float)(wave->kx * per_radian),
                       .per_y = (float)(wave->ky * per_radian),
                       .per_metre = (float)(wave->k * per_radian),
                       .phase = (float)usea_fract((wave->kx * camera.x + wave->ky * camera.y + wave->phase) *
                                                  per_radian),
                       .height = (float)wave->amplitude,
                       .slope_x = (float)(wave->amplitude * wave->kx),
                       .slope_y = (float)(wave->amplitude * wave->ky),
                       .variance = (float)variance,
                       .variance_on = (float)slope_variance};
    }
    double left = height_variance, tall_variance = 0;
    for (view->tall_count = 0; left > 0.05 * height_variance && view->tall_count < sea->count;
         view->tall_count++) {
        left -= pow(sea->waves[view->tall_count].amplitude, 2);
        tall_variance += view->waves[view->tall_count].variance;
    }
    view->tall_slope = (float)sqrt(tall_variance);
}
