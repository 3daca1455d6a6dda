#include "arguments.h"

#include "base/params.h"

static bool read_sample(const char *format, usea_sample *sample) {
    static const char *const formats[] = {[USEA_U8] = "B", [USEA_U16] = "H", [USEA_F32] = "f"};
    for (*sample = 0; *sample < USEA_COUNT(formats); ++*sample)
        if (!strcmp(format, formats[*sample])) return true;
    return false;
}

static bool read_layout(const Py_buffer *view, usea_image *image) {
    if (view->ndim < 2 || view->ndim > 3 || !read_sample(view->format, &image->sample)) return false;
    const Py_ssize_t height = view->shape[0], width = view->shape[1];
    const Py_ssize_t channels = view->ndim == 3 ? view->shape[2] : 1, pixel = channels * view->itemsize;
    if (height > INT_MAX || width > INT_MAX || channels > INT_MAX) return false;
    /* An axis of one element may have any stride. */
    if ((channels > 1 && view->strides[2] != view->itemsize) || (width > 1 && view->strides[1] != pixel))
        return false;
    *image = (usea_image){view->buf,     (int)width,    (int)height,
                          (int)channels, image->sample, height > 1 ? view->strides[0] : width * pixel};
    return true;
}

bool py_hold(py_arrays *held, PyObject *array, bool writable, usea_image *image) {
    *image = (usea_image){0};
    if (array == Py_None) return true;
    Py_buffer *view = &held->views[held->count];
    if (PyObject_GetBuffer(array, view, writable ? PyBUF_RECORDS : PyBUF_RECORDS_RO) < 0) return false;
    held->count++;
    if (read_layout(view, image)) return true;
    PyErr_SetString(PyExc_ValueError, "the array is not rows of packed uint8, uint16 or float32 pixels");
    return false;
}

bool py_hold_layers(py_arrays *held, PyObject *layers, usea_image images[USEA_LAYER_COUNT]) {
    for (usea_layer layer = 0; layer < USEA_LAYER_COUNT; layer++) {
        PyObject *array = PyDict_GetItemString(layers, usea_layer_name(layer));
        if (!py_hold(held, array ? array : Py_None, true, &images[layer])) return false;
    }
    return true;
}

void py_release(py_arrays *held) {
    while (held->count) PyBuffer_Release(&held->views[--held->count]);
}

bool py_check(usea_status status, const usea_error *err) {
    if (status == USEA_OK) return true;
    /* Only a signal's handler cancels, and it has raised already. */
    if (PyErr_Occurred()) return false;
    PyObject *kind = status == USEA_ERR_MEMORY   ? PyExc_MemoryError
                     : status == USEA_ERR_SYSTEM ? PyExc_OSError
                                                 : PyExc_ValueError;
    /* Documents name an override by the command's flag, which here is the keyword `set`. */
    PyErr_Format(kind, "%s", err->message + (strncmp(err->message, "--set", 5) ? 0 : 2));
    return false;
}

static bool refuse(const usea_param *param, PyObject *value) {
    const char *wanted = param->type == USEA_PARAM_CHOICE ? "a name"
                         : param->count > 1               ? "a list of numbers"
                                                          : "a number";
    PyErr_Clear();
    PyErr_Format(PyExc_TypeError, "%s: takes %s, not %R", param->name, wanted, value);
    return false;
}

static bool read_number(const usea_param *param, PyObject *value, double *number) {
    *number = PyFloat_AsDouble(value);
    if (*number == -1 && PyErr_Occurred()) return refuse(param, value);
    /* The library would take it for `auto`. */
    if (isnan(*number)) PyErr_Format(PyExc_ValueError, "%s: nan is not a number", param->name);
    return !isnan(*number);
}

static bool write_numbers(const usea_param *param, PyObject *value, void *desc) {
    if (param->type == USEA_PARAM_CHOICE) return refuse(param, value);
    double numbers[4] = {0};
    const bool listed = param->count > 1 && PySequence_Check(value);
    const Py_ssize_t count = listed ? PySequence_Size(value) : 1;
    if (count < 1 || count > USEA_COUNT(numbers)) return refuse(param, value);
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *item = listed ? PySequence_GetItem(value, i) : Py_NewRef(value);
        const bool read = item && read_number(param, item, &numbers[i]);
        Py_XDECREF(item);
        if (!read) return false;
    }
    usea_error err;
    return py_check(usea_param_write(param, desc, numbers, (int)count, &err), &err);
}

static bool write_option(const usea_param_table *table, const char *name, PyObject *value, void *desc) {
    const usea_param *param = usea_params_find(table, name);
    if (!param) {
        PyErr_Format(PyExc_TypeError, "%s() has no keyword '%s'; the nearest is '%s'", table->name, name,
                     usea_params_nearest(table, name)->name);
        return false;
    }
    if (value == Py_None) return true;
    if (!PyUnicode_Check(value)) return write_numbers(param, value, desc);
    const char *text = NULL;
    usea_error err;
    return PyArg_Parse(value, "s", &text) && py_check(usea_params_set(table, desc, name, text, &err), &err);
}

bool py_read_options(const usea_param_table *table, PyObject *options, void *desc) {
    usea_params_defaults(table, desc);
    PyObject *key = NULL, *value = NULL;
    for (Py_ssize_t at = 0; PyDict_Next(options, &at, &key, &value);) {
        const char *name = PyUnicode_AsUTF8(key);
        if (!name || !write_option(table, name, value, desc)) return false;
    }
    return true;
}
