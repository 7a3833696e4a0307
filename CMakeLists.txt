cmake_minimum_required(VERSION 3.22)
project(gpugraph VERSION 0.1.0 DESCRIPTION "GPU graph analytics" LANGUAGES C CXX)

option(GG_CUDA "Build the CUDA back end if the CUDA Toolkit is found" ON)
option(GG_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GG_WERROR "Treat compiler warnings as errors" OFF)
option(GG_SANITIZE "Build host code with AddressSanitizer and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

include(cmake/Warnings.cmake)
include(cmake/Cuda.cmake)
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)

# Each layer adds its own sources to the one library. docs/architecture.md says which may include which.
add_library(gpugraph_library STATIC)
set_target_properties(gpugraph_library PROPERTIES OUTPUT_NAME gpugraph)
target_include_directories(gpugraph_library PUBLIC include PRIVATE src .)
target_compile_definitions(gpugraph_library PRIVATE GG_VERSION="${PROJECT_VERSION}")
target_link_libraries(gpugraph_library PRIVATE OpenMP::OpenMP_C Threads::Threads m)

foreach(layer src/base src/graph loaders src/reorder src/cpu src/verify kernels src/cuda src/mpi src/api src/cli bench)
  add_subdirectory(${layer})
endforeach()

# Tests reach inside the static library. What is installed links this one, which has the same objects.
add_library(gpugraph_shared SHARED $<TARGET_OBJECTS:gpugraph_library>)
target_include_directories(gpugraph_shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(gpugraph_shared PRIVATE gpugraph_library)
set_target_properties(gpugraph_shared PROPERTIES OUTPUT_NAME gpugraph VERSION ${PROJECT_VERSION} SOVERSION 0)

if(GG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
