/* One parameter's value in YAML: a word, a number, a vector, or keyframes of either. */
#ifndef USEA_IO_DOCUMENT_VALUES_H
#define USEA_IO_DOCUMENT_VALUES_H

#include "io/document/settings.h"

/* Stores the value in `values`, the parameter's struct, and any keyframes in `slot`. On failure the message
 * starts with the parameter's name, and `slot->node` is the node at fault. */
usea_status usea_value_read(usea_arena *arena, const usea_param *param, const usea_yaml *node, void *values,
                            usea_slot *slot, usea_error *err);

#endif
