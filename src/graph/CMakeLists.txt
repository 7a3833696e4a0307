file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(gpugraph_library PRIVATE ${sources})
