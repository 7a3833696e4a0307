target_sources(gpugraph_library PRIVATE csr.c edge_list.c generator.c)
target_sources(gpugraph_library PRIVATE id_map.c order.c)
