/* The sunlight that reaches points on solids, filtered over their pixels. For vector code only. */
#ifndef USEA_LIGHT_CAUSTICS_H
#define USEA_LIGHT_CAUSTICS_H

#include "light/volumes.h"

/* All in sun space and metres. */
typedef struct usea_receivers {
    wbool live;
    wfloat u, v; /* From the camera. */
    wfloat depth;
    wfloat cell;           /* The finest detail worth showing. */
    wfloat long_u, long_v; /* The footprint's long axis, along which several readings are averaged. */
} usea_receivers;

void USEA_VARIANT(usea_ask_caustics)(usea_volumes *volumes, const usea_receivers *receivers);
/* Gives beams as kernels/beams.h has them, and calm ones where a lane is not live. */
wvec3 USEA_VARIANT(usea_read_caustics)(const usea_volumes *volumes, const usea_receivers *receivers);

#endif
