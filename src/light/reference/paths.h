/* Paths followed back from the camera: all the light that beams.h does not bring. */
#ifndef USEA_LIGHT_REFERENCE_PATHS_H
#define USEA_LIGHT_REFERENCE_PATHS_H

#include "base/dispatch.h"
#include "light/reference/stage.h"

enum { USEA_RUN = 16 };

/* Pixels in reading order, and the sum of their samples. */
typedef struct usea_run {
    int first, count;
    double sums[USEA_RUN][USEA_LIGHT_LAYERS][3];
} usea_run;

typedef struct usea_path_tracer {
    void (*trace)(const usea_stage *stage, usea_run *run, void *pool);
    size_t pool_bytes; /* Of working memory. */
} usea_path_tracer;

USEA_DECLARE_VARIANTS(usea_path_tracer, usea_path_tracer_for);

#endif
