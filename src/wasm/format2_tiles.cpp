// Format 2 in the shape of format 1: a tile's equal pieces become one weighted traversal, with their paths as members.
#include "format1/traversal_digest.h"
#include "graph/tile_links.h"
#include "region/pass_finder.h"
#include "region/resolve.h"
#include "region/spans.h"
#include "region/subgraph.h"
#include "wasm/regions.h"
#include "wasm/tile_query.h"

namespace pngr::wasm {
namespace {

using format1::Side;

void spell(const WalkedTile& tile, u32 piece, std::vector<Side>& steps) {
  for (const Slice slice : tile.walks.slices_of(piece)) {
    for (u32 place = slice.begin; place < slice.end; ++place) steps.push_back(tile.sides[tile.walks.spine[place]]);
  }
}

// Of the queried path's pieces, the one that shares most with the region, or else lies nearest to it.
std::optional<u32> place_reference(const WalkedTile& tile, const region::Region& region, Interval& bases) {
  std::optional<u32> best;
  i64 most_shared = INT64_MIN;
  for (u32 piece = 0; piece < tile.pieces.size(); ++piece) {
    const reader::NamedPath* const fragment = region.fragments.find(tile.pieces[piece].path);
    if (fragment == nullptr) continue;
    const u64 start = fragment->info.start + tile.pieces[piece].offset;
    const Interval covered{start, start + tile.piece_lengths[piece]};
    if (const auto shared = static_cast<i64>(covered.clipped(region.bases).length()); shared > most_shared) {
      most_shared = shared;
      best = piece;
      bases = covered;
    }
  }
  return best;
}

struct Traversal {
  std::vector<Side> steps;
  std::vector<u32> sequences;  // for each piece: 2 * its path, plus 1 if that runs against the steps
};

std::vector<Traversal> traversals_of(const WalkedTile& tile, std::optional<u32> reference) {
  std::map<std::vector<Slice>, size_t> numbers;
  std::vector<Traversal> traversals;
  for (u32 piece = 0; piece < tile.pieces.size(); ++piece) {
    if (piece == reference) continue;
    const std::span<const Slice> slices = tile.walks.slices_of(piece);
    const auto [place, is_new] = numbers.try_emplace({slices.begin(), slices.end()}, traversals.size());
    if (is_new) spell(tile, piece, traversals.emplace_back().steps);
    traversals[place->second].sequences.push_back((2 * tile.pieces[piece].path) + (tile.pieces[piece].reverse ? 1 : 0));
  }
  std::ranges::sort(traversals, [](const Traversal& one, const Traversal& other) {
    if (one.sequences.size() != other.sequences.size()) return one.sequences.size() < other.sequences.size();
    return one.steps < other.steps;
  });
  return traversals;
}

// The queried path's own passes through the interval.
void add_reference(reader::Format2Reader& reader, const region::Passes& found, const region::Region& region,
                   format1::RegionGraph& graph) {
  const region::LoadedPasses loaded(reader, region::Passes(found));
  for (const region::Pass& pass : found.passes) {
    if (!found.info(pass).same_name(region.info()) || !pass.bases.overlaps(region.bases)) continue;
    u64 start = pass.bases.start;
    for (const region::Span& span : loaded.spans(pass)) {
      span.steps([&](u32 record, bool reverse) {
        const u32 node = graph.nodes.find(node_of(span.tile->handle(record))).value();
        graph.reference.push_back({start, (2 * node) + (reverse ? 1 : 0)});
        start += graph.nodes.length(node);
      });
    }
  }
}

class Format2Tiles final : public TileQuery {
 public:
  Format2Tiles(Call& call, const Arguments& arguments) : reader_(call.session()) {
    if (const std::optional<u64> id = arguments.optional_number("tileId")) {
      if (*id >= reader_.root().tile_count) fail(ErrorKind::not_found, "the tile is not one of this archive's");
      region_ = {{}, region::Resolver(call.session()).fragments(read_name(arguments)), read_bases(arguments)};
      ids_ = {static_cast<TileId>(*id)};
    } else {
      region_ = read_region(call, arguments);
      finder_.emplace(reader_, region_, region::PassOptions{read_context(arguments)});
    }
  }

