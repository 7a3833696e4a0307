if(CHECK_FOUND)
  target_sources(test_support PRIVATE conformance.c conformance_bfs.c conformance_build.c conformance_components.c
                                      conformance_pagerank.c conformance_reorder.c conformance_trace.c shapes.c)
endif()
foreach(name api bfs_plan cpu cuda generator no_cusparse verify_bfs verify_components verify_pagerank)
  gg_check_test(${name} test_${name}.c)
endforeach()

if(GG_HAVE_CUDA)
  gg_check_test(full_card test_full_card.c)
  if(TARGET test_full_card)
    target_include_directories(test_full_card SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  endif()
  set_tests_properties(full_card PROPERTIES RUN_SERIAL ON)
else()
  gg_missing_test(full_card cuda-toolkit)
endif()

gg_check_test(weights test_weights.c)

foreach(name child metis rabbit rcm)
  gg_check_test(${name} test_${name}.c ordered.c)
endforeach()
