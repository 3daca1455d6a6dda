/* Steering a scene's camera. */
#ifndef VIEWER_CAMERA_H
#define VIEWER_CAMERA_H

#include "subject.h"

/* Follows VIEWER_ORBIT, VIEWER_LOOK, VIEWER_CLOSER or VIEWER_SWIM, as far as the water allows. */
void viewer_steer(usea_scene *scene, const viewer_action *action);
/* Lifts or lowers the camera until it is clear of the floor and of the waves. */
void viewer_keep_in_water(usea_scene *scene);

#endif
