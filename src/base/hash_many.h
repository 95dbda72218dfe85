// BLAKE3 of many short messages. The library fills its vector lanes with the chunks of one message, so a message of a
// few kilobytes leaves most of them idle. This gives each lane a message of its own.
#pragma once
#include "base/hash.h"

namespace pngr {

inline constexpr size_t kHashLanes = 16;

// Messages can share lanes when this is the same for their sizes, which are not 0.
[[nodiscard]] constexpr size_t hash_shape(size_t size) noexcept { return (size - 1) / BLAKE3_BLOCK_LEN; }

// `check_of` each of at most kHashLanes messages of one shape.
[[nodiscard]] std::array<Check, kHashLanes> checks_of(std::span<const Bytes> messages);

}  // namespace pngr
