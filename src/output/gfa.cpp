// A region as GFA 1.1.
#include <map>

#include "base/escape.h"
#include "base/fail.h"
#include "base/number_text.h"
#include "output/gfa_lines.h"
#include "output/streams.h"
#include "region/pass_finder.h"
#include "region/speller.h"
#include "region/subgraph.h"
#include "region/typed_region.h"

namespace pngr::output {
namespace {

class GfaStream : public TextStream {
 public:
  GfaStream(reader::Format2Reader& reader, std::span<const region::Region> regions, const QueryOptions& options)
      : reader_(&reader), regions_(regions), options_(&options) {}

  bool next(std::string& out) override {
    if (searched_ < regions_.size()) {
      search_region();
    } else if (!graph_) {
      begin(out);
    } else if (!graph_->next_nodes([&](const WalkedTile& tile, u32 node) { append_segment(out, tile, node); }) &&
               !graph_->next_links([&](Link link, auto from, auto to) { append_link(out, link, from, to); })) {
      speller_->prepare();
      speller_->write(
          out, out.size() + kChunkBytes, [&](size_t pass) { out += line_start(found_.passes[pass]); },
          [&](size_t) { out += options_->p_lines ? "\t*\n" : "\n"; }, options_->p_lines ? 1 : 0);
      return !speller_->done();
    }
    return true;
  }

 private:
  void search_region() {
    if (!finder_) {
      if (searched_ == prefetched_) {
        prefetched_ += region::prefetch_regions(*reader_, regions_.subspan(searched_), options_->context);
      }
      finder_.emplace(*reader_, regions_[searched_], region::PassOptions{options_->context, options_->samples});
    }
    add_passes(finder_->finish());
    finder_.reset();
    if (++searched_ < regions_.size()) reader_->session().release();
  }

  // Regions that lie close together may find the same pass.
  void add_passes(region::Passes more) {
    notes.insert(notes.end(), more.notes.begin(), more.notes.end());
    if (regions_.size() == 1) {
      found_ = std::move(more);
      return;
    }
    for (region::Pass pass : more.passes) {
      if (!seen_.emplace(pass.path, pass.bases).second) continue;
      const auto [name, is_new] = name_of_.try_emplace(pass.path, static_cast<u32>(found_.paths.size()));
      if (is_new) {
        found_.paths.push_back(more.info(pass));
        found_.names.push_back(more.names[pass.name]);
      }
      const auto legs = more.legs_of(pass);
      pass.name = name->second;
      pass.first_leg = static_cast<u32>(found_.legs.size());
      found_.legs.insert(found_.legs.end(), legs.begin(), legs.end());
      pass.end_leg = static_cast<u32>(found_.legs.size());
      found_.passes.push_back(pass);
    }
  }

  void begin(std::string& out) {
    std::vector<std::string> tagged = reader_->root().reference_samples;
    std::erase_if(tagged, [&](const std::string& sample) {
      return sample == kGenericSample || std::ranges::count(found_.paths, sample, &PathInfo::sample) == 0;
    });
    out += header_line(tagged);
    graph_.emplace(*reader_, found_);
    speller_.emplace(*reader_, found_, region::pass_spellings(found_),
                     [this](std::string& text, const WalkedTile& tile, u32 node, bool reverse) {
                       append_step(text, tile, node, reverse);
                     });
  }

  void append_name(std::string& out, const WalkedTile& tile, u32 node) const {
    if (options_->node_ids || tile.segments.empty()) return append_number(out, tile.nodes.ids[node]);
    std::string name;
    region::append_segment_name(name, tile, node);
    out += escape_controls(name);
  }

  void append_segment(std::string& out, const WalkedTile& tile, u32 node) {
    out += "S\t";
    const size_t start = out.size();
    append_name(out, tile, node);
    const bool named = !tile.segments.empty();
    if (named && !options_->node_ids) check_name(out.substr(start));
    out += '\t';
    out += tile.nodes.sequence(node);
    if (named && (options_->node_ids || !tile.segments[node].whole())) {
      out += text("\tSN:Z:{}\tSO:i:{}", escape_controls(tile.segments[node].name), tile.segments[node].offset);
    }
    out += '\n';
  }

  // Names are unique within a contig, but the parts of a merged archive may share them.
  void check_name(const std::string& name) {
    expect_spellable(name, options_->p_lines);
    if (regions_.size() > 1 && !segment_names_.insert(name).second) {
      fail(ErrorKind::unsupported, "two of the regions have different segments named \"{}\". Use --nodes.", name);
    }
  }

  void append_link(std::string& out, Link link, std::string_view from, std::string_view to) const {
    if (options_->node_ids) return append_link_line(out, link);
    append_link_line(out, link, escape_controls(from), escape_controls(to));
  }

  // A step of a P line has its comma in front.
  void append_step(std::string& out, const WalkedTile& tile, u32 node, bool reverse) const {
    const char arrow = reverse ? '<' : '>';
    out += options_->p_lines ? ',' : arrow;
    append_name(out, tile, node);
    if (options_->p_lines) out += reverse ? '-' : '+';
  }

  [[nodiscard]] std::string line_start(const region::Pass& pass) const {
    if (!options_->p_lines) return walk_line_start(found_.info(pass), pass.bases);
    return "P\t" + region::region_text(escape_controls(found_.names[pass.name]), pass.bases) + '\t';
  }

  reader::Format2Reader* reader_;
  std::span<const region::Region> regions_;
  const QueryOptions* options_;
  size_t searched_ = 0;
  size_t prefetched_ = 0;
  std::optional<region::PassFinder> finder_;
  region::Passes found_;
  std::optional<region::Subgraph> graph_;
  std::optional<region::Speller> speller_;

  // Only for several regions.
  std::set<std::pair<PathId, Interval>> seen_;
  std::map<PathId, u32> name_of_;
  std::set<std::string> segment_names_;
};

}  // namespace

Stream open_gfa(reader::Format2Reader& reader, std::span<const region::Region> regions, const QueryOptions& options) {
  return std::make_unique<GfaStream>(reader, regions, options);
}

}  // namespace pngr::output
