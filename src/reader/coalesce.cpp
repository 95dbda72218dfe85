#include "reader/coalesce.h"

namespace pngr::reader {
namespace {

// Larger reads would crowd the caches, leave connections idle and be costly to repeat.
constexpr u64 kLongestMergedRead = 4 * kMebibyte;

// A request costs about a kilobyte in headers. Beyond that, a gap may add an eighth to the bytes around it.
u64 worthwhile_gap(u64 wanted_bytes) { return std::clamp<u64>(wanted_bytes / 8, 1024, 65536); }

}  // namespace

std::vector<Want> coalesce(std::vector<Want> wants, std::optional<u64> gap) {
  std::ranges::sort(wants, {}, [](const Want& want) { return std::pair(want.layer, want.range); });
  std::vector<Want> reads;
  u64 previous_length = 0;
  for (const Want& want : wants) {
    const u64 bridge = gap.value_or(worthwhile_gap(previous_length + want.range.length));
    previous_length = want.range.length;
    if (!reads.empty() && reads.back().layer == want.layer) {
      ByteRange& read = reads.back().range;
      if (read.holds(want.range)) continue;
      const bool near = want.range.offset <= read.end() || want.range.offset - read.end() <= bridge;
      const u64 merged_length = want.range.end() - read.offset;
      // Overlapping wants always merge, or a hostile directory could have the same bytes read many times over.
      if (want.range.offset < read.end() || (near && merged_length <= kLongestMergedRead)) {
        read.length = merged_length;
        continue;
      }
    }
    reads.push_back(want);
  }
  return reads;
}

}  // namespace pngr::reader
