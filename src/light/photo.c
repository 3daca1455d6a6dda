#include "light/photo.h"

void usea_photo_grade(const usea_darkroom *room) {
    usea_photo *photo = room->shot->photo;
    const dvec3 primaries[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float seen[3];
    dvec3 shown[3];
    for (int i = 0; i < 3; i++) {
        const wvec3 card = wide3(vec3_of(usea_card_radiance(room->shot, primaries[i])));
        seen[i] = luminance(card)[0];
        shown[i] = lane_of(graded(&room->grade, card), 0);
    }
    /* With no light at the camera, what is lit elsewhere keeps its colours. */
    const float white = seen[0] + seen[1] + seen[2];
    for (int i = 0; i < 3; i++) {
        const wvec3 primary = wide3(vec3_of(primaries[i]));
        seen[i] = white > 1e-20f ? fmaxf(seen[i] / white, 0.01f) : luminance(primary)[0];
        shown[i] = white > 1e-20f ? dscale(shown[i], 1 / white) : lane_of(graded(&room->grade, primary), 0);
    }
    photo->flakes = room->shot->snow.flakes.data;
    photo->flake_count = photo->shrunk ? room->shot->snow.count : 0;
    photo->most_flakes = room->shot->snow.flakes.capacity / sizeof(usea_flake);
    photo->grade = room->grade;
    photo->seen = (vec3){seen[0], seen[1], seen[2]};
    photo->tint = usea_grade_of_primaries(shown);
}
