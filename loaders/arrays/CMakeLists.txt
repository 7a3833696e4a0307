target_sources(gpugraph_library PRIVATE arrays.c items.c named.c numbered.c)
