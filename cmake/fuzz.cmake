# pngr_fuzz: a libFuzzer program when PNGR_SANITIZE has fuzzer-no-link, and otherwise one that replays files.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_executable(pngr_fuzz ${fuzz_sources})
target_include_directories(pngr_fuzz PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(pngr_fuzz PRIVATE PNGR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(pngr_fuzz PRIVATE pngr_cli)
foreach(function blake3_hasher_finalize ZSTD_decompressDCtx mmap munmap)
  target_link_options(pngr_fuzz PRIVATE LINKER:--wrap=${function})
endforeach()
if(PNGR_SANITIZE MATCHES fuzzer)
  target_compile_definitions(pngr_fuzz PRIVATE PNGR_LIBFUZZER)
  target_link_options(pngr_fuzz PRIVATE -fsanitize=fuzzer)
  # Tracing every comparison helps to guess what a parser wants, and elsewhere only slows each run.
  pngr_sources(guided base graph reader region output scene io unpack encoder check api cli)
  set_property(SOURCE ${guided} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
  # No input steers these, or they are mostly a library's code.
  pngr_sources(unguided driver)
  set_property(SOURCE ${unguided} ${fuzz_sources} src/cli/parse.cpp src/cli/command.cpp src/cli/view_server.cpp
                      src/base/text.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
  target_compile_options(pngr_blake3 PRIVATE -fno-sanitize=all)
endif()
