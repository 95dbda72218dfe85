// What is known of a path apart from its steps.
#pragma once
#include <array>
#include <string>

#include "graph/handle.h"

namespace pngr {

inline constexpr std::string_view kGenericSample = "_gbwt_ref";  // of a path whose whole name is its `contig`
inline constexpr u32 kNoHaplotype = UINT32_MAX;                  // on generic paths, and on `sample#contig` names

enum class PathSense : u8 { unknown = 0, generic = 1, reference = 2, haplotype = 3 };

[[nodiscard]] constexpr std::string_view sense_name(PathSense sense) {
  constexpr std::array<std::string_view, 4> kNames = {"unknown", "generic", "reference", "haplotype"};
  return kNames.at(static_cast<size_t>(sense));
}

// Paths that share sample, haplotype and contig are fragments of one named sequence.
struct PathInfo {
  std::string sample;
  u32 haplotype = 0;
  std::string contig;
  u64 start = 0;   // the coordinate of its first base
  u64 length = 0;  // in bases; a source graph leaves it 0
  PathSense sense = PathSense::haplotype;
  std::string line_name;  // the name on its GFA P line; empty if it came as a W line or as a named GBZ path

  [[nodiscard]] bool is_generic() const noexcept { return sample == kGenericSample; }
  [[nodiscard]] Interval interval() const noexcept { return {start, start + length}; }
  // `sample#haplotype#contig`; `sample#contig` with no haplotype; `contig` for a generic path.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool same_name(const PathInfo& other) const noexcept {
    return haplotype == other.haplotype && contig == other.contig && sample == other.sample;
  }
  bool operator==(const PathInfo&) const = default;
};

// What remains of a contig name when spelling is set aside: lower case, and no "chr" in front.
[[nodiscard]] std::string folded_contig(std::string_view contig);

}  // namespace pngr
