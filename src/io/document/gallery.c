#include "base/numbers.h"
#include "io/document/gallery_scenes.h"

#include <undersea/scene_file.h>

const usea_builtin_scene *usea_builtin_scene_at(int index) {
    static const usea_builtin_scene scenes[] = {USEA_GALLERY_SCENES};
    return index >= 0 && index < USEA_COUNT(scenes) ? &scenes[index] : NULL;
}
