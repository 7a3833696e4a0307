add_executable(search_times search_times.c)
target_link_libraries(search_times PRIVATE gpugraph_library)
add_executable(respell respell.c)
