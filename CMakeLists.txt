cmake_minimum_required(VERSION 3.25)
file(STRINGS src/base/version.h version REGEX "kVersion")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(pngr VERSION ${version} LANGUAGES C CXX ASM)

option(PNGR_TESTS "Build the C++ tests" OFF)
option(PNGR_WERROR "Treat warnings as errors" OFF)
set(PNGR_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(PNGR_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-Og -g1 -D_GLIBCXX_ASSERTIONS -fsanitize=${PNGR_SANITIZE} -fno-sanitize-recover=all")
endif()

include(cmake/dependencies.cmake)

add_library(pngr_flags INTERFACE)
target_compile_options(pngr_flags INTERFACE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                                            $<$<BOOL:${PNGR_WERROR}>:-Werror>)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(pngr_flags INTERFACE -mpopcnt)
endif()

# Every .cpp file in the given folders of src/.
function(pngr_sources out)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB found CONFIGURE_DEPENDS ${patterns})
  set(${out} ${found} PARENT_SCOPE)
endfunction()

# The core has no file, socket or thread, so it also builds as WebAssembly.
pngr_sources(core_sources base graph format format1 format2 reader region output scene)
add_library(pngr_core STATIC ${core_sources})
target_include_directories(pngr_core PUBLIC src include)
target_link_libraries(pngr_core PUBLIC pngr_flags pngr_fmt pngr_blake3 pngr_zstd)

pngr_sources(native_sources io driver source encoder check api)
add_library(pngr_native STATIC ${native_sources})
target_link_libraries(pngr_native PUBLIC pngr_core OpenSSL::SSL OpenSSL::Crypto ZLIB::ZLIB Threads::Threads)

pngr_sources(cli_sources cli)
add_executable(pngr ${cli_sources})
target_link_libraries(pngr PRIVATE pngr_native)
# With only the C library left to load, the program starts in about a millisecond and runs on any recent Linux.
target_link_options(pngr PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections)
set_source_files_properties(src/cli/parse.cpp src/io/json.cpp PROPERTIES COMPILE_OPTIONS -O1)

# Each bench/NAME.cpp is a program, bench/NAME in the build folder. `make bench` builds them.
add_custom_target(bench_programs)
file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
foreach(source ${bench_sources})
  cmake_path(GET source STEM name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY bench)
  target_link_libraries(bench_${name} PRIVATE pngr_native)
  add_dependencies(bench_programs bench_${name})
endforeach()

if(PNGR_TESTS)
  find_package(GTest REQUIRED)
  file(GLOB test_sources CONFIGURE_DEPENDS tests/unit/*.cpp)
  add_executable(pngr_tests ${test_sources})
  target_compile_options(pngr_tests PRIVATE -O0)
  target_compile_definitions(pngr_tests PRIVATE PNGR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(pngr_tests PRIVATE pngr_native GTest::gmock GTest::gtest_main)
endif()
