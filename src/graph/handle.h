// A handle is a node in one direction: 2 * id forward, 2 * id + 1 reverse. Ids start at 1.
#pragma once
#include "base/types.h"

namespace pngr {

using NodeId = u64;
using Handle = u64;
using PathId = u32;

inline constexpr Handle kPathEnd = 0;  // what follows a path's last step, and precedes its first

[[nodiscard]] constexpr Handle handle_of(NodeId node, bool reverse) noexcept { return (2 * node) + (reverse ? 1 : 0); }
[[nodiscard]] constexpr NodeId node_of(Handle handle) noexcept { return handle >> 1; }
[[nodiscard]] constexpr bool is_reverse(Handle handle) noexcept { return (handle & 1) != 0; }
[[nodiscard]] constexpr Handle flipped(Handle handle) noexcept { return handle ^ 1; }
// The same place on a path that is read backwards.
[[nodiscard]] constexpr Handle mirrored(Handle handle) noexcept {
  return handle == kPathEnd ? handle : flipped(handle);
}

// `to` can follow `from`. Its mirror is the same link read backwards.
struct Link {
  Handle from = 0;
  Handle to = 0;

  [[nodiscard]] constexpr Link mirror() const noexcept { return {flipped(to), flipped(from)}; }
  [[nodiscard]] constexpr bool is_canonical() const noexcept { return from <= flipped(to); }
  [[nodiscard]] constexpr Link canonical() const noexcept { return is_canonical() ? *this : mirror(); }
  auto operator<=>(const Link&) const = default;
};

}  // namespace pngr
