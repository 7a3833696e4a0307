include("${PROJECT_SOURCE_DIR}/cmake/Decoders.cmake")

target_sources(gpugraph_library PRIVATE
  absent.c file.c layer.c members.c names.c packed_source.c packings.c queue.c unpacker.c utf16.c)

gg_optional_decoder(ZLIB HEADER zlib.h LIBRARY z PACKAGE zlib1g-dev READS "gzip" SOURCES gzip.c)
gg_optional_decoder(ZSTD HEADER zstd.h LIBRARY zstd PACKAGE libzstd-dev READS "zstd" SOURCES zstd.c)
gg_optional_decoder(LIBARCHIVE HEADER archive.h LIBRARY archive PACKAGE libarchive-dev READS "xz, bzip2, zip and tar"
                    SOURCES filters.c libarchive.c tar.c zip.c)
