/* How keys bear on each other: what giving one implies, and which exclude which. */
#ifndef USEA_IO_DOCUMENT_RULES_H
#define USEA_IO_DOCUMENT_RULES_H

#include "io/document/settings.h"

/* For after the last tree has been applied. */
usea_status usea_rules_apply(usea_settings *settings, usea_error *err);
/* False for a key that the record has no use for, such as a box's radius. */
bool usea_key_applies(usea_record *record, const char *name);

#endif
