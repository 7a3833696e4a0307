include("${PROJECT_SOURCE_DIR}/cmake/OptionalLibrary.cmake")

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/metis_library\\.c$")
target_sources(gpugraph_library PRIVATE ${sources})

gg_optional_library(METIS HEADER metis.h LIBRARY metis PACKAGE libmetis-dev
                    FOR "the metis and nested-dissection orderings"
                    SOURCES metis_library.c STAND_IN metis_absent.c)
