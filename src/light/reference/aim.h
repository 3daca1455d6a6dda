/* Where on the surface to start sunbeams, so that most of them light what the camera sees. Places are polar,
 * about the entry of the beam through the camera: a heading in turns, and a ring that is log2(1 + radius /
 * USEA_AIM_CORE). */
#ifndef USEA_LIGHT_REFERENCE_AIM_H
#define USEA_LIGHT_REFERENCE_AIM_H

#define USEA_AIM_CORE 0.05f /* Metres. */

enum {
    USEA_AIM_HEADINGS = 256,
    USEA_AIM_OCTAVES = 21,
    USEA_AIM_RINGS = 8 * USEA_AIM_OCTAVES,
    USEA_AIM_SECTORS = 1024,
    USEA_AIM_STEPS = 256,
};

typedef struct usea_aim {
    float need[USEA_AIM_HEADINGS][USEA_AIM_RINGS]; /* A histogram of the places that the view depends on. */
    float widest_view[4]; /* Tangents off the camera's axis: least and most across, then below. */
    /* Edges of cells that each get the same number of beams. */
    float headings[USEA_AIM_SECTORS + 1];
    float rings[USEA_AIM_SECTORS][USEA_AIM_STEPS + 1];
} usea_aim;

/* Makes the cells from `need`. */
void usea_aim_finish(usea_aim *aim);

#endif
