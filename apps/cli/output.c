#include "output.h"

#include "console.h"
#include "frames.h"
#include "io/names.h"

usea_status cli_output_plan(cli_call *call, int width, int height, double clip_seconds, cli_output *output,
                            usea_error *err) {
    const cli_shared *shared = &call->shared;
    usea_output_traits traits;
    USEA_TRY(
        cli_blame_call(call, usea_output_inspect(shared->output, &shared->output_options, &traits, err)));
    if (shared->shard.count > 1 && !traits.numbered)
        return cli_wrong_call(call, err, "--shard needs a file for each frame: put %%04d in '%.200s'",
                              shared->output);
    if (shared->skip_existing && usea_name_is_stream(shared->output))
        return cli_wrong_call(call, err, "--skip-existing is for files, and not for -o -");
    const cli_range frames = cli_frames(shared, traits.animated || traits.numbered ? clip_seconds : 0);
    output->traits = traits;
    output->frames = frames;
    output->desc = (usea_writer_desc){
        .path = shared->output,
        .options = shared->output_options,
        .format = usea_standard_format(width, height, traits.channels, traits.sample),
        .clock = {.tick = {shared->fps.den, shared->fps.num}, .rate = {shared->fps.num, shared->fps.den}},
        .first_frame = frames.first,
        .frame_count = frames.end - frames.first,
    };
    return USEA_OK;
}

static bool is_wanted(const cli_call *call, const usea_writer *writer, int number) {
    return cli_in_shard(&call->shared, number) &&
           !(call->shared.skip_existing && usea_writer_has(writer, number));
}

static usea_status write_frames(cli_call *call, cli_range frames, usea_writer *writer, cli_frame_maker *make,
                                void *arg, usea_error *err) {
    int wanted = 0;
    for (int number = frames.first; number < frames.end; number++) wanted += is_wanted(call, writer, number);
    if (!wanted) {
        cli_note("nothing to do: each frame is there already, or belongs to another shard");
        return USEA_OK;
    }
    cli_progress_start(wanted, "frames");
    for (int number = frames.first; number < frames.end; number++) {
        if (!is_wanted(call, writer, number)) continue;
        usea_clip_frame *frame = NULL;
        USEA_TRY(usea_writer_next(writer, &frame, err));
        frame->number = number;
        USEA_TRY(make(arg, cli_frame_time(&call->shared, number), frame, err));
        USEA_TRY(cli_progress_step(err));
        usea_writer_submit(writer);
    }
    return usea_writer_finish(writer, err);
}

usea_status cli_output_write(cli_call *call, const cli_output *output, cli_frame_maker *make, void *arg,
                             usea_error *err) {
    usea_writer *writer = NULL;
    usea_status status = usea_writer_open(call->context, &output->desc, &writer, err);
    if (status == USEA_ERR_VALUE) return cli_blame_call(call, status);
    if (status == USEA_OK) status = write_frames(call, output->frames, writer, make, arg, err);
    usea_writer_destroy(writer);
    return status;
}
