target_sources(gpugraph_library PRIVATE naming.c named_rows.c renumber.c rank_bitmap.c rank_hashing.c
                                        dictionary.c number_words.c shelf.c sort_words.c)
