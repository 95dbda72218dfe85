// The path catalog of either format.
#pragma once
#include "wasm/call.h"

namespace pngr::wasm {

// The field `paths`, with null for an id that the archive does not have.
void write_paths_by_id(Call& call, std::span<const u64> ids, Reply& reply);

}  // namespace pngr::wasm
