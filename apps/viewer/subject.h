/* What the window shows: a scene, or a picture or clip under an effect. One thread at a time uses it. */
#ifndef VIEWER_SUBJECT_H
#define VIEWER_SUBJECT_H

#include "../cli/view.h"

#include <undersea/scene.h>

typedef enum viewer_action_kind {
    VIEWER_NOTHING,
    /* For the painter. */
    VIEWER_RESIZE, /* Width and height in pixels. */
    VIEWER_HIDDEN, /* `which` is whether the window is out of sight. */
    VIEWER_PAUSE,
    VIEWER_STEP,
    VIEWER_SCREENSHOT,
    /* For a scene. */
    VIEWER_ORBIT,  /* Right and down, in window heights. */
    VIEWER_LOOK,   /* Likewise. */
    VIEWER_CLOSER, /* Notches of a wheel. */
    VIEWER_SWIM,   /* Metres right, ahead and up. */
    VIEWER_TURN,   /* Steps of the viewer_knob `which`. */
    VIEWER_RESET,
    VIEWER_SAVE,
    /* For a picture. */
    VIEWER_EFFECT,   /* The view_effect `which`. */
    VIEWER_PRESET,   /* Steps. */
    VIEWER_STRENGTH, /* Steps. */
    VIEWER_DROP,     /* Where, as shares of the picture. */
} viewer_action_kind;

typedef struct viewer_action {
    viewer_action_kind kind;
    int which;
    double amounts[3];
} viewer_action;

/* A line for each fact: its name, a tab, and its value. */
enum { VIEWER_FACTS_BYTES = 1024 };

typedef struct viewer_subject viewer_subject;

struct viewer_subject {
    bool is_scene, opaque;
    usea_size size;  /* Its own. */
    bool keeps_size; /* False where it takes any size and shape. */
    double
        waited; /* Seconds of the last draw that went on decoding, which a smaller picture would not save. */
                /* Fills an 8-bit RGBA picture, at no better quality than `best`. */
    usea_status (*draw)(viewer_subject *subject, double time, usea_quality best, const usea_image *picture,
                        usea_error *err);
    usea_status (*act)(viewer_subject *subject, const viewer_action *action, double time, usea_error *err);
    /* Appends facts about the last picture. */
    void (*describe)(const viewer_subject *subject, char facts[VIEWER_FACTS_BYTES]);
    /* Optional: whether its files have changed since they were read. Call it about ten times a second. */
    bool (*is_stale)(viewer_subject *subject);
    /* With the above: reads them again. After a failure it is as it was. */
    usea_status (*reload)(viewer_subject *subject, double time, usea_error *err);
    /* Optional: the subject as a scene file, until the next call. */
    usea_status (*yaml)(viewer_subject *subject, double time, const char **text, usea_error *err);
    void (*destroy)(viewer_subject *subject);
};

/* Opens what the call names; `call` must outlive it. Destroy any `*subject` also after a failure. */
usea_status viewer_open(cli_call *call, const view_settings *settings, viewer_subject **subject,
                        usea_error *err);

/* The largest size with the shape of `shape` inside `room`. */
usea_size viewer_fit(usea_size shape, usea_size room);

#endif
