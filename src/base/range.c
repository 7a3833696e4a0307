#include "base/range.h"

#ifdef GG_HAVE_NVTX
#include <nvtx3/nvToolsExt.h>
#else
#define nvtxRangePushA(name) (name)
#define nvtxRangePop() 0
#endif

void gg_range_begin(const char *name) {
    (void)nvtxRangePushA(name);
}

gg_status gg_range_end(gg_status status) {
    (void)nvtxRangePop();
    return status;
}
