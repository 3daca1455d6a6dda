#include "effects.h"

#include "../cli/submerge/settings.h"
#include "base/context.h"
#include "base/text.h"
#include "knobs.h"
#include "scene/scene.h"

#include <undersea/effects.h>

enum { MOST_DROPS = 256 };
static const double strength_step = 0.1;

typedef struct live_picture {
    viewer_subject subject;
    viewer_footage footage;
    view_effect effect;
    usea_warp_desc warp;
    usea_effects *effects;
    usea_ripple_desc ripple;
    usea_pond *pond;
    usea_drop drops[MOST_DROPS]; /* A ring, in pixels of the whole frame. */
    int64_t drop_count;
    submerge_job submerge;
} live_picture;

/* Where each effect's settings lie in a live_picture. */
static const struct {
    const usea_param_table *table;
    size_t offset;
} descs[] = {
    [VIEW_WARP] = {&usea_warp_params, offsetof(live_picture, warp)},
    [VIEW_RIPPLE] = {&usea_ripple_params, offsetof(live_picture, ripple)},
    [VIEW_SUBMERGE] = {&usea_submerge_params, offsetof(live_picture, submerge.settings.desc)},
};

static usea_param strength_of(view_effect effect) {
    usea_param param = *usea_params_find(descs[effect].table, "strength");
    param.offset += descs[effect].offset;
    return param;
}

static usea_status ripple(live_picture *live, double time, const usea_frame *frame, usea_error *err) {
    const usea_size whole = live->footage.size;
    usea_pond_forget_drops(live->pond, &live->ripple, INFINITY);
    for (int i = 0; i < MOST_DROPS && i < live->drop_count; i++) {
        usea_drop drop = live->drops[i];
        drop.x = (drop.x + 0.5) * frame->target.width / whole.width - 0.5;
        drop.y = (drop.y + 0.5) * frame->target.height / whole.height - 0.5;
        USEA_TRY(usea_pond_add_drop(live->pond, &drop, err));
    }
    return usea_ripple(live->pond, &live->ripple, time, frame, err);
}

static usea_status submerge(const submerge_job *job, double time, usea_quality best, const usea_frame *frame,
                            usea_error *err) {
    usea_scene scene;
    USEA_TRY(usea_document_values(job->document, time, &scene, err));
    scene = usea_scene_resized(scene, (usea_size){frame->target.width, frame->target.height});
    if (scene.quality > best) scene.quality = best;
    return usea_submerge(job->submerger, &job->settings.desc, &scene, time,
                         &(usea_submerge_frame){.source = frame->source, .target = frame->target}, err);
}

static usea_status draw(viewer_subject *subject, double time, usea_quality best, const usea_image *picture,
                        usea_error *err) {
    live_picture *live = (live_picture *)subject;
    usea_frame frame = {.target = *picture};
    USEA_TRY(viewer_footage_at(&live->footage, time, (usea_size){picture->width, picture->height},
                               &frame.source, err));
    subject->waited = live->footage.waited;
    const double began = live->footage.time;
    if (live->effect == VIEW_WARP) return usea_warp(live->effects, &live->warp, began, &frame, err);
    if (live->effect == VIEW_RIPPLE) return ripple(live, began, &frame, err);
    return submerge(&live->submerge, began, best, &frame, err);
}

static usea_status open_preset(submerge_job *job, usea_size size, usea_error *err) {
    const usea_format format = usea_standard_format(size.width, size.height, 4, USEA_U8);
    USEA_TRY(submerge_open_scene(job, err));
    return submerge_fit_scene(job, &format, &format, err);
}

