if(GG_HAVE_CUDA)
  target_sources(gpugraph_library PRIVATE
    bfs_binned.cu bfs_direction.cu bfs_hints.cu bfs_naive.cu bfs_parents.cu bfs_resident.cu bfs_spmv.cu
    components_afforest.cu components_hook.cu components_propagate.cu
    pagerank.cu pagerank_fused.cu pagerank_push.cu
    bins.cu build.cu counted.cu permute.cu row_layout.cu sort.cu sort_vertices.cu survey.cu)
  target_compile_options(gpugraph_library PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>)
endif()
