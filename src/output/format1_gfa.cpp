// Regions of format 1 as GFA 1.1. A walk may only step on segments of the file, so each tile's traversals are cut to
// the region's nodes. They are never joined across tiles.
#include <set>

#include "base/escape.h"
#include "base/number_text.h"
#include "base/text.h"
#include "output/format1_feed.h"
#include "output/format1_streams.h"
#include "output/gfa_lines.h"
#include "region/typed_region.h"

namespace pngr::output {
namespace {

using format1::Side;
using Steps = std::span<const Side>;

constexpr std::string_view kAnonymousSample = "unknown";

// The parts of a tile's traversals that spell the same steps within the region.
struct CutWalk {
  u64 weight = 0;
  std::map<std::pair<PathId, bool>, u64> members;  // by path and direction
};

struct ByContent {
  bool operator()(Steps one, Steps other) const noexcept { return std::ranges::lexicographical_compare(one, other); }
};

std::map<Steps, CutWalk, ByContent> cut_traversals(const Format1Feed::Item& item, const NodeTable& selected) {
  const format1::RegionTile& tile = *item.tile;
  std::vector<u8> is_selected(tile.nodes.size());
  std::ranges::transform(tile.nodes.ids, is_selected.begin(), [&](NodeId id) { return selected.find(id).has_value(); });
  const auto is_inside = [&](Side step) { return is_selected[step / 2] != 0; };
  std::map<Steps, CutWalk, ByContent> walks;
  for (size_t traversal = 0; traversal < tile.traversals.size(); ++traversal) {
    const Steps steps = tile.traversals.steps_of(traversal);
    for (auto first = std::ranges::find_if(steps, is_inside); first != steps.end();) {
      const auto end = std::find_if_not(first, steps.end(), is_inside);
      CutWalk& walk = walks[{first, end}];
      first = std::find_if(end, steps.end(), is_inside);
      walk.weight += tile.traversals.weights[traversal];
      if (item.members == nullptr) continue;
      for (const format1::Member& member : item.members->of(traversal).members) {
        walk.members[{member.path, member.reverse}] += member.multiplicity;
      }
    }
  }
  return walks;
}

class GfaStream : public TextStream {
 public:
  GfaStream(reader::Session& session, std::span<const region::Region> regions, const QueryOptions& options)
      : session_(&session), regions_(regions), options_(&options) {}

  bool next(std::string& out) override {
    if (!feed_) feed_.emplace(*session_, regions_[done_], options_->context);
    if (!has_graph_) {
      has_graph_ = feed_->merge();
      if (has_graph_) append_graph(out, *feed_);
    } else if (const std::optional<Format1Feed::Item> item = feed_->next_tile()) {
      append_tile(out, *feed_, *item);
    } else {
      feed_.reset();
      has_graph_ = false;
      ++done_;
    }
    return done_ < regions_.size();
  }

 private:
  // Regions may overlap, and then share their lines.
  template <class T>
  bool is_new(std::set<T>& seen, const T& item) const {
    return regions_.size() == 1 || seen.insert(item).second;
  }

  void append_header(std::string& out) const {
    std::vector<std::string> samples;
    for (const region::Region& region : regions_) {
      if (!region.info().is_generic()) samples.push_back(region.info().sample);
    }
    sort_unique(samples);
    out += header_line(samples);
  }

  void append_graph(std::string& out, const Format1Feed& feed) {
    if (done_ == 0) append_header(out);
    const format1::RegionGraph& graph = feed.graph();
    for (u32 node = 0; node < graph.nodes.size(); ++node) {
      if (!is_new(nodes_, graph.nodes.ids[node])) continue;
      out += "S\t";
      append_number(out, graph.nodes.ids[node]);
      out.append("\t").append(escape_controls(graph.nodes.sequence(node))).append("\n");
    }
    for (const Link link : graph.links) {
      if (is_new(links_, link)) append_link_line(out, link);
    }
    PathInfo path = regions_[done_].info();
    if (!path.is_generic()) path.haplotype = static_cast<u32>(feed.haplotype());
    const std::vector<std::string> texts = step_texts(graph.nodes);
    for (const Format1Feed::Stretch& stretch : feed.reference()) {
      if (!is_new(references_, {path.name(), stretch.bases})) continue;
      append_walk(out, path, stretch.bases, texts, stretch.steps);
      out += '\n';
    }
  }

  void append_tile(std::string& out, const Format1Feed& feed, const Format1Feed::Item& item) {
    const format1::RegionTile& tile = *item.tile;
    const std::vector<std::string> texts = step_texts(tile.nodes);
    for (const auto& [steps, walk] : cut_traversals(item, feed.graph().nodes)) {
      u64 length = 0;
      for (const Side step : steps) length += tile.nodes.length(step / 2);
      append_walk(out, {std::string(kAnonymousSample), ++anonymous_, tile.head.contig}, {0, length}, texts, steps);
      out += text("\tWT:i:{}\tTS:i:{}\tTE:i:{}", walk.weight, tile.head.core.start, tile.head.core.end);
      for (std::string_view lead = "\tPN:Z:"; const auto& [member, count] : walk.members) {
        out.append(lead).append(escape_letters(feed.path(member.first).canonical_name, ","));
        out += member.second ? '-' : '+';
        if (count > 1) out += text("*{}", count);
        lead = ",";
      }
      out += '\n';
    }
  }

  // For each side. A step of a P line has its comma behind it.
  [[nodiscard]] std::vector<std::string> step_texts(const NodeTable& nodes) const {
    std::vector<std::string> texts;
    for (const NodeId id : nodes.ids) {
      const std::string name = std::to_string(id);
      texts.push_back(options_->p_lines ? name + "+," : '>' + name);
      texts.push_back(options_->p_lines ? name + "-," : '<' + name);
    }
    return texts;
  }

  // All of a line but its tags and its end.
  void append_walk(std::string& out, const PathInfo& path, Interval bases, std::span<const std::string> texts,
                   Steps steps) const {
    out += options_->p_lines ? "P\t" + region::region_text(escape_controls(path.name()), bases) + '\t'
                             : walk_line_start(path, bases);
    for (const Side step : steps) out += texts[step];
    if (options_->p_lines) out.replace(out.size() - 1, 1, "\t*");
  }

  reader::Session* session_;
  std::span<const region::Region> regions_;
  const QueryOptions* options_;
  size_t done_ = 0;
  std::optional<Format1Feed> feed_;
  bool has_graph_ = false;
  u32 anonymous_ = 0;

  // Only for several regions.
  std::set<NodeId> nodes_;
  std::set<Link> links_;
  std::set<std::pair<std::string, Interval>> references_;
};

}  // namespace

Stream open_format1_gfa(reader::Session& session, std::span<const region::Region> regions,
                        const QueryOptions& options) {
  return std::make_unique<GfaStream>(session, regions, options);
}

}  // namespace pngr::output
