# The Python package, ready to import from python/ in the build folder. python/CMakeLists.txt puts it in a wheel.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS python/src/*.cpp)
nanobind_add_module(pngr_python STABLE_ABI NB_SUPPRESS_WARNINGS ${binding_sources})
set_target_properties(pngr_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY python/pngr)
target_link_libraries(pngr_python PRIVATE pngr_native)
target_link_options(pngr_python PRIVATE -Wl,--exclude-libs,ALL)
if(NOT PNGR_HTTPLIB_LIBRARY)
  target_link_options(pngr_python PRIVATE -static-libstdc++ -static-libgcc)
endif()

file(GLOB package_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" python/pngr/*.py*  python/pngr/py.typed)
foreach(file ${package_files})
  configure_file(${file} ${file} COPYONLY)
endforeach()
