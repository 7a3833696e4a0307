# The program sees the public headers only. Its tests link the same objects again with faults put in.
add_library(gpugraph_cli OBJECT
            account.c bfs.c commands.c components.c convert.c destination.c devices.c driver.c generate.c
            graph_output.c help.c histogram.c info.c input.c interrupt.c iteration.c leaders.c main.c message.c
            options.c pagerank.c parse.c progress.c reading.c screen.c search.c summary.c text.c trace.c
            fingerprint.c ordering.c reorder.c reorder_output.c answer.c buffer.c machine.c record.c table.c
            timing.c)
target_include_directories(gpugraph_cli PRIVATE .)
target_link_libraries(gpugraph_cli PUBLIC gpugraph_library)

find_path(GG_JANSSON_INCLUDE jansson.h)
find_library(GG_JANSSON_LIBRARY jansson)
if(GG_JANSSON_INCLUDE AND GG_JANSSON_LIBRARY)
  target_sources(gpugraph_cli PRIVATE json.c)
  target_compile_definitions(gpugraph_cli PRIVATE GG_HAVE_JANSSON)
  target_include_directories(gpugraph_cli SYSTEM PRIVATE "${GG_JANSSON_INCLUDE}")
  target_link_libraries(gpugraph_cli PUBLIC "${GG_JANSSON_LIBRARY}")
else()
  message(NOTICE "gpugraph: Jansson was not found, so --json is left out. Install libjansson-dev and build again.")
endif()

target_sources(gpugraph_cli PRIVATE
               study/study.c study/study_advice.c study/study_charts.c study/study_data.c study/study_judge.c
               study/study_measure.c study/study_plan.c study/study_report.c study/study_tables.c study/study_text.c
               study/study_trial.c)

target_sources(gpugraph_cli PRIVATE
               report/axis.c report/canvas.c report/chart.c report/page.c report/page_style.c report/picture.c)
target_link_libraries(gpugraph_cli PUBLIC m)
find_package(PNG 1.6.22 QUIET)
if(PNG_FOUND)
  target_compile_definitions(gpugraph_cli PRIVATE GG_HAVE_PNG)
  target_link_libraries(gpugraph_cli PUBLIC PNG::PNG)
else()
  message(NOTICE "gpugraph: libpng was not found, so pictures are left out. Install libpng-dev and build again.")
endif()

add_executable(gpugraph)
target_link_libraries(gpugraph PRIVATE gpugraph_cli)
