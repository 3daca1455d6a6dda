/* The engine's methods for the 2D effects. */
#include "engine.h"

static bool hold_frame(py_arrays *held, PyObject *source, PyObject *target, usea_frame *frame) {
    return py_hold(held, source, false, &frame->source) && py_hold(held, target, true, &frame->target);
}

static bool have_effects(py_engine *engine) {
    return engine->effects ||
           py_check(usea_effects_create(engine->context, &engine->effects, &engine->err), &engine->err);
}

static bool have_pond(py_engine *engine) {
    return engine->pond ||
           py_check(usea_pond_create(engine->context, &engine->pond, &engine->err), &engine->err);
}

PyObject *py_warp(PyObject *self, PyObject *args) {
    py_engine *engine = (py_engine *)self;
    PyObject *source, *target, *options;
    double time;
    usea_warp_desc desc;
    usea_frame frame = {0};
    py_arrays held = {0};
    if (!PyArg_ParseTuple(args, "OOdO!", &source, &target, &time, &PyDict_Type, &options) ||
        !py_read_options(&usea_warp_params, options, &desc) || !have_effects(engine) ||
        !hold_frame(&held, source, target, &frame))
        return py_finish(&held, false);
    py_begin(engine);
    return py_finish(&held, py_end(engine, usea_warp(engine->effects, &desc, time, &frame, &engine->err)));
}

PyObject *py_displace(PyObject *self, PyObject *args) {
    py_engine *engine = (py_engine *)self;
    PyObject *source, *target, *shifts, *options;
    usea_displace_desc desc;
    usea_frame frame = {0};
    usea_image map;
    py_arrays held = {0};
    if (!PyArg_ParseTuple(args, "OOOO!", &source, &target, &shifts, &PyDict_Type, &options) ||
        !py_read_options(&usea_displace_params, options, &desc) || !have_effects(engine) ||
        !hold_frame(&held, source, target, &frame) || !py_hold(&held, shifts, false, &map))
        return py_finish(&held, false);
    py_begin(engine);
    return py_finish(&held,
                     py_end(engine, usea_displace(engine->effects, &desc, &map, &frame, &engine->err)));
}

PyObject *py_set_pond_picture(PyObject *self, PyObject *args) {
    py_engine *engine = (py_engine *)self;
    PyObject *array;
    int which;
    usea_image picture;
    py_arrays held = {0};
    if (!PyArg_ParseTuple(args, "iO", &which, &array) || !have_pond(engine) ||
        !py_hold(&held, array, false, &picture))
        return py_finish(&held, false);
    py_begin(engine);
    const usea_status status = usea_pond_set_picture(engine->pond, (usea_pond_picture)which,
                                                     picture.pixels ? &picture : NULL, &engine->err);
    return py_finish(&held, py_end(engine, status));
}

PyObject *py_set_drops(PyObject *self, PyObject *args) {
    py_engine *engine = (py_engine *)self;
    PyObject *drops;
    if (!PyArg_ParseTuple(args, "O!", &PyList_Type, &drops) || !have_pond(engine)) return NULL;
    usea_ripple_desc desc;
    usea_params_defaults(&usea_ripple_params, &desc);
    usea_pond_forget_drops(engine->pond, &desc, INFINITY);
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(drops); i++) {
        usea_drop drop = {.strength = 1};
        if (!PyArg_Parse(PyList_GET_ITEM(drops, i), "(ddd)", &drop.x, &drop.y, &drop.time) ||
            !py_check(usea_pond_add_drop(engine->pond, &drop, &engine->err), &engine->err))
            return NULL;
    }
    Py_RETURN_NONE;
}

PyObject *py_ripple(PyObject *self, PyObject *args) {
    py_engine *engine = (py_engine *)self;
    PyObject *source, *target, *shifts, *options;
    double time;
    usea_ripple_desc desc;
    usea_frame frame = {0};
    usea_image map;
    py_arrays held = {0};
    if (!PyArg_ParseTuple(args, "OOOdO!", &source, &target, &shifts, &time, &PyDict_Type, &options) ||
        !py_read_options(&usea_ripple_params, options, &desc) || !have_pond(engine) ||
        !hold_frame(&held, source, target, &frame) || !py_hold(&held, shifts, true, &map))
        return py_finish(&held, false);
    py_begin(engine);
    usea_status status = usea_ripple(engine->pond, &desc, time, &frame, &engine->err);
    if (status == USEA_OK && map.pixels)
        status = usea_ripple_map(engine->pond, &desc, time, &map, &engine->err);
    return py_finish(&held, py_end(engine, status));
}
