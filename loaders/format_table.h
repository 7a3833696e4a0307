/* The table of formats. `reader(NAME)` declares and lists gg_NAME_format, and `writer(NAME)` gg_NAME_writer. NAME is
 * also what users call it, and the build copies the names into the program's help.
 *
 * Where two readers would take a file, the earlier one does. */
#ifndef GG_LOADERS_FORMAT_TABLE_H
#define GG_LOADERS_FORMAT_TABLE_H

/* clang-format off */
#define GG_EACH_FORMAT(reader, writer)                                                                                 \
    reader(mtx)         writer(mtx)                                                                                    \
    reader(edges)       writer(edges)                                                                                  \
    reader(csv)         writer(csv)                                                                                    \
                        writer(tsv)                                                                                    \
    reader(metis)       writer(metis)                                                                                  \
    reader(dimacs)      writer(dimacs)                                                                                 \
    reader(adjacency)   writer(adjacency)                                                                              \
    reader(ggr)         writer(ggr)
/* clang-format on */

#define GG_SKIP_FORMAT(name)

#endif
