# `cmake --install`, the package for find_package(brink), and CPack's Debian and source packages.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/brink)

get_property(layers GLOBAL PROPERTY BRINK_LAYERS)
install(TARGETS brink ${layers} EXPORT brinkTargets)
install(EXPORT brinkTargets NAMESPACE brink:: DESTINATION ${package_dir})
install(DIRECTORY framework/include/ TYPE INCLUDE)
install(DIRECTORY docs/ TYPE DOC)
if(BRINK_BUILD_APPS)
  set_target_properties(brink_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS brink_cli)
endif()

configure_file(cmake/brinkConfig.cmake.in package/brinkConfig.cmake @ONLY)
write_basic_package_version_file(package/brinkConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/brinkConfig.cmake
              ${PROJECT_BINARY_DIR}/package/brinkConfigVersion.cmake cmake/KokkosTarget.cmake
        DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Brink project")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  # The development packages bring the libraries that the program needs, too.
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS libarchive-dev libfmt-dev libisal-dev libopenmpi-dev
         libtrilinos-kokkos-dev libtrilinos-kokkos-kernels-dev openmpi-bin pkgconf)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/" "/__pycache__/"
                                "/\\\\.mypy_cache/")
  include(CPack)
endif()
