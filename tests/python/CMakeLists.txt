if(TARGET gpugraph_python)
  add_test(NAME python COMMAND "${PROJECT_SOURCE_DIR}/scripts/test-python" --in-build)
  set_tests_properties(python PROPERTIES SKIP_RETURN_CODE 77
                       ENVIRONMENT "GG_BUILD_DIR=${PROJECT_BINARY_DIR};PYTHON=${Python3_EXECUTABLE}")
elseif(GG_PYTHON AND NOT GG_SANITIZE)
  gg_missing_test(python "python3-dev, of Python 3.11 or newer")
endif()
