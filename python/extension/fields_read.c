/* From a struct that the library filled to a dict. */
#include "fields.h"

#include <string.h>

#include "view.h"

void list_push(PyObject **list, PyObject *item) {
    if (!item || (*list && PyList_Append(*list, item) < 0))
        Py_CLEAR(*list);
    Py_XDECREF(item);
}

static PyObject *text_of(const char *text) {
    return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape") : Py_NewRef(Py_None);
}

static PyObject *counts_of(const uint64_t *counts, size_t length) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < length; i++)
        list_push(&list, PyLong_FromUnsignedLongLong(counts[i]));
    return list;
}

static PyObject *array_of(const char *base, const field *item, PyObject *owner, uint64_t count) {
    const void *values = NULL;
    memcpy(&values, base + item->offset, sizeof values);
    if (!values)
        Py_RETURN_NONE;
    if (item->count_offset)
        count = *(const size_t *)(base + item->count_offset);
    else if (item->last_offset && count > 0)
        count = *(const uint32_t *)(base + item->last_offset) + (uint64_t)1;
    if (item->kind == KIND_U32_ARRAY)
        return view_new(owner, values, count, "I", sizeof(uint32_t));
    return view_new(owner, values, count, item->kind == KIND_U64_ARRAY ? "L" : "d", sizeof(uint64_t));
}

static PyObject *value_of(const char *base, const field *item, PyObject *owner, uint64_t vertices) {
    const void *place = base + item->offset;
    switch (item->kind) {
    case KIND_BOOL:
        return PyBool_FromLong(*(const bool *)place);
    case KIND_INT:
        return PyLong_FromLong(*(const int *)place);
    case KIND_U32:
        return PyLong_FromUnsignedLong(*(const uint32_t *)place);
    case KIND_U64:
        return PyLong_FromUnsignedLongLong(*(const uint64_t *)place);
    case KIND_DOUBLE:
        return PyFloat_FromDouble(*(const double *)place);
    case KIND_TEXT:
        return text_of(*(const char *const *)place);
    case KIND_CHARS:
        return text_of(place);
    case KIND_COUNTS:
        return counts_of(place, item->size / sizeof(uint64_t));
    case KIND_CHOICE:
        return text_of(item->choices[*(const int *)place]);
    default:
        return array_of(base, item, owner, vertices);
    }
}

PyObject *fields_read(const void *in, const field *fields, PyObject *owner, uint64_t vertices) {
    PyObject *dict = PyDict_New();
    for (const field *item = fields; dict && item->name; item++) {
        PyObject *value = value_of(in, item, owner, vertices);
        if (!value || PyDict_SetItemString(dict, item->name, value) < 0)
            Py_CLEAR(dict);
        Py_XDECREF(value);
    }
    return dict;
}
