/* From a tree of YAML to settings. */
#ifndef USEA_IO_DOCUMENT_APPLY_H
#define USEA_IO_DOCUMENT_APPLY_H

#include "io/document/settings.h"

/* Lays a tree's keys over the settings. Trees come in rising rank. */
usea_status usea_settings_apply(usea_settings *settings, const usea_yaml *root, int rank, usea_error *err);

#endif
