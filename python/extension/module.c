/* gpugraph._core: the public C API, for the typed layer in gpugraph/ alone. */
#include "functions.h"
#include "handle.h"
#include "view.h"

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef closing[] = {{"close", py_close, METH_O, NULL}, {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "gpugraph._core", .m_size = -1,
                                     .m_methods = closing};
    PyMethodDef *const tables[] = {maker_functions,
                                   graph_functions,
                                   algorithm_functions,
                                   result_functions,
                                   write_functions,
                                   column_functions,
                                   machine_functions,
                                   adjacency_functions,
                                   order_functions,
                                   step_functions,
                                   NULL};
    PyObject *module = PyModule_Create(&definition);
    bool made = module && handle_add_type(module) && view_add_type(module) &&
                PyModule_AddStringConstant(module, "version", gg_version()) == 0;
    for (PyMethodDef *const *table = tables; made && *table; table++)
        made = PyModule_AddFunctions(module, *table) == 0;
    if (!made)
        Py_CLEAR(module);
    return module;
}
