// One fuzz target for each kind of input. docs/building.md, "Fuzzing", says how to run them.
#pragma once
#include "base/types.h"

namespace pngr::fuzz {

// Feeds `input` to the target that PNGR_FUZZ_TARGET names. A `pngr::Error` is a right answer; anything else that is
// thrown, and any crash, hang or great use of memory, is a fault.
void run_target(Bytes input);

}  // namespace pngr::fuzz
