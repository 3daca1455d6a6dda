/* A scene around one model. */
#ifndef USEA_IO_DOCUMENT_FRAMING_H
#define USEA_IO_DOCUMENT_FRAMING_H

#include "io/document/settings.h"

/* Sizes the first object, sets it on the floor, and aims the camera and the sun at it. Keys that were given
 * stay as they are. */
void usea_frame_model(usea_settings *settings);

#endif
