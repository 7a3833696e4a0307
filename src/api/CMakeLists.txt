target_sources(gpugraph_library PRIVATE backends.c bfs.c call.c choice.c components.c graph.c load.c pagerank.c result.c
                                        result_write.c starter.c top.c vertex_weights.c write.c)
target_sources(gpugraph_library PRIVATE degrees.c generate.c load_snapshot.c maker.c permutation.c snapshot_weights.c)
target_sources(gpugraph_library PRIVATE locality.c reorder.c translate.c)
