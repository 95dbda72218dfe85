// Orders items so that similar ones are neighbours.
#pragma once
#include "base/types.h"

namespace pngr::scene {

// Each item lists its features, and each feature has a weight. Splits the items in two again and again by 2-means, so
// time is about the features of all items times the logarithm of their number. Items with fewer features come first,
// and equal ones keep their order. Returns the items' indexes.
[[nodiscard]] std::vector<u32> order_by_similarity(std::span<const std::vector<u32>> items,
                                                   std::span<const float> weights);

}  // namespace pngr::scene
