target_sources(gpugraph_library PRIVATE ladders.c)
if(GG_HAVE_CUDA)
  target_sources(gpugraph_library PRIVATE bfs.c bfs_setup.c build.c card.c components.c copy_rate.c
                                          cusparse_library.c device.c
                                          loop.c watch.c pagerank.c pagerank_setup.c permute.c
                                          sort_vertices.c sparse.c survey.c trace.c transfer.c)
  target_compile_definitions(gpugraph_library PRIVATE GG_CUDA_LIBRARY_DIR="${CUDAToolkit_LIBRARY_DIR}")
  target_link_libraries(gpugraph_library PRIVATE CUDA::cudart_static)
else()
  target_sources(gpugraph_library PRIVATE absent.c)
endif()
