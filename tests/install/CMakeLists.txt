# Never built. It gives the examples the project's flags in the list of files that clang-tidy reads.
file(GLOB examples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/*.c")
add_library(examples_to_lint OBJECT EXCLUDE_FROM_ALL ${examples})
target_link_libraries(examples_to_lint PRIVATE gpugraph::gpugraph)

# A sanitized library cannot be used by a plain program.
if(GG_SANITIZE OR NOT GG_INSTALL)
  return()
endif()

set(environment "GPUGRAPH_BUILD=${PROJECT_BINARY_DIR}" "CMAKE=${CMAKE_COMMAND}" "CPACK=${CMAKE_CPACK_COMMAND}"
                "CC=${CMAKE_C_COMPILER}" "CXX=${CMAKE_CXX_COMPILER}")
foreach(topic abi examples manual routes)
  gg_python_test(install_${topic} test_${topic}.py)
  set_property(TEST install_${topic} APPEND PROPERTY ENVIRONMENT ${environment})
endforeach()
