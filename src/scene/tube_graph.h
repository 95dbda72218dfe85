// The graph of a short locus, unrolled so that every tube runs from left to right, and cut into columns.
#pragma once
#include "scene/drawing.h"

namespace pngr::scene {

// One visit to a node, or to all the nodes of a long allele or of an unbranched chain.
struct TubeNode {
  std::vector<Step> steps;
  u64 length = 0;
  Interval bases;  // on the reference: its own, or those that its allele replaces
  bool on_reference = false;
  bool inverted = false;
  bool loop = false;    // a further visit to a node
  bool varies = false;  // as `Variant::varies`
  u32 column = 0;
};

// The walks that take one way through the locus.
struct Tube {
  std::vector<u32> walks;
  u64 weight = 0;
  std::vector<u32> variants;
  std::vector<u32> nodes;
  bool from_left = false;  // it passes the first columns without a node, in a deletion that starts outside
  bool to_right = false;
  bool is_reference = false;
};

struct TubeGraph {
  std::vector<TubeNode> nodes;  // the reference's first
  std::vector<Tube> tubes;      // the reference's first, then by similarity
  u32 columns = 0;

  // The reference's tube, then the others from the heaviest down.
  [[nodiscard]] std::vector<u32> by_weight() const;
};

[[nodiscard]] TubeGraph build_tube_graph(const Drawing& drawing);

}  // namespace pngr::scene
