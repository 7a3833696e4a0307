# docs/fuzzing.md describes these.
add_library(fuzz_targets OBJECT files.c graphs.c outcomes.c packings.c readings.c snapshot.c targets.c vertex_tables.c)
target_include_directories(fuzz_targets PUBLIC "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_targets PUBLIC gpugraph_library m)

add_executable(replay_fuzz_seeds replay.c)
target_link_libraries(replay_fuzz_seeds PRIVATE fuzz_targets)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/seeds" seeds/[a-z]*)
add_test(NAME fuzz_seeds COMMAND replay_fuzz_seeds ${folders} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/seeds")

if(GG_FUZZ)
  add_executable(fuzz_readers libfuzzer.c)
  target_link_libraries(fuzz_readers PRIVATE fuzz_targets)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz_readers PROPERTIES LINKER_LANGUAGE CXX)

  # Only the readers' branches guide the search. Those of a hash would lead it astray.
  file(GLOB_RECURSE guiding "${PROJECT_SOURCE_DIR}/loaders/*.c" "${PROJECT_SOURCE_DIR}/src/graph/id_map.c"
       "${PROJECT_SOURCE_DIR}/src/api/load*.c" "${PROJECT_SOURCE_DIR}/src/base/spreadsheet.c")
  list(FILTER guiding EXCLUDE REGEX "checksum.c$")
  set_property(SOURCE ${guiding} TARGET_DIRECTORY gpugraph_library
               APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link -DGG_FUZZING)
  target_compile_definitions(fuzz_targets PRIVATE GG_FUZZING)
endif()