/* The first press only turns to submerge. A preset that a --set does not suit is left out. */
static usea_status change_preset(live_picture *live, double steps, usea_error *err) {
    const bool shown = live->effect == VIEW_SUBMERGE;
    live->effect = VIEW_SUBMERGE;
    if (!shown) return USEA_OK;
    submerge_job next = live->submerge;
    next.document = NULL;
    viewer_step(usea_params_find(&usea_submerge_params, "preset"), &next.settings.desc, 1, steps);
    const usea_status status = open_preset(&next, live->footage.size, err);
    usea_document_destroy(status == USEA_OK ? live->submerge.document : next.document);
    if (status == USEA_OK) live->submerge = next;
    return status;
}

static usea_status act(viewer_subject *subject, const viewer_action *action, double time, usea_error *err) {
    live_picture *live = (live_picture *)subject;
    const usea_size whole = live->footage.size;
    const usea_param strength = strength_of(live->effect);
    const double *by = action->amounts;
    if (action->kind == VIEWER_PRESET) return change_preset(live, by[0], err);
    if (action->kind == VIEWER_EFFECT) live->effect = (view_effect)action->which;
    if (action->kind == VIEWER_STRENGTH) viewer_step(&strength, live, strength_step, by[0]);
    if (action->kind == VIEWER_DROP) {
        live->effect = VIEW_RIPPLE;
        live->drops[live->drop_count++ % MOST_DROPS] =
            (usea_drop){floor(by[0] * whole.width), floor(by[1] * whole.height), time, 1};
    }
    return USEA_OK;
}

static void describe(const viewer_subject *subject, char facts[VIEWER_FACTS_BYTES]) {
    const live_picture *live = (const live_picture *)subject;
    const usea_param strength = strength_of(live->effect);
    double values[4];
    usea_param_read(&strength, live, values);
    if (!live->footage.still)
        usea_append(facts, VIEWER_FACTS_BYTES, "frame\t%lld\n", (long long)live->footage.number);
    usea_append(facts, VIEWER_FACTS_BYTES, "effect\t%s\nstrength\t%g\n", descs[live->effect].table->name,
                values[0]);
    if (live->effect != VIEW_SUBMERGE) return;
    usea_append(
        facts, VIEWER_FACTS_BYTES, "preset\t%s\n",
        usea_params_find(&usea_submerge_params, "preset")->choices[live->submerge.settings.desc.preset]);
}

static void destroy(viewer_subject *subject) {
    live_picture *live = (live_picture *)subject;
    usea_document_destroy(live->submerge.document);
    usea_submerger_destroy(live->submerge.submerger);
    usea_pond_destroy(live->pond);
    usea_effects_destroy(live->effects);
    viewer_footage_close(&live->footage);
    usea_free(live->footage.context, live);
}

usea_status viewer_open_effects(cli_call *call, const view_settings *settings, viewer_footage *footage,
                                viewer_subject **subject, usea_error *err) {
    live_picture *live = usea_alloc(call->context, 1, sizeof *live);
    if (!live) {
        viewer_footage_close(footage);
        return usea_out_of_memory(err);
    }
    live->subject = (viewer_subject){.opaque = footage->opaque,
                                     .size = footage->size,
                                     .keeps_size = true,
                                     .draw = draw,
                                     .act = act,
                                     .describe = describe,
                                     .destroy = destroy};
    *subject = &live->subject;
    live->footage = *footage;
    live->effect = settings->effect;
    for (int i = 0; i < USEA_COUNT(descs); i++)
        usea_params_defaults(descs[i].table, (char *)live + descs[i].offset);
    live->ripple.seed = call->shared.seed;
    submerge_job *job = &live->submerge;
    job->call = call;
    job->input = job->name = footage->path;
    if (settings->preset)
        USEA_TRY(cli_blame_call(call, usea_params_set(&usea_submerge_params, &job->settings.desc, "preset",
                                                      settings->preset, err)));
    USEA_TRY(open_preset(job, footage->size, err));
    USEA_TRY(usea_submerger_create(call->context, &job->submerger, err));
    USEA_TRY(usea_effects_create(call->context, &live->effects, err));
    return usea_pond_create(call->context, &live->pond, err);
}
