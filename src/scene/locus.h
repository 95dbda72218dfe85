// What a scene is drawn from: the walks through a stretch of the reference, in either format.
#pragma once
#include <functional>

#include "graph/node_table.h"
#include "graph/path_info.h"

namespace pngr::scene {

// 2 * a node's place in `Locus::nodes`, plus 1 if it is read in reverse.
using Step = u32;

struct Haplotype {
  std::string name;  // `sample#haplotype`, or a generic path's name
  std::string sample;
};

[[nodiscard]] Haplotype haplotype_of(const PathInfo& path);

// A pass of format 2, or one of a tile's traversals in format 1, turned to the reference's direction.
struct Walk {
  std::vector<u32> haplotypes;  // one for a pass; a traversal's members, if they are known
  u64 weight = 1;
  u32 tile = 0;  // in `Locus::tiles`

  // The rest is known for passes only.
  std::string contig;  // the path's whole name
  u64 contig_length = 0;
  Interval bases;             // on the contig, trimmed to the locus
  u64 lead = 0;               // bases of the steps before those
  bool reverse = false;       // the contig runs against the reference
  bool opens_contig = false;  // nothing of the contig lies before the first step
  bool closes_contig = false;
  bool is_reference = false;
};

struct Locus {
  std::string name;
  Interval bases;
  NodeTable nodes;
  std::vector<Step> reference;  // reaches past `bases`, in a repeat as far as the walks do
  std::vector<u64> starts;      // the coordinate of each of those; they jump where the reference has a gap
  std::vector<Haplotype> haplotypes;
  std::vector<Walk> walks;
  std::vector<Interval> tiles;  // format 1 only: walks are never joined across these
  // Replaces `steps` with those of a walk. All walks at once would take too much memory.
  std::function<void(size_t walk, std::vector<Step>& steps)> spell;

  [[nodiscard]] bool anonymous() const noexcept { return !tiles.empty(); }
  [[nodiscard]] u32 length(Step step) const noexcept { return nodes.length(step >> 1); }
  [[nodiscard]] u64 length(std::span<const Step> steps) const noexcept;
  [[nodiscard]] Interval reference_bases(size_t step) const noexcept {
    return {starts[step], starts[step] + length(reference[step])};
  }
  [[nodiscard]] std::string sequence(std::span<const Step> steps) const;
  // The first step of the reference that ends after `base`.
  [[nodiscard]] u32 first_step_past(u64 base) const noexcept;
  // Adds those of `steps`, which begin at `start`, that overlap `wanted` and lie past what is there.
  void extend_reference(std::span<const Step> steps, u64 start, Interval wanted);
};

}  // namespace pngr::scene
