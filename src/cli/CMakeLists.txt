# The program sees the public headers only. Its tests link the same objects again with faults put in.
add_library(gpugraph_cli OBJECT
            account.c bfs.c commands.c components.c convert.c destination.c devices.c driver.c generate.c
            graph_output.c help.c histogram.c info.c input.c interrupt.c iteration.c leaders.c main.c message.c
            options.c pagerank.c parse.c progress.c reading.c screen.c search.c summary.c text.c trace.c
            fingerprint.c ordering.c reorder.c reorder_output.c)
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
               axis.c buffer.c chart.c machine.c page.c page_style.c record.c table.c study.c study_advice.c
               study_charts.c study_data.c study_judge.c study_measure.c study_plan.c study_report.c study_tables.c
               study_text.c study_trial.c)

target_sources(gpugraph_cli PRIVATE canvas.c picture.c)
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
