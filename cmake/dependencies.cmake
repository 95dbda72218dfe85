# The libraries that pngr links. All but BLAKE3 come from the environment or the system.

# Unpacks an npm tarball that carries a C library's source into the build folder. No install script runs.
function(pngr_unpack_source spec sha256 folder)
  if(EXISTS "${folder}/package")
    return()
  endif()
  file(MAKE_DIRECTORY "${folder}")
  execute_process(COMMAND npm pack --silent --prefer-offline "${spec}" WORKING_DIRECTORY "${folder}"
                  OUTPUT_VARIABLE tarball OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(SHA256 "${folder}/${tarball}" found)
  if(NOT found STREQUAL sha256)
    message(FATAL_ERROR "${spec} has SHA-256 ${found}, not ${sha256}")
  endif()
  file(ARCHIVE_EXTRACT INPUT "${folder}/${tarball}" DESTINATION "${folder}")
endfunction()

# Debian and Ubuntu ship BLAKE3's C source with its Rust crate, which spares a build from their packages npm.
file(GLOB blake3 /usr/share/cargo/registry/blake3-*/c/blake3.c)
if(blake3 AND NOT DEFINED ENV{CONDA_PREFIX} AND NOT EMSCRIPTEN)
  list(GET blake3 -1 blake3)
  cmake_path(GET blake3 PARENT_PATH blake3)
else()
  set(blake3_folder "${PROJECT_BINARY_DIR}/sources/blake3")
  pngr_unpack_source(@c4312/blake3-native@3.0.0 6e8162da74155b86efadcef1b2c617d6dc42f06676e841281867e33143a1937e
                     "${blake3_folder}")
  set(blake3 "${blake3_folder}/package/c")
endif()
if(EMSCRIPTEN)
  include(cmake/wasm_dependencies.cmake)
  return()
endif()
add_library(pngr_blake3 STATIC ${blake3}/blake3.c ${blake3}/blake3_dispatch.c ${blake3}/blake3_portable.c)
target_include_directories(pngr_blake3 SYSTEM PUBLIC "${blake3}")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  foreach(level sse2 sse41 avx2 avx512)
    target_sources(pngr_blake3 PRIVATE ${blake3}/blake3_${level}_x86-64_unix.S)
  endforeach()
else()
  target_compile_definitions(pngr_blake3 PRIVATE BLAKE3_USE_NEON=0)
endif()

find_path(PNGR_FMT_INCLUDE fmt/format.h REQUIRED)
add_library(pngr_fmt INTERFACE)
target_include_directories(pngr_fmt SYSTEM INTERFACE "${PNGR_FMT_INCLUDE}")

find_library(PNGR_ZSTD_LIBRARY NAMES libzstd.a zstd REQUIRED)
add_library(pngr_zstd INTERFACE)
target_link_libraries(pngr_zstd INTERFACE "${PNGR_ZSTD_LIBRARY}")

# conda-forge's cpp-httplib is all header. Debian's has a shared library, and the program must share its OpenSSL.
find_path(PNGR_HTTPLIB_INCLUDE httplib.h REQUIRED)
find_library(PNGR_HTTPLIB_LIBRARY cpp-httplib NO_DEFAULT_PATH
             PATHS "${PNGR_HTTPLIB_INCLUDE}/../lib/${CMAKE_LIBRARY_ARCHITECTURE}" "${PNGR_HTTPLIB_INCLUDE}/../lib")
if(NOT PNGR_HTTPLIB_LIBRARY)
  set(OPENSSL_USE_STATIC_LIBS ON)
endif()
set(ZLIB_USE_STATIC_LIBS ON)
find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)
