// Lets a reader set a lower limit on a zstd frame than its format does.
#pragma once
#include "base/types.h"

namespace pngr::format {

// A `limit` error if the frame states a size of more than `most`. Defined with the codec, in blob.cpp.
void expect_content_within(Bytes frame, u64 most);

}  // namespace pngr::format
