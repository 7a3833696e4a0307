target_sources(gpugraph_library PRIVATE blocks.c checksum.c header.c ids.c image.c index.c order.c part.c read.c rows.c write.c)

# The header holds all of xxHash, so nothing is linked. XXH3 has had its final values since 0.8.0.
find_path(GG_XXHASH_INCLUDE xxhash.h)
if(GG_XXHASH_INCLUDE)
  file(STRINGS "${GG_XXHASH_INCLUDE}/xxhash.h" too_old REGEX "^#define XXH_VERSION_MINOR +[0-7]$")
  file(STRINGS "${GG_XXHASH_INCLUDE}/xxhash.h" before_1 REGEX "^#define XXH_VERSION_MAJOR +0$")
endif()
if(GG_XXHASH_INCLUDE AND NOT (too_old AND before_1))
  target_compile_definitions(gpugraph_library PRIVATE GG_HAVE_XXHASH)
  target_include_directories(gpugraph_library SYSTEM PRIVATE "${GG_XXHASH_INCLUDE}")
else()
  message(NOTICE "gpugraph: xxHash 0.8 was not found, so .ggr is left out. Install libxxhash-dev and build again.")
endif()
