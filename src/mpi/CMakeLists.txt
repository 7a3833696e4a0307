include("${PROJECT_SOURCE_DIR}/cmake/OptionalLibrary.cmake")

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/link(_absent)?\\.c$")

# scripts/test installs MPI after the first build. As a target of its own, it does not make every kernel compile again.
add_library(gpugraph_mpi_link OBJECT link_absent.c)
target_include_directories(gpugraph_mpi_link PRIVATE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")
target_sources(gpugraph_library PRIVATE ${sources} $<TARGET_OBJECTS:gpugraph_mpi_link>)

# The library is opened at run time, by the names of Open MPI's own handles, so no other MPI will do.
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(OPEN_MPI QUIET ompi-c)
endif()
find_path(GG_MPI_INCLUDE mpi.h PATHS ${OPEN_MPI_INCLUDE_DIRS} ${OPEN_MPI_INCLUDEDIR} NO_DEFAULT_PATH)
find_library(GG_MPI_LIBRARY mpi PATHS ${OPEN_MPI_LIBRARY_DIRS} ${OPEN_MPI_LIBDIR} NO_DEFAULT_PATH)
gg_optional_library(MPI HEADER openmpi/ompi_config.h LIBRARY open-mpi PACKAGE libopenmpi-dev
                    FOR "runs on several ranks" SOURCES link.c STAND_IN link_absent.c TARGET gpugraph_mpi_link)
