# What `cmake --install` gives, in the components runtime, development and documentation. Every path from one installed
# file to another is relative, so the whole can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(generated "${PROJECT_BINARY_DIR}/installable")

# The program prints these from its own tables.
function(gg_install_document option folder file)
  add_custom_command(OUTPUT "${generated}/${file}" COMMAND gpugraph_program help ${option} > "${generated}/${file}"
                     DEPENDS gpugraph_program VERBATIM)
  target_sources(installable PRIVATE "${generated}/${file}")
  install(FILES "${generated}/${file}" DESTINATION "${folder}" COMPONENT documentation ${ARGN})
endfunction()

add_custom_target(installable ALL)
add_dependencies(installable gpugraph_program gpugraph_shared)

file(RELATIVE_PATH to_library "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_property(TARGET gpugraph_program APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${to_library}")
install(TARGETS gpugraph_program RUNTIME COMPONENT runtime)
install(TARGETS gpugraph_shared EXPORT gpugraph LIBRARY COMPONENT runtime NAMELINK_COMPONENT development
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

install(DIRECTORY include/gpugraph TYPE INCLUDE COMPONENT development)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/gpugraph")
install(EXPORT gpugraph NAMESPACE gpugraph:: FILE gpugraphConfig.cmake DESTINATION "${package_folder}"
        COMPONENT development)
write_basic_package_version_file("${generated}/gpugraphConfigVersion.cmake" COMPATIBILITY SameMajorVersion)
install(FILES "${generated}/gpugraphConfigVersion.cmake" DESTINATION "${package_folder}" COMPONENT development)

if(IS_ABSOLUTE "${CMAKE_INSTALL_LIBDIR}")
  set(pc_prefix "${CMAKE_INSTALL_PREFIX}")
else()
  file(RELATIVE_PATH to_prefix "/prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig" /prefix)
  string(REGEX REPLACE "/$" "" pc_prefix "\${pcfiledir}/${to_prefix}")
endif()
foreach(kind LIBDIR INCLUDEDIR)
  set(pc_${kind} "\${prefix}")
  cmake_path(APPEND pc_${kind} "${CMAKE_INSTALL_${kind}}") # an absolute one takes the prefix's place
endforeach()
configure_file(cmake/gpugraph.pc.in "${generated}/gpugraph.pc" @ONLY)
install(FILES "${generated}/gpugraph.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT development)

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  gg_install_document(--man "${CMAKE_INSTALL_MANDIR}/man1" gpugraph.1)
  gg_install_document(--bash "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" gpugraph.bash RENAME gpugraph)
  gg_install_document(--zsh "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" _gpugraph)
  gg_install_document(--fish "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" gpugraph.fish)
endif()
install(FILES LICENSE NOTICE README.md TYPE DOC COMPONENT documentation)
install(DIRECTORY docs examples TYPE DOC COMPONENT documentation)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
