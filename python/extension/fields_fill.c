/* From a dict to an option struct. */
#include "fields.h"

#include <stdio.h>
#include <string.h>

const char *const backend_names[] = {"auto", "cpu", "cuda", NULL};

static bool refuse(const field *item, PyObject *value, const char *expected) {
    PyErr_Clear();
    PyObject *message = PyUnicode_FromFormat("%s cannot be %.80R; give %s", item->name, value, expected);
    const char *text = message ? PyUnicode_AsUTF8AndSize(message, NULL) : NULL;
    if (text)
        fail("argument", text);
    Py_XDECREF(message);
    return false;
}

static bool read_whole(uint64_t *out, const field *item, PyObject *value, uint64_t most) {
    PyObject *number = PyNumber_Index(value);
    *out = number ? PyLong_AsUnsignedLongLong(number) : 0;
    Py_XDECREF(number);
    if (!PyErr_Occurred() && *out <= most)
        return true;
    char expected[64];
    (void)snprintf(expected, sizeof expected, "an integer from 0 to %llu", (unsigned long long)most);
    return refuse(item, value, expected);
}

static bool read_text(const char **out, const field *item, PyObject *value) {
    Py_ssize_t size = PyBytes_Check(value) ? PyBytes_Size(value) : 0;
    *out = PyBytes_Check(value) ? PyBytes_AsString(value) : PyUnicode_AsUTF8AndSize(value, &size);
    return (*out && strlen(*out) == (size_t)size) || refuse(item, value, "a string without NUL");
}

static bool read_choice(int *out, const field *item, PyObject *value) {
    for (*out = 0; PyUnicode_Check(value) && item->choices[*out]; ++*out)
        if (PyUnicode_CompareWithASCIIString(value, item->choices[*out]) == 0)
            return true;
    char expected[256] = "one of";
    for (size_t i = 0, used = strlen(expected); item->choices[i] && used < sizeof expected; i++)
        used += (size_t)snprintf(expected + used, sizeof expected - used, "%s '%s'", i ? "," : "", item->choices[i]);
    return refuse(item, value, expected);
}

static bool read_array(char *base, const field *item, PyObject *value, call *borrower) {
    const Py_buffer *view = call_borrow(borrower, value, false);
    if (!view)
        return false;
    memcpy(base + item->offset, &view->buf, sizeof view->buf);
    if (item->count_offset)
        *(size_t *)(base + item->count_offset) = (size_t)view->len / (item->kind == KIND_U32_ARRAY ? 4 : 8);
    return true;
}

static bool fill(char *base, const field *item, PyObject *value, call *borrower) {
    void *place = base + item->offset;
    uint64_t whole = 0;
    const char *text = NULL;
    switch (item->kind) {
    case KIND_BOOL:
        *(bool *)place = PyObject_IsTrue(value) > 0;
        return !PyErr_Occurred();
    case KIND_CHAR:
        if (!read_text(&text, item, value) || strlen(text) != 1)
            return refuse(item, value, "one ASCII character");
        *(char *)place = *text;
        return true;
    case KIND_INT:
    case KIND_U32:
        if (!read_whole(&whole, item, value, item->kind == KIND_INT ? INT_MAX : UINT32_MAX))
            return false;
        *(uint32_t *)place = (uint32_t)whole;
        return true;
    case KIND_U64:
        return read_whole(place, item, value, UINT64_MAX);
    case KIND_DOUBLE:
        *(double *)place = PyFloat_AsDouble(value);
        return !PyErr_Occurred() || refuse(item, value, "a number");
    case KIND_TEXT:
        return read_text(place, item, value);
    case KIND_CHOICE:
        return read_choice(place, item, value);
    default:
        return read_array(base, item, value, borrower);
    }
}

bool fields_fill(void *out, const field *fields, PyObject *values, call *borrower) {
    PyObject *key = NULL;
    PyObject *value = NULL;
    for (Py_ssize_t position = 0; PyDict_Next(values, &position, &key, &value);) {
        const char *name = PyUnicode_AsUTF8AndSize(key, NULL);
        if (!name)
            return false;
        const field *item = fields;
        while (item->name && strcmp(item->name, name) != 0)
            item++;
        if (!item->name)
            return PyErr_Format(PyExc_TypeError, "got an unexpected keyword argument %R", key);
        if (value != Py_None && !fill(out, item, value, borrower))
            return false;
    }
    return true;
}