  size_t size() override {
    if (finder_) {
      found_ = finder_->finish();
      ids_ = region::tiles_of(found_);
      finder_.reset();
    }
    return ids_.size();
  }

  std::optional<TileId> tile_id(size_t index) const override { return ids_[index]; }

  std::shared_ptr<const format1::RegionTile> tile(size_t index) override {
    if (index == shaped_index_) return shaped_;
    reader_.prefetch_tiles(std::span(ids_).subspan(index, index == 0 ? ids_.size() : 1));
    const auto walked = reader_.tile(ids_[index]);
    const format2::TileRef& ref = reader_.tile_ref(ids_[index]);
    format1::RegionTile tile;
    tile.stored = {
        {reader_.root().data_offset + ref.range.offset, ref.range.length}, 0, format::Codec::zstd3, ref.check};
    tile.head = {region_.info().sample, region_.info().contig, {}, region_.info().haplotype};
    tile.nodes = walked->nodes;
    tile.links = links_of(*walked);
    tile.reference_bases = {region_.bases.start, region_.bases.start};
    const std::optional<u32> reference = place_reference(*walked, region_, tile.reference_bases);
    tile.head.core = tile.reference_bases;
    if (reference) spell(*walked, *reference, tile.reference);
    if (reference && walked->pieces[*reference].reverse) {
      std::ranges::reverse(tile.reference);
      for (Side& side : tile.reference) side ^= 1;
    }
    traversals_ = traversals_of(*walked, reference);
    for (const auto& [steps, sequences] : traversals_) {
      tile.traversals.steps.insert(tile.traversals.steps.end(), steps.begin(), steps.end());
      tile.traversals.starts.push_back(static_cast<u32>(tile.traversals.steps.size()));
      tile.traversals.weights.push_back(static_cast<u32>(sequences.size()));
    }
    shaped_index_ = index;
    return shaped_ = std::make_shared<const format1::RegionTile>(std::move(tile));
  }

  std::vector<format1::Group> groups(size_t index) override {
    std::vector<format1::Group> groups;
    for (const Check& digest : traversal_digests(*tile(index))) {
      groups.push_back({digest, format1::members_of(traversals_[groups.size()].sequences)});
    }
    return groups;
  }

  format1::RegionGraph graph() override {
    if (!subgraph_) subgraph_.emplace(reader_, found_);
    const auto add_node = [&](const WalkedTile& tile, u32 node) {
      nodes_.emplace(tile.nodes.ids[node], tile.nodes.sequence(node));
    };
    const auto add_link = [&](Link link, std::string_view, std::string_view) { links_.push_back(link.canonical()); };
    while (subgraph_->next_nodes(add_node) || subgraph_->next_links(add_link)) {
    }
    format1::RegionGraph graph{.links = links_};
    sort_unique(graph.links);
    for (const auto& [id, sequence] : nodes_) graph.nodes.add(id, sequence);
    add_reference(reader_, found_, region_, graph);
    return graph;
  }

 private:
  reader::Format2Reader reader_;
  region::Region region_;
  std::optional<region::PassFinder> finder_;
  region::Passes found_;
  std::vector<TileId> ids_;

  std::optional<region::Subgraph> subgraph_;
  std::map<NodeId, std::string> nodes_;
  std::vector<Link> links_;

  std::optional<size_t> shaped_index_;  // the last tile, since its groups are asked for next
  std::shared_ptr<const format1::RegionTile> shaped_;
  std::vector<Traversal> traversals_;
};

}  // namespace

std::unique_ptr<TileQuery> format2_tiles(Call& call, const Arguments& arguments) {
  return std::make_unique<Format2Tiles>(call, arguments);
}

}  // namespace pngr::wasm
