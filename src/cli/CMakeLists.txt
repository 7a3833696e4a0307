# The program sees the public headers only. Its tests link the same objects again with faults put in.
add_library(gpugraph_cli OBJECT
            account.c bfs.c commands.c components.c convert.c destination.c devices.c driver.c generate.c
            graph_output.c help.c histogram.c info.c input.c interrupt.c iteration.c leaders.c main.c message.c
            options.c pagerank.c parse.c progress.c reading.c screen.c search.c summary.c text.c trace.c
            fingerprint.c ordering.c reorder.c reorder_output.c answer.c buffer.c machine.c record.c table.c
            timing.c)
target_sources(gpugraph_cli PRIVATE betweenness.c centrality.c communities.c cores.c ranks.c sssp.c triangles.c)
target_sources(gpugraph_cli PRIVATE manual/bash.c manual/fish.c manual/man.c manual/manual.c manual/offer.c manual/zsh.c)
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

target_sources(gpugraph_cli PRIVATE
               study/study.c study/study_advice.c study/study_charts.c study/study_data.c study/study_judge.c
               study/study_measure.c study/study_plan.c study/study_report.c study/study_tables.c study/study_text.c
               study/study_trial.c)

target_sources(gpugraph_cli PRIVATE
               bench/bench.c bench/bench_baseline.c bench/bench_charts.c bench/bench_compute.c bench/bench_counts.c
               bench/bench_data.c bench/bench_figures.c bench/bench_input.c bench/bench_measure.c bench/bench_plan.c
               bench/bench_probe.c bench/bench_report.c bench/bench_sources.c bench/bench_sweep.c bench/bench_tables.c
               bench/bench_text.c bench/bench_trial.c bench/bench_words.c bench/child.c bench/receipt.c bench/whole.c)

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

target_sources(gpugraph_cli PRIVATE
               report/axis.c report/canvas.c report/chart.c report/page.c report/page_style.c report/picture.c)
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
