# The Python package. pip builds it as a wheel, and any other build leaves it ready to import from <build>/python.
option(GG_PYTHON "Build the Python package if Python 3.11 or newer is found with its headers" ON)
if(NOT GG_PYTHON OR GG_SANITIZE)
  return()
endif()
if(SKBUILD)
  set(required REQUIRED)
endif()
find_package(Python 3.11 QUIET ${required} COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS extension/*.c)
add_library(gpugraph_extension MODULE ${sources})
target_compile_definitions(gpugraph_extension PRIVATE Py_LIMITED_API=0x030B0000 PY_SSIZE_T_CLEAN)
target_link_libraries(gpugraph_extension PRIVATE gpugraph_shared Python::Module)
set_target_properties(gpugraph_extension PROPERTIES OUTPUT_NAME _core PREFIX "" SUFFIX .abi3.so BUILD_RPATH_USE_ORIGIN ON
                      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/gpugraph")

add_custom_target(gpugraph_python ALL
                  "${Python_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/stage.py" "${CMAKE_CURRENT_BINARY_DIR}"
                  ${PROJECT_VERSION} $<TARGET_FILE:gpugraph_program> COMMENT "Copying the Python package" VERBATIM)
add_dependencies(gpugraph_python gpugraph_extension gpugraph_program)

if(SKBUILD)
  set_target_properties(gpugraph_extension gpugraph_program PROPERTIES INSTALL_RPATH $ORIGIN)
  # Where NVIDIA's wheels for CUDA 13 and 12 put cuSPARSE. dlopen() looks there before it looks in the system.
  set(nvidia "$ORIGIN/../nvidia/cu13/lib")
  if(CMAKE_CUDA_COMPILER_VERSION MATCHES "^12")
    set(nvidia "$ORIGIN/../nvidia/cusparse/lib")
  endif()
  set_target_properties(gpugraph_shared PROPERTIES INSTALL_RPATH "${nvidia}")
  install(TARGETS gpugraph_extension gpugraph_program gpugraph_shared RUNTIME DESTINATION gpugraph COMPONENT python
          LIBRARY DESTINATION gpugraph COMPONENT python NAMELINK_SKIP)
  install(FILES _gpugraph_command.py DESTINATION . COMPONENT python)
endif()
