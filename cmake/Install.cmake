# What `cmake --install` gives, in the components runtime, development and documentation. Every path from one installed
# file to another is relative, so the whole can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(generated "${PROJECT_BINARY_DIR}/installable")

add_custom_target(installable)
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

install(FILES LICENSE NOTICE README.md TYPE DOC COMPONENT documentation)
install(DIRECTORY docs TYPE DOC COMPONENT documentation)
