/* A number that changes with time. */
#ifndef USEA_SCENE_KEYFRAMES_H
#define USEA_SCENE_KEYFRAMES_H

typedef struct usea_keyframe {
    double time, value;
} usea_keyframe;

typedef struct usea_track {
    const usea_keyframe *keys; /* In strictly rising time. */
    int count;
} usea_track;

/* Exact at the keys, held outside them, and smooth without overshoot between them; two keys give a straight
 * line. The track has at least one key. */
double usea_track_at(const usea_track *track, double time);

#endif
