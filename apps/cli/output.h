/* Writing frames that are made from nothing but their time: stills, clips, sequences and shards of them.
 *
 *     cli_output_plan(call, width, height, clip_seconds, &output, err);
 *     change output.desc: layers, inputs, format;
 *     cli_output_write(call, &output, make, arg, err); */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "command.h"

typedef struct cli_output {
    usea_writer_desc desc;
    usea_output_traits traits;
    cli_range frames;
} cli_output;

typedef usea_status cli_frame_maker(void *arg, double time, const usea_clip_frame *frame, usea_error *err);

/* One tick a frame, at --fps. */
usea_clock cli_clock(const cli_shared *shared);
/* As usea_writer_open; an impossible request is the caller's fault. */
usea_status cli_open_writer(cli_call *call, const usea_writer_desc *desc, usea_writer **writer,
                            usea_error *err);

/* An output that can hold many frames lasts `clip_seconds`, unless the call chooses frames. */
usea_status cli_output_plan(cli_call *call, int width, int height, double clip_seconds, cli_output *output,
                            usea_error *err);
/* Whether --shard and --skip-existing leave this frame to be made. */
bool cli_wants_frame(const cli_shared *shared, const usea_writer_desc *desc, int number);
/* Makes and writes each frame that --shard and --skip-existing leave, and shows progress. */
usea_status cli_output_write(cli_call *call, const cli_output *output, cli_frame_maker *make, void *arg,
                             usea_error *err);

#endif
