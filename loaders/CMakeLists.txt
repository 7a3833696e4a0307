target_sources(gpugraph_library PRIVATE
  formats.c mtx.c mtx_entry.c mtx_header.c mtx_plain.c foreign.c lookalikes.c lookalikes_metis.c
  metis.c metis_asymmetry.c metis_edges.c metis_header.c metis_lines.c dimacs.c dimacs_header.c declared.c
  source.c lines.c scanner.c chunks.c quotes.c fields.c weight.c blocks.c
  parts.c part_bounds.c part_ids.c)

foreach(part arrays ids snapshot table unpack write)
  add_subdirectory(${part})
endforeach()
