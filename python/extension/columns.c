/* Between lists of Python objects and the columns that the library takes: (type, count, values, offsets). */
#include <string.h>

#include "functions.h"

#define MAX_ID_BYTES 65535

/* The packers return None if the library cannot hold some item. Only a lack of memory is an error. */
static PyObject *give_up(PyObject *partial) {
    Py_XDECREF(partial);
    if (PyErr_Occurred() && PyErr_ExceptionMatches(PyExc_MemoryError))
        return NULL;
    PyErr_Clear();
    Py_RETURN_NONE;
}

/* An int or a NumPy integer, but no subclass of int such as bool. */
static bool read_integer(uint64_t *out, bool *negative, bool *large, PyObject *item) {
    if (!item || (!PyLong_CheckExact(item) && (PyLong_Check(item) || !PyIndex_Check(item))))
        return false;
    Py_INCREF(item); /* its __index__ may change the list */
    PyObject *number = PyNumber_Index(item);
    Py_DECREF(item);
    if (!number)
        return false;
    int overflow = 0;
    const long long value = PyLong_AsLongLongAndOverflow(number, &overflow);
    *out = overflow ? PyLong_AsUnsignedLongLong(number) : (uint64_t)value;
    *negative |= !overflow && value < 0;
    *large |= overflow != 0;
    Py_DECREF(number);
    return !overflow || !PyErr_Occurred();
}

static PyObject *pack_integers(PyObject *list, Py_ssize_t count) {
    PyObject *packed = PyBytes_FromStringAndSize(NULL, count * (Py_ssize_t)sizeof(uint64_t));
    if (!packed)
        return NULL;
    uint64_t *values = (uint64_t *)PyBytes_AsString(packed);
    bool negative = false;
    bool large = false;
    for (Py_ssize_t i = 0; i < count; i++)
        if (!read_integer(&values[i], &negative, &large, PyList_GetItem(list, i)) || (negative && large))
            return give_up(packed);
    return Py_BuildValue("inNO", large ? GG_UINT64 : GG_INT64, count, packed, Py_None);
}

static PyObject *pack_text(PyObject *list, Py_ssize_t count) {
    PyObject *places = PyBytes_FromStringAndSize(NULL, (count + 1) * (Py_ssize_t)sizeof(int64_t));
    if (!places)
        return NULL;
    int64_t *offsets = (int64_t *)PyBytes_AsString(places);
    offsets[0] = 0;
    for (Py_ssize_t i = 0, size = 0; i < count; i++) {
        if (!PyUnicode_AsUTF8AndSize(PyList_GetItem(list, i), &size) || size == 0 || size > MAX_ID_BYTES)
            return give_up(places);
        offsets[i + 1] = offsets[i] + size;
    }
    PyObject *packed = PyBytes_FromStringAndSize(NULL, offsets[count]);
    if (!packed)
        return give_up(places);
    char *bytes = PyBytes_AsString(packed);
    for (Py_ssize_t i = 0; i < count; i++)
        memcpy(bytes + offsets[i], PyUnicode_AsUTF8AndSize(PyList_GetItem(list, i), NULL),
               (size_t)(offsets[i + 1] - offsets[i]));
    if (!memchr(bytes, 0, (size_t)offsets[count]))
        return Py_BuildValue("inNN", GG_TEXT, count, packed, places);
    Py_DECREF(packed);
    return give_up(places);
}

static PyObject *py_pack(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *list = NULL;
    if (!PyArg_ParseTuple(arguments, "O!", &PyList_Type, &list))
        return NULL;
    const Py_ssize_t count = PyList_Size(list);
    return count > 0 && PyUnicode_Check(PyList_GetItem(list, 0)) ? pack_text(list, count) : pack_integers(list, count);
}

static PyObject *py_unpack_text(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Py_buffer bytes;
    Py_buffer places;
    if (!PyArg_ParseTuple(arguments, "y*y*", &bytes, &places))
        return NULL;
    const int64_t *offsets = places.buf;
    const Py_ssize_t count = places.len / (Py_ssize_t)sizeof *offsets - 1;
    PyObject *list = PyList_New(count);
    for (Py_ssize_t i = 0; list && i < count; i++) {
        PyObject *text =
            PyUnicode_DecodeUTF8((const char *)bytes.buf + offsets[i], offsets[i + 1] - offsets[i], "surrogateescape");
        if (!text || PyList_SetItem(list, i, text) < 0)
            Py_CLEAR(list);
    }
    PyBuffer_Release(&bytes);
    PyBuffer_Release(&places);
    return list;
}

PyMethodDef column_functions[] = {FUNCTION(pack), FUNCTION(unpack_text), {0}};
