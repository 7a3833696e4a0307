#include "cuda/cusparse_library.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/library.h"
#include "cuda/gpu.h"

#define TEXT_OF(number) #number
#define FILE_FOR(major) "libcusparse.so." TEXT_OF(major)
#define LIBRARY_FILE FILE_FOR(CUSPARSE_VER_MAJOR)
#define SYMBOL(name) {"cusparse" #name, &gg_cusparse.name},

struct gg_cusparse_library gg_cusparse;

/* An older release has the same file name, and lacks some of these. */
static const gg_symbol symbols[] = {GG_CUSPARSE_FUNCTIONS(SYMBOL)};
static gg_library library = {
    LIBRARY_FILE,
    GG_CUDA_LIBRARY_DIR,
    "the CUDA Toolkit's libcusparse (in Python, NVIDIA's wheel of it), or set GPUGRAPH_CUSPARSE to its path",
    symbols,
    GG_LENGTH(symbols),
    false};

gg_status gg_cuda_open_cusparse(int device, gg_error *error) {
    GG_TRY(gg_cuda_start(device, error));
    const gg_status status = gg_library_open(&library, secure_getenv("GPUGRAPH_CUSPARSE"), "cuSPARSE", error);
    return status == GG_OK ? GG_OK : GG_ERROR_DEVICE;
}
