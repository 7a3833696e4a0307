/* The algorithms' kernels again, in a namespace of their own and with the marks of counts.cuh filled in. */
#define GG_COUNTING
#define gg gg_counted

#define gg_fused_allow_shared gg_fused_allow_shared_counted
#define gg_launch_afforest gg_launch_afforest_counted
#define gg_launch_bfs_binned gg_launch_bfs_binned_counted
#define gg_launch_bfs_direction gg_launch_bfs_direction_counted
#define gg_launch_bfs_naive gg_launch_bfs_naive_counted
#define gg_launch_bfs_spmv gg_launch_bfs_spmv_counted
#define gg_launch_close_wedges gg_launch_close_wedges_counted
#define gg_launch_first_parents gg_launch_first_parents_counted
#define gg_launch_flatten gg_launch_flatten_counted
#define gg_launch_fused_step gg_launch_fused_step_counted
#define gg_launch_hook gg_launch_hook_counted
#define gg_launch_label_each gg_launch_label_each_counted
#define gg_launch_mark_giant gg_launch_mark_giant_counted
#define gg_launch_orient gg_launch_orient_counted
#define gg_launch_piece_parents gg_launch_piece_parents_counted
#define gg_launch_piece_pull gg_launch_piece_pull_counted
#define gg_launch_piece_push gg_launch_piece_push_counted
#define gg_launch_piece_ranks gg_launch_piece_ranks_counted
#define gg_launch_piece_unite gg_launch_piece_unite_counted
#define gg_launch_propagate gg_launch_propagate_counted
#define gg_launch_push_step gg_launch_push_step_counted
#define gg_launch_sssp_step gg_launch_sssp_step_counted
#define gg_launch_strong gg_launch_strong_counted
#define gg_launch_vote_chunks gg_launch_vote_chunks_counted
#define gg_launch_vote_first gg_launch_vote_first_counted
#define gg_launch_vote_rows gg_launch_vote_rows_counted
#define gg_launch_write_links gg_launch_write_links_counted

#include "kernels/bfs_binned.cu"
#include "kernels/bfs_direction.cu"
#include "kernels/bfs_naive.cu"
#include "kernels/bfs_spmv.cu"
#include "kernels/bfs_steps.cuh"
#include "kernels/communities_vote.cu"
#include "kernels/components_afforest.cu"
#include "kernels/components_hook.cu"
#include "kernels/components_propagate.cu"
#include "kernels/pagerank_fused.cu"
#include "kernels/pagerank_push.cu"
#include "kernels/pieces.cu"
#include "kernels/sssp_near_far.cu"
#include "kernels/strong.cu"
#include "kernels/triangles_count.cu"
#include "kernels/triangles_orient.cu"

namespace gg {

/* The resident kernel's steps are counted one launch at a time, since the host reads the counts between them. */
template <class Offset>
GG_KERNEL one_step_kernel(gg_bfs_search search, gg_bfs_plan plan, gg_bfs_cursor cursor) {
    __shared__ ResidentMemory<Offset> memory;
    take_step(search, plan, cursor, search.tallies, memory);
}

} // namespace gg

GG_LAUNCHER gg_launch_bfs_resident_step(const gg_bfs_search *search, const gg_bfs_plan *plan,
                                        const gg_bfs_cursor *cursor, gg_grid grid) {
    return gg::launch(GG_FOR_OFFSETS(gg::one_step_kernel, search->out), grid, *search, *plan, *cursor);
}

GG_LAUNCHER gg_launch_take_counts(gg_counts *slots, gg_grid grid) {
    void *counts = nullptr;
    GG_LAUNCH_TRY(cudaGetSymbolAddress(&counts, gg::counts));
    GG_LAUNCH_TRY(cudaMemcpyAsync(slots, counts, sizeof gg::counts, cudaMemcpyDeviceToHost, grid.stream));
    return cudaMemsetAsync(counts, 0, sizeof gg::counts, grid.stream);
}
