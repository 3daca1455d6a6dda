/* Reads the table that light/shafts.h describes. */
#ifndef USEA_KERNELS_SHAFTS_H
#define USEA_KERNELS_SHAFTS_H

#include "kernels/sun.h"

#define SHAFT_RADIUS_BIAS 0.3f /* Metres. Nodes are evenly spaced in log2(1 + radius / this). */

STRUCT(shaft_table) {
    float_table ratios; /* By group, row, node, colour, then 16 half-planes. */
    int planes, rows, nodes;
    float zero_u, zero_v; /* Where the turn is 0. */
    float first_turn, turn_step, first_tilt, tilt_step, nodes_per_octave;
};

/* A unit direction's turn and tilt, and the radius that it gains per metre. */
KERNEL wvec3 shaft_angles(REF(shaft_table) table, REF(sun_space) sun, wvec3 look) {
    wvec3 s = to_sun_space(sun, look);
    wfloat outward = wsqrt(s.x * s.x + s.y * s.y);
    return make3(watan2(s.y * table->zero_u - s.x * table->zero_v, s.x * table->zero_u + s.y * table->zero_v),
                 watan2(outward, -s.z), outward);
}

KERNEL wvec3 shaft_entry(REF(shaft_table) table, wint index) {
    return make3(fetch(table->ratios, index), fetch(table->ratios, index + 16),
                 fetch(table->ratios, index + 32));
}

KERNEL wvec3 shaft_plane(REF(shaft_table) table, wint plane, wint entry, wfloat next_row, wfloat next_node) {
    wint index = (plane >> 4) * (table->rows * table->nodes * 48) + entry * 48 + (plane & 15);
    wint beside = index + table->nodes * 48;
    return mix3(mix3(shaft_entry(table, index), shaft_entry(table, index + 48), next_node),
                mix3(shaft_entry(table, beside), shaft_entry(table, beside + 48), next_node), next_row);
}

KERNEL wvec3 shaft_ratio(REF(shaft_table) table, REF(sun_space) sun, wvec3 look, wfloat range) {
    wvec3 angles = shaft_angles(table, sun, look);
    wfloat plane = wclamp((angles.x - table->first_turn) * (1.0f / table->turn_step), 0.0f,
                          (float)table->planes - 1.001f);
    wfloat row =
        wclamp((angles.y - table->first_tilt) * (1.0f / table->tilt_step), 0.0f, (float)table->rows - 1.001f);
    wfloat node =
        wclamp(wlog2(1.0f + angles.z * range * (1.0f / SHAFT_RADIUS_BIAS)) * table->nodes_per_octave, 0.0f,
               (float)table->nodes - 1.001f);
    wint entry = to_int(row) * table->nodes + to_int(node);
    return mix3(shaft_plane(table, to_int(plane), entry, wfract(row), wfract(node)),
                shaft_plane(table, to_int(plane) + 1, entry, wfract(row), wfract(node)), wfract(plane));
}

#endif
