# BLAKE3, fmt and zstd's decoder for WebAssembly. dependencies.cmake includes this in place of its native half.
add_compile_options(-msimd128 -fwasm-exceptions -flto)
add_link_options(-msimd128 -fwasm-exceptions)

set(small_sort "${PROJECT_SOURCE_DIR}/src/wasm/support/small_sort")
add_library(pngr_small_sort STATIC ${small_sort}.cpp)
target_include_directories(pngr_small_sort PRIVATE src)
link_libraries(pngr_small_sort)
set(lean -fno-rtti -fno-threadsafe-statics -fno-c++-static-destructors -fassume-nothrow-exception-dtor)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${lean};-include${small_sort}.h>")

add_library(pngr_blake3 STATIC ${blake3}/blake3.c ${blake3}/blake3_dispatch.c ${blake3}/blake3_portable.c
                               ${blake3}/blake3_sse41.c)
target_include_directories(pngr_blake3 SYSTEM PUBLIC "${blake3}")
target_compile_options(pngr_blake3 PRIVATE -Os -msse4.1)
set_source_files_properties(${blake3}/blake3.c PROPERTIES COMPILE_OPTIONS -Oz)
target_compile_definitions(pngr_blake3 PRIVATE IS_WASM BLAKE3_NO_SSE2 BLAKE3_NO_AVX2 BLAKE3_NO_AVX512)

# The environment's include folder also holds native headers, so only fmt's are let in.
find_path(PNGR_FMT_INCLUDE fmt/format.h REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS "$ENV{CONDA_PREFIX}/include")
file(COPY "${PNGR_FMT_INCLUDE}/fmt" DESTINATION "${PROJECT_BINARY_DIR}/sources/fmt")
add_library(pngr_fmt INTERFACE)
target_include_directories(pngr_fmt SYSTEM INTERFACE "${PROJECT_BINARY_DIR}/sources/fmt")
target_compile_definitions(pngr_fmt INTERFACE FMT_USE_LOCALE=0 FMT_USE_FULL_CACHE_DRAGONBOX=0)

set(zstd_folder "${PROJECT_BINARY_DIR}/sources/zstd")
pngr_unpack_source(zstd-napi@0.0.13 5b76defc67c808989c5f3920e14f662d6318b84b8d53ac3e94b99463d8d65e76 "${zstd_folder}")
set(zstd "${zstd_folder}/package/deps/zstd/lib")
file(GLOB zstd_sources ${zstd}/common/*.c ${zstd}/decompress/*.c)
add_library(pngr_zstd STATIC ${zstd_sources})
target_include_directories(pngr_zstd SYSTEM PUBLIC "${zstd}")
target_compile_options(pngr_zstd PRIVATE -Oz)
target_compile_definitions(pngr_zstd PRIVATE ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT HUF_FORCE_DECOMPRESS_X1 ZSTD_NO_TRACE
                                             HUF_DISABLE_FAST_DECODE XXH_SIZE_OPT=2)
