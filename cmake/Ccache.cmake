# Where ccache is the launcher, it sees paths relative to the build folder. So copies of the sources, such as those that
# pip makes, share their compilations if each is built in a folder directly inside it.
foreach(language C CXX CUDA)
  if(CMAKE_${language}_COMPILER_LAUNCHER MATCHES "^([^;]*/)?ccache$")
    list(PREPEND CMAKE_${language}_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}")
  endif()
endforeach()
