/* The vocabulary of all kernels: a thread's place, bitmaps, and a CSR whose offset width is known when compiling. */
#pragma once

#include "kernels/launch.h"

namespace gg {

constexpr unsigned WARP = 32;
constexpr unsigned BLOCK = GG_BLOCK_THREADS;
constexpr unsigned BLOCK_WARPS = BLOCK / WARP;
constexpr unsigned ALL_LANES = 0xffffffffU;

#define GG_KERNEL __global__ void __launch_bounds__(GG_BLOCK_THREADS, GG_BLOCKS_A_MULTIPROCESSOR)
#define GG_DEVICE __device__ __forceinline__

GG_DEVICE unsigned lane() {
    return threadIdx.x % WARP;
}

GG_DEVICE unsigned warp_in_block() {
    return threadIdx.x / WARP;
}

GG_DEVICE unsigned grid_warps() {
    return gridDim.x * BLOCK_WARPS;
}

GG_DEVICE unsigned grid_thread() {
    return blockIdx.x * BLOCK + threadIdx.x;
}

GG_DEVICE unsigned grid_threads() {
    return gridDim.x * BLOCK;
}

/* The whole warp calls this. A lane for which `keep` holds gets the next place from `count`, in lane order. */
GG_DEVICE unsigned place_in_warp(bool keep, unsigned &count) {
    const unsigned keepers = __ballot_sync(ALL_LANES, keep);
    const unsigned place = count + __popc(keepers & ((1U << lane()) - 1));
    count += __popc(keepers);
    return place;
}

/* The whole warp calls this, and each lane gets the sum of the values up to and including its own. */
template <class Number>
GG_DEVICE Number scan_warp(Number value) {
#pragma unroll
    for (unsigned distance = 1; distance < WARP; distance *= 2) {
        const Number earlier = __shfl_up_sync(ALL_LANES, value, distance);
        value += lane() >= distance ? earlier : 0;
    }
    return value;
}

GG_DEVICE unsigned words_for(uint32_t vertices) {
    return (vertices + 31) / 32;
}

GG_DEVICE bool has_bit(const uint32_t *bitmap, gg_vertex vertex) {
    return bitmap[vertex / 32] >> vertex % 32 & 1;
}

/* Returns whether it was set before. If that goes unused, the thread carries on while the L2 cache does the work. */
GG_DEVICE bool set_bit(uint32_t *bitmap, gg_vertex vertex) {
    return atomicOr(&bitmap[vertex / 32], 1U << vertex % 32) >> vertex % 32 & 1;
}

GG_DEVICE uint64_t add(uint64_t *counter, uint64_t amount) {
    return atomicAdd(reinterpret_cast<unsigned long long *>(counter), amount);
}

GG_DEVICE void raise_to(uint64_t *highest, uint64_t value) {
    atomicMax(reinterpret_cast<unsigned long long *>(highest), value);
}

/* Returns the value before, or 0 if it did nothing. Without a branch, several can be in flight. */
GG_DEVICE uint32_t decrement_if(bool wanted, uint32_t *counter) {
    uint32_t before = 0;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %2, 0; @p atom.global.add.u32 %0, [%1], -1; }"
                 : "+r"(before)
                 : "l"(counter), "r"(static_cast<uint32_t>(wanted)));
    return before;
}

/* Loads what is read only once without keeping it in L1, which leaves that cache to the bitmaps. */
GG_DEVICE gg_vertex load_once(const gg_vertex *address) {
    gg_vertex value;
    asm volatile("ld.global.nc.L1::no_allocate.u32 %0, [%1];" : "=r"(value) : "l"(address));
    return value;
}

GG_DEVICE uint4 load_four_once(const gg_vertex *address) {
    uint4 value;
    asm volatile("ld.global.nc.L1::no_allocate.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(value.x), "=r"(value.y), "=r"(value.z), "=r"(value.w)
                 : "l"(address));
    return value;
}

template <class Offset>
struct Row {
    Offset begin, end;

    GG_DEVICE uint32_t degree() const {
        return static_cast<uint32_t>(end - begin);
    }
};

template <class Offset>
struct Csr {
    const Offset *offsets;
    const gg_vertex *targets;
    uint32_t vertices;

    GG_DEVICE explicit Csr(const gg_csr &csr)
        : offsets(static_cast<const Offset *>(csr.offsets)), targets(csr.targets), vertices(csr.vertices) {}

    GG_DEVICE Row<Offset> row(gg_vertex vertex) const {
        return {__ldg(offsets + vertex), __ldg(offsets + vertex + 1)};
    }
};

template <class... Parameters, class... Arguments>
cudaError_t launch(void (*kernel)(Parameters...), gg_grid grid, const Arguments &...arguments) {
    kernel<<<grid.blocks, BLOCK, 0, grid.stream>>>(arguments...);
    return cudaGetLastError();
}

/* The grid for a kernel with a thread for each of `items`, and so few registers that more of its blocks fit. */
inline gg_grid light(gg_grid grid, uint64_t items, unsigned blocks_a_multiprocessor = 4) {
    const uint64_t blocks = grid.blocks / GG_BLOCKS_A_MULTIPROCESSOR * blocks_a_multiprocessor;
    return {static_cast<unsigned>(gg_min(blocks, items / BLOCK + 1)), grid.stream};
}

/* Returns from the launcher if `call` fails. */
#define GG_LAUNCH_TRY(call)                                                                                            \
    do {                                                                                                               \
        const cudaError_t tried = (call);                                                                              \
        if (tried != cudaSuccess)                                                                                      \
            return tried;                                                                                              \
    } while (0)

/* The instance of a kernel template that fits a CSR's offsets. */
#define GG_FOR_OFFSETS(kernel, csr) ((csr).wide ? kernel<uint64_t> : kernel<uint32_t>)

} // namespace gg
