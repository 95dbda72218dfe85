// The reader's module links this in place of base/text.cpp. It formats whole numbers and text only, since fmt's code
// for all other types is a fifteenth of the download.
#define FMT_HEADER_ONLY
#define FMT_BUILTIN_TYPES 0
#define FMT_OPTIMIZE_SIZE 2
#include <fmt/format.h>

#include <array>
#include <concepts>

#include "base/text.h"
#include "base/types.h"

namespace pngr {
namespace {

using Argument = fmt::basic_format_arg<fmt::format_context>;

// Holds one argument as the widest type of its kind.
class Widened {
 public:
  template <class T>
  Argument operator()(const T& value) {
    if constexpr (std::same_as<T, char>) {
      letter_ = value;
      return text_ = {&letter_, 1};
    } else if constexpr (std::convertible_to<T, fmt::string_view>) {
      return text_ = value;
    } else if constexpr (std::signed_integral<T>) {
      return signed_ = static_cast<i64>(value);
    } else if constexpr (std::unsigned_integral<T>) {
      return unsigned_ = static_cast<u64>(value);
    } else {
      return text_ = "?";
    }
  }

 private:
  char letter_ = 0;
  fmt::string_view text_;
  i64 signed_ = 0;
  u64 unsigned_ = 0;
};

}  // namespace

std::string vtext(fmt::string_view pattern, fmt::format_args arguments) {
  constexpr int kMost = 15;
  std::array<Widened, kMost> values;
  std::array<Argument, kMost> widened;
  int count = 0;
  for (; count < kMost && arguments.get(count); ++count) widened[count] = arguments.get(count).visit(values[count]);
  return fmt::vformat(pattern, {widened.data(), count});
}

}  // namespace pngr
