/* The scene in which a photo is submerged: what the user's document leaves open is settled from a preset and
 * from the photo. Call the two functions in turn, once for a document. */
#ifndef USEA_IO_DOCUMENT_PHOTO_H
#define USEA_IO_DOCUMENT_PHOTO_H

#include <undersea/scene_file.h>
#include <undersea/submerge.h>

/* Which of these the user gave. */
typedef struct usea_photo_choices {
    bool scene, depth, preset, lit_by;
} usea_photo_choices;

/* Gives the document the preset's defaults, aims the camera level, and puts the floor below it. */
usea_status usea_document_stage_photo(usea_document *document, const usea_submerge_desc *desc,
                                      const usea_photo_choices *given, usea_error *err);
/* Settles the size, the tone curve and `lit_by`. It reads no pixels of `source`. `unbounded` says that the
 * target holds light above white. */
usea_status usea_document_fit_photo(usea_document *document, usea_submerge_desc *desc,
                                    const usea_photo_choices *given, const usea_image *source, bool unbounded,
                                    usea_error *err);

#endif
