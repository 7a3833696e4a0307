target_sources(gpugraph_library PRIVATE
  edges.c adjacency.c preamble.c sample.c delimiter.c labels.c header.c columns.c cells.c marks.c rows.c plain_rows.c
  others.c doubts.c vertex_table.c vertices.c vertex_rows.c vertex_weights.c permutation.c)
