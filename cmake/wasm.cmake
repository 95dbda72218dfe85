# The core as one WebAssembly module, pngr.wasm, with no JavaScript of Emscripten's. js/src/core.ts loads it.
pngr_sources(wasm_sources wasm)
add_executable(pngr ${wasm_sources})
set_target_properties(pngr PROPERTIES SUFFIX .wasm)
target_link_libraries(pngr PRIVATE pngr_core)
# Above -O1, Emscripten passes options that conda-forge's Binaryen does not have.
target_link_options(pngr PRIVATE -O1 --no-entry -sSTANDALONE_WASM -sASSERTIONS=0 -sFILESYSTEM=0 -sSTACK_SIZE=1MB
                    -sINITIAL_MEMORY=4MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB)
