target_sources(gpugraph_library PRIVATE csr.c edge_list.c generator.c id_map.c order.c room.c split.c)
