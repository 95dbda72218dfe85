# The core as one WebAssembly module, pngr.wasm, with no JavaScript of Emscripten's. js/src/core.ts loads it.
pngr_sources(wasm_sources wasm)
add_executable(pngr ${wasm_sources})
set_target_properties(pngr PROPERTIES SUFFIX .wasm)
target_link_libraries(pngr PRIVATE pngr_core)

# The module is downloaded, so it is compiled for size, but for the loops that a query spends its time in.
target_compile_options(pngr_core PUBLIC -Oz)
set(hot_sources graph/walk_kernel graph/records graph/tile graph/packed_record format1/payload format1/traversals
                format1/merge format2/tile format2/tile_nodes format2/tile_records format2/columns graph/record_order region/marks wasm/tile_columns)
list(TRANSFORM hot_sources REPLACE "(.+)" "src/\\1.cpp")
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -O2)

# Above -O1, Emscripten passes options that conda-forge's Binaryen does not have.
target_link_options(pngr PRIVATE -O1 --no-entry -sSTANDALONE_WASM -sASSERTIONS=0 -sFILESYSTEM=0 -sSTACK_SIZE=1MB
                    -sINITIAL_MEMORY=4MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB)
