# The core as WebAssembly, with no JavaScript of Emscripten's. js/src/core.ts loads it. The reader's module, pngr.wasm,
# leaves scenes out to stay small; pngr-viewer.wasm has them, and of the reader's operations only those that it needs.
find_program(PNGR_WASM_OPT wasm-opt REQUIRED)
set(features simd exception-handling bulk-memory sign-ext nontrapping-float-to-int mutable-globals multivalue
             reference-types)
list(TRANSFORM features PREPEND --enable-)

function(pngr_module name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${name} PRIVATE pngr_bindings pngr_core)
  # Above -O1, Emscripten passes options that conda-forge's Binaryen does not have.
  target_link_options(${name} PRIVATE -O1 -Wl,--lto-O2 --profiling-funcs --no-entry -sSTANDALONE_WASM -sASSERTIONS=0
                      -sFILESYSTEM=0 -sMALLOC=emmalloc -sSTACK_SIZE=1MB -sINITIAL_MEMORY=4MB -sALLOW_MEMORY_GROWTH
                      -sMAXIMUM_MEMORY=4GB)
  # Sorting by name puts like functions together, for gzip. The names themselves stay in NAME-named.wasm, for profiling.
  add_custom_command(TARGET ${name} POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy ${name}.wasm ${name}-named.wasm
    COMMAND ${PNGR_WASM_OPT} ${features} ${${name}_options} --low-memory-unused -Oz --reorder-functions-by-name
            --strip-debug --strip-producers --strip-target-features ${name}.wasm -o ${name}.wasm)
endfunction()

set(shared_sources module call arguments reply archive regions text)
list(TRANSFORM shared_sources REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/wasm/\\1.cpp")
add_library(pngr_bindings OBJECT ${shared_sources})
target_link_libraries(pngr_bindings PRIVATE pngr_core)

pngr_sources(reader_sources wasm)
list(REMOVE_ITEM reader_sources ${shared_sources})
# Both optimisers would fold each function that has one caller into it; LLVM gives that a bonus of 15,000. Functions that
# stay apart pack better, and an engine then recompiles a hot loop without all that surrounds it.
set(pngr_options --one-caller-inline-max-function-size 30)
pngr_module(pngr ${reader_sources} src/wasm/support/small_text.cpp)
target_link_options(pngr PRIVATE -Wl,-mllvm,-inline-threshold=-14950)
pngr_sources(viewer_sources wasm/viewer)
pngr_module(pngr-viewer ${viewer_sources})

# The module is downloaded, so it is compiled for size, but for the loops that a query spends its time in.
target_compile_options(pngr_core PUBLIC -Oz)
set(hot_sources graph/walk_kernel graph/records graph/tile format1/payload format1/traversals
                format2/tile_nodes format2/tile_records format2/columns
                graph/record_order region/marks wasm/tile_columns)
list(TRANSFORM hot_sources REPLACE "(.+)" "src/\\1.cpp")
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -Os)
# A view's first pictures run before the browser has optimised anything, and its quick compiler inlines no call.
set(drawing_sources align aligned_view bins cluster drawing locus pass_locus rows scene structure)
list(TRANSFORM drawing_sources REPLACE "(.+)" "src/scene/\\1.cpp")
set_source_files_properties(${drawing_sources} PROPERTIES COMPILE_OPTIONS -O2)
