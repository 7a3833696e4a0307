# Tests reach inside the static library. Users get this one, which has the same objects and shows only the API.
add_library(gpugraph_shared SHARED $<TARGET_OBJECTS:gpugraph_library>)
add_library(gpugraph::gpugraph ALIAS gpugraph_shared)
target_include_directories(gpugraph_shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(gpugraph_shared PRIVATE gpugraph_library)

# Its calls of its own API are direct. It is never unloaded, because OpenMP's and CUDA's threads outlive any call.
set(exports "${CMAKE_CURRENT_LIST_DIR}/exports.map")
target_link_options(gpugraph_shared PRIVATE "LINKER:--version-script=${exports}" LINKER:-Bsymbolic-functions
                    LINKER:-z,nodelete $<$<NOT:$<BOOL:${GG_SANITIZE}>>:LINKER:--no-undefined>)
set_target_properties(gpugraph_shared PROPERTIES OUTPUT_NAME gpugraph EXPORT_NAME gpugraph LINK_DEPENDS "${exports}"
                      SOVERSION ${PROJECT_VERSION_MAJOR})
# A wheel cannot hold a link, and would get a second copy for it.
if(NOT SKBUILD)
  set_target_properties(gpugraph_shared PROPERTIES VERSION ${PROJECT_VERSION})
endif()
