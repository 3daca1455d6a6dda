/* Many pictures in one process, a thread to each. */
#ifndef CLI_SUBMERGE_DATA_SET_H
#define CLI_SUBMERGE_DATA_SET_H

#include "settings.h"

bool submerge_is_data_set(const cli_call *call);
/* Reports each file that fails, goes on, and fails at the end if any did. */
usea_status submerge_data_set(cli_call *call, const submerge_settings *settings, usea_error *err);

#endif
