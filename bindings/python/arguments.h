/* Python's values as the library's, and its errors as exceptions. All need the GIL. A call that gives false
 * or NULL has raised. */
#ifndef PYTHON_ARGUMENTS_H
#define PYTHON_ARGUMENTS_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <undersea/undersea.h>

/* The arrays of one call, held so that nothing frees them while the GIL is released. Starts with no count. */
typedef struct py_arrays {
    int count;
    Py_buffer views[USEA_LAYER_COUNT + 4];
} py_arrays;

/* A view of an array of (height, width) or (height, width, channels). None gives NULL pixels. */
bool py_hold(py_arrays *held, PyObject *array, bool writable, usea_image *image);
/* From a dict of arrays, by the layers' names. */
bool py_hold_layers(py_arrays *held, PyObject *layers, usea_image images[USEA_LAYER_COUNT]);
void py_release(py_arrays *held);

/* The table's defaults, and then a dict of keywords. None leaves a default. */
bool py_read_options(const usea_param_table *table, PyObject *options, void *desc);

/* Raises for a failure. */
bool py_check(usea_status status, const usea_error *err);

#endif
