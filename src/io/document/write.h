/* From settings back to YAML. */
#ifndef USEA_IO_DOCUMENT_WRITE_H
#define USEA_IO_DOCUMENT_WRITE_H

#include "io/document/settings.h"

/* Fills `settings->text`, with every key. */
usea_status usea_settings_write(usea_settings *settings, usea_error *err);

#endif
