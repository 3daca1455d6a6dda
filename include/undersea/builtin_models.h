/* Models that the library makes itself: rocks, corals, fish, boats and more. docs/gallery.md lists them. */
#ifndef UNDERSEA_BUILTIN_MODELS_H
#define UNDERSEA_BUILTIN_MODELS_H

#include <undersea/model.h>

typedef struct usea_builtin_model {
    const char *name, *summary;
} usea_builtin_model;

/* NULL past the last. */
USEA_API const usea_builtin_model *usea_builtin_model_at(int index);
/* `name` may end with a number, as in "rock-3", for another shape and colour of the same kind. */
USEA_API usea_status usea_model_builtin(usea_context *context, const char *name, usea_model **model,
                                        usea_error *err);

#endif
