/* undersea: puts things under water. This header brings in the whole API. */
#ifndef UNDERSEA_UNDERSEA_H
#define UNDERSEA_UNDERSEA_H

#include <undersea/base.h>
#include <undersea/builtin_models.h>
#include <undersea/caustics.h>
#include <undersea/effects.h>
#include <undersea/model.h>
#include <undersea/params.h>
#include <undersea/render.h>
#include <undersea/scene.h>
#include <undersea/scene_file.h>
#include <undersea/submerge.h>
#include <undersea/water.h>

#endif
