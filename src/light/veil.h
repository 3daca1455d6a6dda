/* The veil: diffuse light that the water scatters into the view, summed out from the camera on a coarse grid
 * of directions ("columns") and ranges ("nodes"). */
#ifndef USEA_LIGHT_VEIL_H
#define USEA_LIGHT_VEIL_H

#include "base/context.h"
#include "base/dispatch.h"
#include "light/nodes.h"

#include <stdalign.h>

enum { USEA_VEIL_NODES = 48 };

/* What a node holds. */
enum {
    USEA_VEIL_LIGHT = 0,  /* RGB scattered in before this range. */
    USEA_VEIL_BEHIND = 3, /* RGB of that which came from beyond it, in open water, and was only blurred. */
    USEA_VEIL_OPEN = 6,   /* The share of both that objects leave; they are already scaled by it. */
    USEA_VEIL_VALUES = 7,
};

typedef struct usea_veil_column {
    alignas(64) float values[USEA_VEIL_VALUES][USEA_VEIL_NODES];
    float open_view[3]; /* RGB seen along it with no objects or waves, for the exposure. */
} usea_veil_column;

typedef struct usea_veil {
    int spacing; /* Pixels between columns: whole blocks. */
    int columns, rows;
    float range_bias, nodes_per_octave; /* Nodes are evenly spaced in log2(1 + range / bias). */
    alignas(64) float ranges[USEA_VEIL_NODES];
    usea_buffer table;
} usea_veil;

typedef struct usea_shot usea_shot;

usea_status usea_veil_plan(usea_shot *shot, usea_error *err);
/* After the occlusion of the water is known. */
void usea_veil_fill(usea_shot *shot);

USEA_DECLARE_VARIANTS(usea_job_table, usea_veil_pass);

/* For vector code: all lanes are in the cell whose top left corner is the column (x, y). */
KERNEL void read_veil(const usea_veil *veil, int x, int y, wfloat right, wfloat below, wfloat range,
                      wfloat values[USEA_VEIL_VALUES]) {
    const usea_veil_column *upper =
                               (const usea_veil_column *)veil->table.data + (ptrdiff_t)y * veil->columns + x,
                           *lower = upper + veil->columns;
    const wfloat nodes = wclamp(wlog2(1.0f + range / veil->range_bias) * veil->nodes_per_octave, 0.0f,
                                USEA_VEIL_NODES - 1.001f);
    for (int i = 0; i < USEA_VEIL_VALUES; i++) values[i] = wide(0.0f);
    for (node_walk walk = walk_nodes(nodes, nodes >= 0.0f); next_node(&walk);) {
        const wfloat lower_weight = walk.weight * below, upper_weight = walk.weight - lower_weight;
        const wfloat weight[4] = {upper_weight - upper_weight * right, upper_weight * right,
                                  lower_weight - lower_weight * right, lower_weight * right};
        for (int i = 0; i < USEA_VEIL_VALUES; i++)
            values[i] +=
                weight[0] * upper[0].values[i][walk.node] + weight[1] * upper[1].values[i][walk.node] +
                weight[2] * lower[0].values[i][walk.node] + weight[3] * lower[1].values[i][walk.node];
    }
}

#endif
