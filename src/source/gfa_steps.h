// The steps of a GFA's paths and links, as text and in the compact form that scratch files hold.
//
// A compact step is one varint. If it is even, the segment's name is a number, and the rest is the difference of
// `2 * number + reverse` from the last such step. If it is odd, the rest is `2 * length + reverse`, and a name follows.
#pragma once
#include <string>

#include "base/bytes.h"
#include "graph/handle.h"
#include "source/words.h"

namespace pngr::source {

struct SegmentName {
  u64 number = 0;         // if the name is a positive number with no zero in front
  std::string_view word;  // any other name

  [[nodiscard]] static SegmentName of(std::string_view name) noexcept;
  [[nodiscard]] std::string text() const { return number != 0 ? std::to_string(number) : std::string(word); }
  bool operator==(const SegmentName&) const = default;
};

struct NamedStep {
  SegmentName name;
  bool reverse = false;
};

// Writes compact steps; `previous` starts as 0 and is kept up to date.
inline void put_handle(ByteWriter& out, Handle handle, Handle& previous) {
  out.varint(zigzag(static_cast<i64>(handle - previous)) << 1);
  previous = handle;
}
void put_step(ByteWriter& out, const NamedStep& step, Handle& previous);

[[nodiscard]] inline Handle take_handle(ByteReader& in, Handle previous) {
  return previous + unzigzag(in.varint() >> 1);
}
[[nodiscard]] inline NamedStep take_step(ByteReader& in, Handle& previous) {
  const u64 code = in.varint();
  if ((code & 1) != 0) return {{.word = as_text(in.take(code >> 2))}, (code & 2) != 0};
  previous += unzigzag(code >> 1);
  return {{.number = node_of(previous)}, is_reverse(previous)};
}

// `>11<12` on a W line, `11+,12-` on a P line.
enum class StepSyntax : u8 { walk, path };

// Where the first step that begins at `from` or later begins; the size of `steps` if there is none. `from` is not 0.
[[nodiscard]] size_t next_step(std::string_view steps, size_t from, StepSyntax syntax) noexcept;

// How many bytes past its text `pack_steps` may look at.
inline constexpr size_t kStepPadding = 8;

// Appends the compact form of whole steps, from a `previous` of 0. A P line's may end with a comma.
// Bad syntax is a `corrupt` error.
void pack_steps(std::string_view steps, StepSyntax syntax, ByteWriter& out);

}  // namespace pngr::source
