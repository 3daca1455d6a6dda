/* A record is a YAML file beside an output: the input and the options by their names, and last the whole
 * scene. */
#ifndef CLI_SUBMERGE_RECORD_H
#define CLI_SUBMERGE_RECORD_H

#include "settings.h"

usea_status submerge_write_record(const submerge_job *job, usea_error *err);
/* Runs the job that the settings' `replay` file records, to the call's output. */
usea_status submerge_replay(const submerge_job *job, usea_error *err);

#endif
