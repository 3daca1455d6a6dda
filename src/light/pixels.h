/* Shades the view, smooths its edges, and stores the light. */
#ifndef USEA_LIGHT_PIXELS_H
#define USEA_LIGHT_PIXELS_H

#include "base/context.h"
#include "base/dispatch.h"

/* By row of blocks. */
USEA_DECLARE_VARIANTS(usea_job_table, usea_pixels_pass);

#endif
