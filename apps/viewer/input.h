/* From keys and the pointer to actions. */
#ifndef VIEWER_INPUT_H
#define VIEWER_INPUT_H

#include "mailbox.h"

/* Starts zeroed but for the first three. */
typedef struct viewer_input {
    viewer_mailbox *box;
    SDL_Window *window;
    bool is_scene;
    SDL_FRect picture; /* Where it lies, in the pointer's units. */
    SDL_FPoint last_drop;
    double swum; /* When held keys were last followed. */
    bool hide_keys, quit;
} viewer_input;

void viewer_input_handle(viewer_input *input, const SDL_Event *event);
/* Swims for the time since the last call. */
void viewer_input_follow_held(viewer_input *input);
/* Appends what the keys do, as facts. */
void viewer_input_describe(const viewer_input *input, char facts[VIEWER_FACTS_BYTES]);

#endif
