/* Scene documents: YAML or JSON text, with overrides and keyframes, that gives a scene for any moment.
 * docs/scenes.md describes the keys. Every message names the file, the line, the key and the cause. */
#ifndef UNDERSEA_SCENE_FILE_H
#define UNDERSEA_SCENE_FILE_H

#include <undersea/scene.h>

typedef struct usea_document usea_document;

/* `source` is a scene file (.yaml, .yml or .json), a model file, which is framed on a sea floor, or the name
 * of a built-in scene. NULL is the demo. */
USEA_API usea_status usea_document_open(usea_context *context, const char *source, usea_document **document,
                                        usea_error *err);
/* From `size` bytes of text; none is the empty sea. Messages call it `path`, and the paths in it start from
 * that file's folder. With NULL they start from the working folder. */
USEA_API usea_status usea_document_parse(usea_context *context, const char *text, size_t size,
                                         const char *path, usea_document **document, usea_error *err);
USEA_API void usea_document_destroy(usea_document *document);

/* Overrides a key such as "water.type", "objects.0.radius" or "camera.position.2" with a value in YAML. A map
 * changes only the keys that it holds, and a list replaces a list. A longer key wins over a shorter one,
 * whatever the order of the calls. Paths start from the working folder. This call checks only the syntax. */
USEA_API usea_status usea_document_set(usea_document *document, const char *key, const char *value,
                                       usea_error *err);
/* The same, but it changes a default: the text and the overrides both win over it. */
USEA_API usea_status usea_document_set_default(usea_document *document, const char *key, const char *value,
                                               usea_error *err);

/* The scene at `time` seconds, passed by usea_scene_check. The first call after a change checks the keys and
 * loads the models; later ones allocate nothing. The lists that `scene` points to are the document's, and
 * last until the next call on it; the models last as long as it does. */
USEA_API usea_status usea_document_scene(usea_document *document, double time, usea_scene *scene,
                                         usea_error *err);
/* The same, with each value in range but not checked against the others: for work with no camera. */
USEA_API usea_status usea_document_values(usea_document *document, double time, usea_scene *scene,
                                          usea_error *err);
/* YAML that reads back to the same scene at every time, with every key given and absolute paths. `*text`
 * lasts until the next call on the document. */
USEA_API usea_status usea_document_yaml(usea_document *document, const char **text, usea_error *err);

/* The next three tell of the document as one of the three calls above last read it. */

/* A clip's natural length in seconds: the last keyframe or `surface.loop`, whichever is later; 0 for none. */
USEA_API double usea_document_duration(const usea_document *document);
/* The files that were read: the scene, its models and its spectrum. NULL past the last. */
USEA_API const char *usea_document_file(const usea_document *document, int index);
/* Whether a key such as "camera.fov" or "floor" has a value from anywhere but the parameter tables. */
USEA_API bool usea_document_gives(const usea_document *document, const char *key);

typedef struct usea_builtin_scene {
    const char *name, *summary;
    const char *yaml;
} usea_builtin_scene;

/* The gallery; the first is the demo. NULL past the last. */
USEA_API const usea_builtin_scene *usea_builtin_scene_at(int index);

#endif
