/* Draws marine snow at the photo's own size, where the renderer's would blur it. */
#include "submerge/compose.h"
#include "submerge/rows.h"

enum { STRIPE = 8 }; /* Rows. */

KERNEL usea_flake enlarged(const usea_composition *job, int index) {
    usea_flake flake = job->photo->flakes[index];
    const float zoom = (float)job->source.width / (float)job->lit.width;
    flake.x *= zoom;
    flake.y *= (float)job->source.height / (float)job->lit.height;
    flake.radius *= zoom;
    flake.light = vec3_of(dscale(precise(flake.light), zoom * zoom));
    return flake;
}

/* The flakes that touch the row's stripe. A thread keeps its list while it stays in the stripe. */
static const int *flakes_near(const usea_composition *job, int y, int worker) {
    int *list = job->flake_lists + (ptrdiff_t)worker * (job->photo->flake_count + USEA_FLAKES_FIRST);
    const int stripe = y / STRIPE;
    if (list[USEA_FLAKES_STRIPE] == stripe) return list;
    int end = USEA_FLAKES_FIRST;
    const float zoom = (float)job->source.height / (float)job->lit.height,
                middle = ((float)stripe + 0.5f) * STRIPE;
    for (int i = 0; i < job->photo->flake_count; i++) {
        const usea_flake *flake = &job->photo->flakes[i];
        list[end] = i;
        end += fabsf(flake->y * zoom - middle) < flake_extent(flake->radius * zoom) + 0.5f * STRIPE + 1;
    }
    list[USEA_FLAKES_STRIPE] = stripe;
    list[USEA_FLAKES_END] = end;
    return list;
}

/* Judged at the flake's centre. */
static wfloat clearance(const usea_composition *job, const usea_flake *flake) {
    const usea_photo *photo = job->photo;
    const float nearness =
        photo->nearness[usea_iclamp((int)flake->y, 0, job->lit.height - 1) * photo->stride +
                        usea_iclamp((int)flake->x, 0, job->lit.width - 1)];
    return flake_clearance(flake->range, wide(1 / fmaxf(nearness, 1 / USEA_ENDLESS)));
}

void USEA_VARIANT(usea_add_flakes)(const usea_composition *job, int y, int worker, const usea_channels *row) {
    const int *list = flakes_near(job, y, worker);
    for (int i = USEA_FLAKES_FIRST; i < list[USEA_FLAKES_END]; i++) {
        const usea_flake flake = enlarged(job, list[i]);
        const float extent = flake_extent(flake.radius), below = (float)y + 0.5f - flake.y;
        if (fabsf(below) >= extent) continue;
        const wvec3 light = scale3(graded(&job->photo->grade, wide3(flake.light)),
                                   clearance(job, &job->photo->flakes[list[i]]));
        const int end = usea_imin((int)(flake.x + extent) + 1, job->source.width);
        for (int x = usea_imax((int)(flake.x - extent), 0); x < end; x += LANES) {
            const wfloat across = to_float(lane_index() + x) + (0.5f - flake.x);
            store_channels(row, x,
                           along3(load3(row->of, x), light,
                                  flake_disc(flake.radius, wsqrt(across * across + below * below))));
        }
    }
}
