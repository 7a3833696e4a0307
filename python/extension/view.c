#include "view.h"

typedef struct view {
    PyObject_HEAD PyObject *owner;
    const void *values;
    const char *format;
    Py_ssize_t count, item_size;
} view;

static PyTypeObject *view_type;

static int get_buffer(PyObject *object, Py_buffer *buffer, int flags) {
    view *self = (view *)object;
    if (PyBuffer_FillInfo(buffer, object, (void *)self->values, self->count * self->item_size, 1, flags) < 0)
        return -1;
    if ((flags & PyBUF_FORMAT) && (flags & PyBUF_ND)) {
        buffer->format = (char *)self->format;
        buffer->itemsize = self->item_size;
        buffer->shape = &self->count;
    }
    return 0;
}

static void deallocate(PyObject *object) {
    Py_DECREF(((view *)object)->owner);
    PyObject_Free(object);
    Py_DECREF((PyObject *)view_type);
}

PyObject *view_new(PyObject *owner, const void *values, uint64_t count, const char *format, size_t item_size) {
    view *self = (view *)PyType_GenericAlloc(view_type, 0);
    if (self)
        *self = (view){self->ob_base, Py_NewRef(owner), values, format, (Py_ssize_t)count, (Py_ssize_t)item_size};
    return (PyObject *)self;
}

bool view_add_type(PyObject *module) {
    PyType_Slot slots[] = {
        {Py_tp_dealloc, __extension__(void *) deallocate}, {Py_bf_getbuffer, __extension__(void *) get_buffer}, {0}};
    PyType_Spec spec = {"gpugraph._core.View", sizeof(view), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    view_type = (PyTypeObject *)PyType_FromSpec(&spec);
    return view_type && PyModule_AddType(module, view_type) == 0;
}
