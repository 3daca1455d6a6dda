#include "scene.h"

#include "../cli/document.h"
#include "base/context.h"
#include "base/numbers.h"
#include "base/text.h"
#include "camera.h"
#include "knobs.h"
#include "scene/scene.h"

#include <string.h>
#include <sys/stat.h>
#include <undersea/render.h>

/* A document with the changes made in the window. */
typedef struct edition {
    usea_document *document;
    usea_scene as_read; /* At time 0, before the changes. Its lists are stale. */
    viewer_changes changes;
} edition;

typedef struct live_scene {
    viewer_subject subject;
    cli_call *call;
    const char *source;
    edition current;
    usea_renderer *renderer;
    usea_scene shown; /* Its lists are stale. */
    usea_size room;   /* The window's; zeros until it is known. */
    uint64_t stamp_read, stamp_seen;
} live_scene;

/* Changes when any file of the document does, also where an editor puts a new file in its place. */
static uint64_t stamp_of(const usea_document *document) {
    uint64_t stamp = 0;
    for (int i = 0; document && usea_document_file(document, i); i++) {
        struct stat file = {0};
        stat(usea_document_file(document, i), &file);
        const int64_t marks[] = {file.st_ctim.tv_sec, file.st_ctim.tv_nsec, file.st_size,
                                 (int64_t)file.st_ino};
        for (int j = 0; j < USEA_COUNT(marks); j++) stamp = usea_hash(stamp, (uint64_t)marks[j]);
    }
    return stamp;
}

/* A file counts as changed once it has come to rest, so that half of a save is not shown. */
static bool is_stale(viewer_subject *subject) {
    live_scene *live = (live_scene *)subject;
    const uint64_t before = live->stamp_seen;
    live->stamp_seen = stamp_of(live->current.document);
    return live->stamp_seen == before && before != live->stamp_read;
}

static void keep_camera(const usea_scene *scene, viewer_changes *changes) {
    viewer_knob_keep(VIEWER_POSITION, scene, changes);
    viewer_knob_keep(VIEWER_LOOK_AT, scene, changes);
}

/* A steered camera is laid over the scene, since a change to the document has it all worked out again. */
static usea_status scene_at(edition *e, double time, usea_scene *scene, usea_error *err) {
    if (!e->changes.made[VIEWER_POSITION]) return usea_document_scene(e->document, time, scene, err);
    USEA_TRY(usea_document_values(e->document, time, scene, err));
    memcpy(scene->camera.position, e->changes.values.camera.position, sizeof scene->camera.position);
    memcpy(scene->camera.look_at, e->changes.values.camera.look_at, sizeof scene->camera.look_at);
    viewer_keep_in_water(scene);
    keep_camera(scene, &e->changes);
    return USEA_OK;
}

/* Puts every change into the document, and checks the whole. */
static usea_status commit(edition *e, double time, usea_error *err) {
    usea_scene scene;
    USEA_TRY(viewer_changes_apply(&e->changes, e->document, err));
    USEA_TRY(scene_at(e, time, &scene, err));
    if (!e->changes.made[VIEWER_POSITION]) return USEA_OK;
    USEA_TRY(viewer_changes_apply(&e->changes, e->document, err));
    return usea_document_scene(e->document, time, &scene, err);
}

/* Intrinsics are in pixels, so a camera that has them keeps its own size. */
static bool keeps_size(const edition *e) {
    return !isnan(e->as_read.camera.intrinsics[0]);
}

static void fit_window(edition *e, usea_size room) {
    e->changes.values.image = room;
    e->changes.made[VIEWER_WIDTH] = e->changes.made[VIEWER_HEIGHT] = room.width && !keeps_size(e);
}

static usea_status read_edition(const live_scene *live, double time, edition *e, usea_error *err) {
    cli_call *call = live->call;
    USEA_TRY(usea_document_open(call->context, live->source, &e->document, err));
    USEA_TRY(cli_document_override(call, e->document, err));
    USEA_TRY(usea_document_values(e->document, 0, &e->as_read, err));
    viewer_changes_yield(&e->changes, &live->current.as_read, &e->as_read);
    fit_window(e, live->room);
    return commit(e, time, err);
}

static usea_status load(live_scene *live, const viewer_changes *changes, double time, usea_error *err) {
    edition fresh = {.changes = *changes};
    live->stamp_read = stamp_of(live->current.document);
    const usea_status status = read_edition(live, time, &fresh, err);
    if (status != USEA_OK) {
        usea_document_destroy(fresh.document);
        return status;
    }
    /* After a save during the reading the old stamp stays, and it is read once more. */
    if (live->stamp_read == stamp_of(live->current.document)) live->stamp_read = stamp_of(fresh.document);
    usea_document_destroy(live->current.document);
    live->current = fresh;
    live->subject.size = fresh.as_read.image;
    live->subject.keeps_size = keeps_size(&fresh);
    return USEA_OK;
}

