/* The soft shadows of scattered lamplight. Each lane is a probe, which tries paths to the lamp with one bend.
 */
#include "light/lamps/bounce.h"

#include "light/shot.h"
#include "scene/packets.h"

enum { PATHS = USEA_BENDS };

KERNEL void aim(usea_rays *rays, int at, wvec3 from, wvec3 to, wbool live) {
    const wvec3 offset = sub3(to, from);
    const wfloat length = wsqrt(dot3(offset, offset) + 1e-12f);
    store3(rays->origin, at, from);
    store3(rays->direction, at, scale3(offset, 1.0f / length));
    wstore(rays->reach + at, pick(live, length, 0.0f));
}

void USEA_VARIANT(usea_probe_glow)(const usea_shot *shot, int lamp, const usea_rays *probes,
                                   usea_lamp_probe *out, int count) {
    const usea_lit_lamp *lit = &shot->lamps.lamps[lamp];
    wfloat seen[PACKET_PARTS], all[PACKET_PARTS];
    for (int part = 0; part < PACKET_PARTS; part++) seen[part] = all[part] = wide(1e-3f);
    for (int i = 0; i < PATHS; i++) {
        const float along = 0.15f + 0.7f * ((float)(i * 5 % PATHS) + 0.5f) / PATHS;
        usea_rays legs[2];
        wfloat weight[PACKET_PARTS];
        EACH_PART(at) {
            const wvec3 point = load3(probes->origin, at);
            const lamp_sight sight = sight_from(lit, point);
            const wfloat aside = shot->lamps.spread->walks.bends[i] * along * (1 - along) * sight.radius *
                                 wsqrt(wclamp(0.5f * shot->typical.particles * sight.radius, 1.0f, 4.0f));
            const wvec3 first = unit3(cross3(sight.outward, wide3((vec3){0.02f, 0.03f, 1})));
            const wfloat turns = wide(0.38196601f * (float)i);
            const wvec3 bend = along3(
                along3(along3(point, sight.outward, -along * sight.radius), first, aside * wcos_turns(turns)),
                cross3(sight.outward, first), aside * wsin_turns(turns));
            weight[at / LANES] = wmax(dot3(unit3(sub3(bend, point)), load3(probes->direction, at)), 0.0f);
            aim(&legs[0], at, point, bend, weight[at / LANES] > 0.0f);
            aim(&legs[1], at, wide3(lit->light.position), bend, weight[at / LANES] > 0.0f);
        }
        const unsigned blocked = usea_world_blocked(shot->world, &legs[0], USEA_COHERENT) |
                                 usea_world_blocked(shot->world, &legs[1], USEA_COHERENT);
        EACH_PART(at) {
            all[at / LANES] += weight[at / LANES];
            seen[at / LANES] += pick(lanes_of(blocked, at), 0.0f, weight[at / LANES]);
        }
    }
    for (int i = 0; i < count; i++)
        out[i].glow_seen[lamp] = seen[i / LANES][i % LANES] / all[i / LANES][i % LANES];
}
