/* A METIS that was built with the other width of index. Only its first function may be called. */
#define METIS_NodeND declared_node_nd
#define METIS_PartGraphKway declared_part_graph_kway
#include <metis.h>
#undef METIS_NodeND
#undef METIS_PartGraphKway

#include <string.h>

const char METIS_NodeND = 0;
const char METIS_PartGraphKway = 0;

int METIS_SetDefaultOptions(idx_t *options) {
    memset(options, 0xff, METIS_NOPTIONS * (IDXTYPEWIDTH == 32 ? sizeof(int64_t) : sizeof(int32_t)));
    return METIS_OK;
}
