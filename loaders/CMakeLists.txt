file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(gpugraph_library PRIVATE ${sources})

foreach(part arrays ids snapshot table unpack write)
  add_subdirectory(${part})
endforeach()
