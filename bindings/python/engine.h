/* _core.Engine: a context, with all that is made from it. It serves one call at a time, which the package's
 * Python side sees to. Its methods are described in undersea/_core.pyi. */
#ifndef PYTHON_ENGINE_H
#define PYTHON_ENGINE_H

#include "arguments.h"

typedef struct py_engine {
    PyObject_HEAD usea_context *context;
    /* Each is made when it is first needed. */
    usea_effects *effects;
    usea_pond *pond;
    usea_submerger *submerger;
    usea_renderer *renderer;
    usea_caustics *caustics;
    usea_document *document;
    /* During a call: */
    PyThreadState *thread;
    double signals_due; /* Monotonic seconds. */
    usea_error err;
} py_engine;

extern PyType_Spec py_engine_spec;

/* Releases the GIL. */
void py_begin(py_engine *engine);
/* Takes it back, and raises for a failure. */
bool py_end(py_engine *engine, usea_status status);
/* Lets go of the arrays, and gives None, or NULL after a failure. */
PyObject *py_finish(py_arrays *held, bool ok);

typedef PyObject *py_method(PyObject *self, PyObject *args);
py_method py_warp, py_displace, py_set_pond_picture, py_set_drops, py_ripple;
py_method py_open, py_parse, py_set, py_set_caustics_defaults, py_inspect, py_yaml;
py_method py_render, py_submerge, py_caustics, py_caustics_period;

#endif
