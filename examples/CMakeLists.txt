# A project of its own, which uses an installed gpugraph:
#   cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-examples
cmake_minimum_required(VERSION 3.22)
project(gpugraph_examples LANGUAGES C)

find_package(gpugraph 0.1 REQUIRED)
find_package(Threads REQUIRED)

foreach(example from_file from_edges from_csr many_questions two_threads own_ordering)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE gpugraph::gpugraph)
endforeach()
target_link_libraries(two_threads PRIVATE Threads::Threads)
