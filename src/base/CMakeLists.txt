target_sources(gpugraph_library PRIVATE
               document.c error.c job.c library.c memory.c output.c reals.cpp sort.c spreadsheet.c text.c timer.c)
target_link_libraries(gpugraph_library PRIVATE ${CMAKE_DL_LIBS})
target_link_libraries(gpugraph_library PRIVATE stdc++) # also for a parent project that has only C
