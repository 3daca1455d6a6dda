/* Between the frame and the water, in space and in time. */
#include "effects/pond.h"

static const double default_drop_size = 0.3; /* Of the shorter side. */
static const double crests_in_drop_size = 8;
static const double focal_length = 2.5; /* In frame heights: the horizon stays out of view at any tilt. */
static const double still_loop = 10;    /* Seconds, for rain on a tile that does not scroll. */

double usea_loop_seconds(const usea_ripple_desc *desc) {
    return desc->period > 0 ? desc->period : still_loop;
}

double usea_ripple_period(const usea_ripple_desc *desc) {
    return desc->period > 0 || usea_rain_rate(desc) > 0 ? usea_loop_seconds(desc) : 0;
}

usea_view usea_view_of(const usea_ripple_desc *desc, const usea_plane *plane, double time) {
    usea_view view = {
        .desc = desc,
        .width = plane->frame_width,
        .height = plane->frame_height,
        .unit = usea_imin(plane->frame_width, plane->frame_height),
        .perspective = tan(usea_radians(desc->tilt)) / focal_length,
        .squash = cos(usea_radians(desc->tilt)),
        .loop = usea_loop_seconds(desc),
    };
    /* Rounded, so that times which differ by whole loops and a rounding error read exactly the same. */
    const double ticks = exp2(ceil(log2(view.loop * 1e5))), loops = floor(time / view.loop + 0.5 / ticks);
    view.loop_start = loops * view.loop;
    view.now = floor((time / view.loop - loops) * ticks + 0.5) / ticks * view.loop;
    view.drop_size = usea_size_or_share(desc->drop_size, default_drop_size, plane) / view.unit;
    view.wavelength = view.drop_size / crests_in_drop_size;
    return view;
}

double usea_view_zoom(const usea_view *view, double y) {
    return fmax(1 + view->perspective * ((y + 0.5) / view->height - 0.5), 0.1);
}

void usea_view_to_water(const usea_view *view, double x, double y, double *u, double *v) {
    const double zoom = usea_view_zoom(view, y), middle_x = view->width / 2.0, middle_y = view->height / 2.0;
    *u = (middle_x + (x + 0.5 - middle_x) / zoom) / view->unit;
    *v = (middle_y + (y + 0.5 - middle_y) / (zoom * view->squash)) / view->unit;
}

void usea_view_to_frame(const usea_view *view, double u, double v, double *x, double *y) {
    const double middle_x = view->width / 2.0, middle_y = view->height / 2.0;
    const double below = (v * view->unit - middle_y) * view->squash;
    const double zoom = 1 / fmax(1 - view->perspective * below / view->height, 0.1);
    *x = middle_x + (u * view->unit - middle_x) * zoom - 0.5;
    *y = middle_y + below * zoom - 0.5;
}
