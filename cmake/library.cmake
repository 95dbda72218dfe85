# The `library` component: libpngr.so, which exports only what include/pngr declares, and its CMake package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The objects of src/api are taken from the static library, so nothing is compiled twice.
file(CONFIGURE OUTPUT library.cpp CONTENT "")
add_library(pngr_library SHARED "${PROJECT_BINARY_DIR}/library.cpp")
add_library(pngr::pngr ALIAS pngr_library)
set_target_properties(pngr_library PROPERTIES OUTPUT_NAME pngr EXPORT_NAME pngr VERSION ${PROJECT_VERSION}
                                              SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(pngr_library INTERFACE cxx_std_17)
target_include_directories(pngr_library INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                                  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(pngr_library PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,pngr_native>")
target_link_options(pngr_library PRIVATE -Wl,--gc-sections "-Wl,--version-script=${CMAKE_CURRENT_LIST_DIR}/library.map")

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/pngr")
write_basic_package_version_file(pngr-config-version.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS pngr_library EXPORT pngr COMPONENT library)
install(DIRECTORY include/pngr TYPE INCLUDE COMPONENT library)
install(EXPORT pngr NAMESPACE pngr:: FILE pngr-config.cmake DESTINATION "${package_folder}" COMPONENT library)
install(FILES "${PROJECT_BINARY_DIR}/pngr-config-version.cmake" DESTINATION "${package_folder}" COMPONENT library)
