# A script that CPack runs on the installed files before it packs them. It suits a .deb to Debian's customs.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

# dpkg-shlibdeps finds what is linked. The libraries that are opened at run time are recommended, by the packages that
# hold them here. dpkg may know a file in /usr/lib as being in /lib.
foreach(path IN LISTS CPACK_GG_OPENED_LIBRARIES)
  string(REGEX REPLACE "^/usr" "" alias "${path}")
  execute_process(COMMAND dpkg-query --search "${path}" "${alias}" OUTPUT_VARIABLE owners ERROR_QUIET)
  if(NOT owners MATCHES "^([a-z0-9.+-]+)[:,]")
    message(NOTICE "gpugraph: no package holds ${path}, so the .deb cannot recommend it.")
    continue()
  endif()
  set(package "${CMAKE_MATCH_1}")
  if(path MATCHES "/libmpi\\.so") # large, and whoever has mpirun has it
    list(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin ${package})
  else()
    list(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ${package})
  endif()
endforeach()
list(JOIN CPACK_DEBIAN_PACKAGE_RECOMMENDS ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
list(JOIN CPACK_DEBIAN_PACKAGE_SUGGESTS ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
if(EXISTS "${share}/man/man1/gpugraph.1")
  execute_process(COMMAND gzip -9n "${share}/man/man1/gpugraph.1" COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
endif()
if(EXISTS "${share}/doc/gpugraph/NOTICE")
  file(COPY_FILE "${share}/doc/gpugraph/NOTICE" "${share}/doc/gpugraph/copyright")
  file(APPEND "${share}/doc/gpugraph/copyright" "\nThe licence is also in /usr/share/common-licenses/Apache-2.0.\n")
endif()
