/* Linear interpolation in a table without gathers: visits each node that some lane is next to, with that
 * node's weight in each lane. It pays where the lanes are close together, as a block's pixels are. */
#ifndef USEA_LIGHT_NODES_H
#define USEA_LIGHT_NODES_H

#include "kernels/lanes.h"

typedef struct node_walk {
    wfloat positions, weight;
    int node;
} node_walk;

#define NO_NODE 1e6f

/* Live positions are from 0 to just under the last node. */
KERNEL node_walk walk_nodes(wfloat positions, wbool live) {
    return (node_walk){.positions = pick(live, positions, NO_NODE), .node = -1};
}

KERNEL bool next_node(node_walk *walk) {
    if (walk->node >= 0 && any_lane(wfloor(walk->positions) == (float)walk->node)) {
        walk->node++;
    } else {
        const wbool ahead = walk->positions > (float)walk->node;
        if (!any_lane(both(ahead, walk->positions < NO_NODE))) return false;
        walk->node = (int)lane_min(pick(ahead, walk->positions, NO_NODE));
    }
    walk->weight = wmax(1.0f - wabs(walk->positions - (float)walk->node), 0.0f);
    return true;
}

#endif