static usea_status reload(viewer_subject *subject, double time, usea_error *err) {
    live_scene *live = (live_scene *)subject;
    return load(live, &live->current.changes, time, err);
}

static usea_status draw(viewer_subject *subject, double time, usea_quality best, const usea_image *picture,
                        usea_error *err) {
    live_scene *live = (live_scene *)subject;
    USEA_TRY(scene_at(&live->current, time, &live->shown, err));
    usea_scene *scene = &live->shown;
    *scene = usea_scene_resized(*scene, (usea_size){picture->width, picture->height});
    if (scene->quality > best) scene->quality = best;
    return usea_render(live->renderer, scene, time, &(usea_targets){.picture = *picture}, err);
}

static usea_status steer(edition *e, const viewer_action *action, double time, usea_error *err) {
    usea_scene scene;
    /* A keyframed camera that has left the water can still be taken over. */
    USEA_TRY((e->changes.made[VIEWER_POSITION] ? scene_at(e, time, &scene, err)
                                               : usea_document_values(e->document, time, &scene, err)));
    viewer_steer(&scene, action);
    keep_camera(&scene, &e->changes);
    /* Around a lone model, a sun that nobody placed would follow the camera. */
    if (!usea_document_gives(e->document, "sun.azimuth"))
        viewer_knob_keep(VIEWER_SUN_AZIMUTH, &scene, &e->changes);
    return USEA_OK;
}

static usea_status turn(edition *e, const viewer_action *action, double time, usea_error *err) {
    usea_scene scene;
    USEA_TRY(scene_at(e, time, &scene, err));
    viewer_knob_turn((viewer_knob)action->which, action->amounts[0], &scene);
    viewer_knob_keep((viewer_knob)action->which, &scene, &e->changes);
    return commit(e, time, err);
}

static usea_status act(viewer_subject *subject, const viewer_action *action, double time, usea_error *err) {
    live_scene *live = (live_scene *)subject;
    edition *e = &live->current;
    switch (action->kind) {
    case VIEWER_RESIZE:
        live->room = (usea_size){(int)action->amounts[0], (int)action->amounts[1]};
        fit_window(e, live->room);
        return commit(e, time, err);
    case VIEWER_TURN: return turn(e, action, time, err);
    case VIEWER_RESET: return load(live, &(viewer_changes){0}, time, err);
    default: return steer(e, action, time, err);
    }
}

static void describe(const viewer_subject *subject, char facts[VIEWER_FACTS_BYTES]) {
    const usea_scene *scene = &((const live_scene *)subject)->shown;
    const usea_water *water = &scene->water;
    const bool typed = isnan(water->absorption[0]) && isnan(water->scattering[0]) && !water->spectrum_rows;
    usea_append(facts, VIEWER_FACTS_BYTES,
                "quality\t%s\nwater\t%s\nsun\t%.0f° up, at %.0f°\nwind\t%.1f m/s\ndepth\t%.1f m\n",
                usea_params_find(&usea_scene_params, "quality")->choices[scene->quality],
                typed ? usea_params_find(&usea_water_params, "type")->choices[water->type] : "its own",
                scene->sun.elevation, scene->sun.azimuth, scene->surface.wind.speed,
                -scene->camera.position[2]);
}

static usea_status yaml(viewer_subject *subject, double time, const char **text, usea_error *err) {
    edition *e = &((live_scene *)subject)->current;
    USEA_TRY(commit(e, time, err));
    return usea_document_yaml(e->document, text, err);
}

static void destroy(viewer_subject *subject) {
    live_scene *live = (live_scene *)subject;
    usea_renderer_destroy(live->renderer);
    usea_document_destroy(live->current.document);
    usea_free(live->call->context, live);
}

usea_status viewer_open_scene(cli_call *call, const char *source, double time, viewer_subject **subject,
                              usea_error *err) {
    live_scene *live = usea_alloc(call->context, 1, sizeof *live);
    if (!live) return usea_out_of_memory(err);
    live->subject = (viewer_subject){.is_scene = true,
                                     .opaque = true,
                                     .draw = draw,
                                     .act = act,
                                     .describe = describe,
                                     .is_stale = is_stale,
                                     .reload = reload,
                                     .yaml = yaml,
                                     .destroy = destroy};
    live->call = call;
    live->source = source;
    *subject = &live->subject;
    USEA_TRY(cli_document_blame(call, reload(*subject, time, err), err));
    return usea_renderer_create(call->context, &live->renderer, err);
}
