/* Users' own water spectra, from CSV files. */
#ifndef USEA_IO_SPECTRUM_FILE_H
#define USEA_IO_SPECTRUM_FILE_H

#include <undersea/scene.h>

/* Gives checked rows in rising wavelength; release them with usea_free. A message starts with `path`. */
usea_status usea_spectrum_load(usea_context *context, const char *path, usea_spectrum_row **rows, int *count,
                               usea_error *err);

#endif
