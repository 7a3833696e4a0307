#include "faults/wrap_cusparse.h"

#include "base/error.h"
#include "cuda/cusparse_library.h"
#include "cuda/gpu.h"
#include "faults/inject.h"

#define KIND "an object of cuSPARSE"
#define UNLESS_FAILED(name, ...)                                                                                       \
    (fault_strikes("cusparse" #name, GG_ERROR_DEVICE) ? CUSPARSE_STATUS_EXECUTION_FAILED : real.name(__VA_ARGS__))
#define MAKE(name, ...)                                                                                                \
    const cusparseStatus_t status = fault_strikes("cusparse" #name, GG_ERROR_DEVICE_MEMORY)                            \
                                        ? CUSPARSE_STATUS_ALLOC_FAILED                                                 \
                                        : real.name(__VA_ARGS__);                                                      \
    ledger_enter(KIND, status ? NULL : *out);                                                                          \
    return status
#define OPERANDS                                                                                                       \
    cusparseHandle_t handle, cusparseOperation_t operation, const void *alpha, cusparseConstSpMatDescr_t matrix,       \
        cusparseConstDnVecDescr_t x, const void *beta, cusparseDnVecDescr_t y, cudaDataType type,                      \
        cusparseSpMVAlg_t method
#define ARGUMENTS handle, operation, alpha, matrix, x, beta, y, type, method

static struct gg_cusparse_library real;

static cusparseStatus_t destroyed(const void *object, cusparseStatus_t status) {
    ledger_return(KIND, object);
    return fault_strikes("a destructor of cuSPARSE", GG_ERROR_DEVICE) ? CUSPARSE_STATUS_INTERNAL_ERROR : status;
}

static cusparseStatus_t wrapCreate(cusparseHandle_t *out) {
    MAKE(Create, out);
}

static cusparseStatus_t wrapCreateCsr(cusparseSpMatDescr_t *out, int64_t rows, int64_t columns, int64_t count,
                                      void *offsets, void *indices, void *values, cusparseIndexType_t offset_type,
                                      cusparseIndexType_t index_type, cusparseIndexBase_t base, cudaDataType type) {
    MAKE(CreateCsr, out, rows, columns, count, offsets, indices, values, offset_type, index_type, base, type);
}

static cusparseStatus_t wrapCreateDnVec(cusparseDnVecDescr_t *out, int64_t size, void *values, cudaDataType type) {
    MAKE(CreateDnVec, out, size, values, type);
}

static cusparseStatus_t wrapDestroy(cusparseHandle_t handle) {
    return destroyed(handle, real.Destroy(handle));
}

static cusparseStatus_t wrapDestroySpMat(cusparseConstSpMatDescr_t matrix) {
    return destroyed(matrix, real.DestroySpMat(matrix));
}

static cusparseStatus_t wrapDestroyDnVec(cusparseConstDnVecDescr_t vector) {
    return destroyed(vector, real.DestroyDnVec(vector));
}

static const char *wrapGetErrorString(cusparseStatus_t status) {
    return real.GetErrorString(status);
}

static cusparseStatus_t wrapSetStream(cusparseHandle_t handle, cudaStream_t stream) {
    return UNLESS_FAILED(SetStream, handle, stream);
}

static cusparseStatus_t wrapSpMV_bufferSize(OPERANDS, size_t *bytes) {
    return UNLESS_FAILED(SpMV_bufferSize, ARGUMENTS, bytes);
}

static cusparseStatus_t wrapSpMV_preprocess(OPERANDS, void *buffer) {
    return UNLESS_FAILED(SpMV_preprocess, ARGUMENTS, buffer);
}

static cusparseStatus_t wrapSpMV(OPERANDS, void *buffer) {
    return UNLESS_FAILED(SpMV, ARGUMENTS, buffer);
}

#define WRAPPER(name) .name = wrap##name,

gg_status wrap_cusparse(gg_error *error) {
    GG_TRY(gg_cuda_open_cusparse(0, error));
    if (!real.Create) {
        real = gg_cusparse;
        gg_cusparse = (struct gg_cusparse_library){GG_CUSPARSE_FUNCTIONS(WRAPPER)};
    }
    return GG_OK;
}
