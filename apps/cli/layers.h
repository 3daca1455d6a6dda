/* --layers: which of the renderer's layers go to the writer. */
#ifndef CLI_LAYERS_H
#define CLI_LAYERS_H

#include "command.h"

#include <undersea/render.h>

/* Fills in the layers of `desc`. Where each has a file of its own, the picture is made only if it is listed.
 */
usea_status cli_choose_layers(cli_call *call, usea_writer_desc *desc, usea_error *err);
/* The same, for a command with layers of its own. */
usea_status cli_choose_among(cli_call *call, const usea_layer_desc *offered, int count,
                             usea_writer_desc *desc, usea_error *err);
/* Where the renderer is to put a frame that the writer has lent. */
usea_targets cli_targets(const usea_writer_desc *desc, const usea_clip_frame *frame);

#endif
