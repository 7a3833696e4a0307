/* The module's functions, a table a file. gpugraph/_core.pyi has their signatures. */
#ifndef GG_PYTHON_FUNCTIONS_H
#define GG_PYTHON_FUNCTIONS_H

#include "call.h"

#define FUNCTION(name)                                                                                                 \
    { #name, py_##name, METH_VARARGS, NULL }

extern PyMethodDef maker_functions[], graph_functions[], algorithm_functions[], result_functions[], write_functions[],
    column_functions[], machine_functions[], adjacency_functions[], order_functions[], step_functions[];

/* A capsule that owns `result` if `made`. Otherwise, or if that fails, it frees the result and returns NULL. */
PyObject *result_new(gg_result *result, bool made);

/* A converter for "O&". */
int result_of(PyObject *capsule, void *out);

#endif
