/* Scene documents, as the shared options change them. */
#ifndef CLI_DOCUMENT_H
#define CLI_DOCUMENT_H

#include "command.h"

#include <undersea/scene_file.h>

/* Applies --set, and then --size, --seed and --quality where they were given. */
usea_status cli_document_override(cli_call *call, usea_document *document, usea_error *err);
/* Gives `status`, from reading the document; the exit status becomes 2 if a --set is at fault. */
usea_status cli_document_blame(cli_call *call, usea_status status, const usea_error *err);

#endif
