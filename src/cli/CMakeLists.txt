# The program sees the public headers only. Its tests link the same objects again with faults put in.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(REMOVE_ITEM sources json.c)
add_library(gpugraph_cli OBJECT ${sources})
target_include_directories(gpugraph_cli PRIVATE .)
add_library(gpugraph_cli_needs INTERFACE)
target_link_libraries(gpugraph_cli PUBLIC gpugraph_library gpugraph_cli_needs)

find_path(GG_JANSSON_INCLUDE jansson.h)
find_library(GG_JANSSON_LIBRARY jansson)
if(GG_JANSSON_INCLUDE AND GG_JANSSON_LIBRARY)
  target_sources(gpugraph_cli PRIVATE json.c)
  target_compile_definitions(gpugraph_cli PRIVATE GG_HAVE_JANSSON)
  target_include_directories(gpugraph_cli SYSTEM PRIVATE "${GG_JANSSON_INCLUDE}")
  target_link_libraries(gpugraph_cli_needs INTERFACE "${GG_JANSSON_LIBRARY}")
else()
  message(NOTICE "gpugraph: Jansson was not found, so --json is left out. Install libjansson-dev and build again.")
endif()

# Every build looks at git, and compiles this one file only if the commit has changed.
set(GG_COMMIT "" CACHE STRING "The commit that `bench` records, for a copy of the sources outside git")
set(commit_file "${CMAKE_CURRENT_BINARY_DIR}/commit.c")
add_custom_target(gpugraph_commit_check
                  "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DCOMMIT=${GG_COMMIT}" "-DOUTPUT=${commit_file}"
                  -P "${PROJECT_SOURCE_DIR}/cmake/Commit.cmake"
                  BYPRODUCTS "${commit_file}" COMMENT "Checking the commit" VERBATIM)
add_library(gpugraph_commit STATIC "${commit_file}")
add_dependencies(gpugraph_commit gpugraph_commit_check)
set_target_properties(gpugraph_commit PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(gpugraph_cli_needs INTERFACE gpugraph_commit)

include("${PROJECT_SOURCE_DIR}/cmake/FormatNames.cmake")
gg_write_format_names("${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(gpugraph_commit INTERFACE "${CMAKE_CURRENT_BINARY_DIR}") # which every form of the program links

target_link_libraries(gpugraph_cli_needs INTERFACE m)
find_package(PNG 1.6.22 QUIET)
if(PNG_FOUND)
  target_compile_definitions(gpugraph_cli PRIVATE GG_HAVE_PNG)
  target_link_libraries(gpugraph_cli_needs INTERFACE PNG::PNG)
else()
  message(NOTICE "gpugraph: libpng was not found, so pictures are left out. Install libpng-dev and build again.")
endif()

add_executable(gpugraph)
target_link_libraries(gpugraph PRIVATE gpugraph_cli)

# The copy that is installed. It links the shared library, so that the GPU code is there once.
add_executable(gpugraph_program $<TARGET_OBJECTS:gpugraph_cli>)
target_link_libraries(gpugraph_program PRIVATE gpugraph_shared gpugraph_cli_needs)
set_target_properties(gpugraph_program PROPERTIES OUTPUT_NAME gpugraph
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/installable")
