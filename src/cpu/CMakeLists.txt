target_sources(gpugraph_library PRIVATE bfs.c bfs_parallel.c bfs_serial.c buckets.c build.c components.c listing.c
                                        pagerank.c permute.c sort_vertices.c store.c survey.c weights.c)
