#include "check/format2_validate.h"

#include <atomic>
#include <mutex>

#include "base/fail.h"
#include "check/coverage.h"
#include "check/format2_sections.h"
#include "check/format2_walks.h"
#include "check/validate.h"
#include "format2/path_list.h"

namespace pngr::check {
namespace {

using format2::TileRef;
using format2::TileSpan;

constexpr u64 kPrefetchBytes = u64{16} << 20;

struct TileResult {
  std::string damage;
  u64 nodes = 0;
  u64 bases = 0;
  u64 pieces = 0;
  u64 steps = 0;
  WalkCheck::Prepared prepared;
};

class Validator {
 public:
  Validator(reader::Format2Reader& archive, bool full, const unpack::Resources& resources, Progress& progress)
      : archive_(archive), root_(archive.root()), full_(full), resources_(resources), progress_(progress) {}

  Format2Findings run() {
    progress_.phase("index_validation", 0, "");
    check_table(root_.catalog, resources_.threads, [&](reader::Format2Reader& archive, u32 page) {
      std::ignore = archive.path(static_cast<PathId>(page * root_.catalog.unit));
    });
    if (is_sound()) paths_ = archive_.all_paths();
    packed_spans_.resize(paths_.size());
    const size_t damaged = found_.damage.size();
    check_table(root_.tiles, 1, [&](reader::Format2Reader& archive, u32 page) {
      const auto first = static_cast<TileId>(page * root_.tiles.unit);
      std::ignore = archive.tile_refs(first, first + 1);
    });
    if (found_.damage.size() == damaged) sweep_.emplace(archive_, resources_.threads, progress_);
    check_directory();
    check_names();
    check_sections();
    if (sweep_) check_tiles();
    if (is_sound()) attempt([&] { check_coverage(); });
    if (is_sound()) attempt([&] { check_walks(); });
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool is_sound() const noexcept { return found_.damage.empty(); }
  void report(std::string damage) {
    if (!damage.empty()) found_.damage.push_back(std::move(damage));
  }
  template <class Work>
  void attempt(const Work& work) {
    report(damage_in(work));
  }
  void cover(ByteRange in_data) { covered_.push_back({root_.data_offset + in_data.offset, in_data.length}); }

  template <class CheckPage>
  void check_table(const format2::PageTable& table, unsigned threads, const CheckPage& check_page) {
    for (u32 first = 0, end = 0; first < table.size(); first = end) {
      std::vector<reader::Want> wants;
      for (; end < table.size() && table.starts[end] - table.starts[first] < kPrefetchBytes; ++end) {
        cover(table.page(end));
        wants.push_back({covered_.back(), reader::Layer::directory});
      }
      archive_.session().release();
      archive_.session().prefetch(wants);
      const auto check = [&](size_t item, unsigned worker) {
        reader::Session session(archive_.session().store());
        reader::Format2Reader own(session);
        return damage_in([&] { check_page(worker == 0 ? archive_ : own, first + static_cast<u32>(item)); });
      };
      io::pipeline(end - first, threads, end - first, check,
                   [&](size_t, std::string damage) { report(std::move(damage)); });
    }
    found_.pages += table.size();
  }

  // The catalog is the authority; without it there is nothing to compare.
  void expect_in_catalog(PathId id, const PathInfo& info, std::string_view where) const {
    if (!paths_.empty() && paths_[id] != info) corrupt("{} and the catalog disagree on path {}", where, info.name());
  }

  void check_directory() {
    for (const format2::Reference& reference : root_.references) {
      attempt([&] { expect_in_catalog(reference.path, reference.info, "the root"); });
    }
    check_table(root_.directory, 1, [&](reader::Format2Reader& archive, u32 number) {
      const auto& reference =
          std::ranges::upper_bound(root_.references, number, {}, &format2::Reference::first_page)[-1];
      const auto page = archive.directory_page(reference, number);
      for (const TileRef& ref : page->tiles) {
        if (sweep_ && ref != sweep_->refs()[ref.id]) corrupt("directory page {} misplaces tile {}", number, ref.id);
      }
      if (!full_) return;
      const u64 start = (number - reference.first_page) * root_.directory.unit;
      const Interval own{start, start + std::min(root_.directory.unit, reference.info.length - start)};
      for (const TileSpan& span : page->spans) {
        if (span.bases.overlaps(own)) listed_spans_[reference.path].push_back({span.bases.clipped(own), span.tile});
      }
    });
  }

  void check_names() {
    std::set<std::string> listed_keys;
    for (const auto& listed : root_.references)
      listed_keys.insert(format2::name_key(listed.info.sample, listed.info.contig));
    const size_t damaged = found_.damage.size();
    std::atomic<u64> indexed = root_.references.size();
    std::mutex mutex;  // a damaged index may have one path on two pages
    const auto keep_spans = [&](PathId id, const Buffer& spans) {
      const std::scoped_lock lock(mutex);
      packed_spans_[id] = spans;
    };
    check_table(root_.names, resources_.threads, [&](reader::Format2Reader& archive, u32 number) {
      const auto page = archive.name_page(number);
      for (size_t entry = 0; entry < page->ids.size(); ++entry) {
        const PathInfo& info = page->paths[entry];
        expect_in_catalog(page->ids[entry], info, "the name index");
        const std::string key = format2::name_key(info.sample, info.contig);
        if (listed_keys.contains(key) || format2::name_page_of(key, root_.names.size()) != number) {
          corrupt("path {} does not belong on name index page {}", info.name(), number);
        }
        at_place([&] { return text("the name index entry of {}", info.name()); },
                 [&] { std::ignore = format2::unpack_spans(page->spans[entry], info.length, root_.tile_count); });
        if (full_ && !paths_.empty()) keep_spans(page->ids[entry], page->spans[entry]);
      }
      indexed += page->ids.size();
    });
    if (found_.damage.size() == damaged && indexed != root_.path_count) {
      report(text("it has {} paths, but its indexes have {}", root_.path_count, indexed.load()));
    }
  }

  void check_sections() {
    for (const format2::Section& section : root_.sections) {
      cover(section.descriptor.range);
      attempt([&] {
        const auto pages = at_place([&] { return text("section \"{}\"", section.type); },
                                    [&] { return check_section(archive_, section); });
        if (pages) covered_.insert(covered_.end(), pages->begin(), pages->end());
        if (!pages) found_.unknown_sections.push_back(section.type);
      });
      archive_.session().release();
    }
  }

  // What decoding alone cannot see.
  void check_bounds(const NamedTile& tile) const {
    if (tile.nodes.ids.front() < root_.first_node || tile.nodes.ids.back() >= root_.end_node) {
      corrupt("its nodes are not within the ids that the root states");
    }
    const auto is_tile = [&](TileId id) { return id < root_.tile_count; };
    if (!std::ranges::all_of(tile.successor_tiles, is_tile) ||
        !std::ranges::all_of(tile.inlets, is_tile, &Inlet::from_tile)) {
      corrupt("a link leads to a tile that the archive does not have");
    }
    for (const Piece& piece : tile.pieces) {
      if (paths_.empty() || piece.offset < paths_[piece.path].length) continue;
      corrupt("a piece lies past the end of path {}", paths_[piece.path].name());
    }
  }

  TileResult check_tile(const TileRef& ref, Bytes stored, unsigned worker) {
    TileResult result;
    result.damage = damage_in([&] {
      WalkedTile tile;
      if (full_) {
        tile = sweep_->walk(ref, stored, worker);
      } else {
        static_cast<NamedTile&>(tile) = sweep_->decode(ref, stored);
      }
      result = {{}, tile.nodes.size(), tile.nodes.bases.size(), tile.pieces.size(), tile.records.occurrences()};
      archive_.explain_tile(ref, [&] {
        check_bounds(tile);
        if (walks_) result.prepared = walks_->prepare(tile, worker);
      });
    });
    return result;
  }

  void check_tiles() {
    if (full_ && is_sound()) walks_.emplace(paths_, resources_);
    u64 nodes = 0;
    u64 bases = 0;
    sweep_->run(
        "archive_validation",
        [&](const TileRef& ref, Bytes stored, unsigned worker) { return check_tile(ref, stored, worker); },
        [&](const TileRef& ref, TileResult result) {
          cover(ref.range);
          report(std::move(result.damage));
          nodes += result.nodes;
          bases += result.bases;
          found_.tile_bytes += ref.range.length;
          found_.pieces += result.pieces;
          found_.steps += result.steps;
          if (walks_) walks_->keep(result.prepared);
        });
    if (!is_sound() || (nodes == root_.node_count && bases == root_.base_count)) return;
    report(text("its tiles have {} nodes and {} bases, but its root says {} and {}", nodes, bases, root_.node_count,
                root_.base_count));
  }

  // A gap may hold the pages of a section that is not known.
  void check_coverage() {
    covered_.push_back({root_.data_offset + root_.data_size, 0});
    std::ranges::sort(covered_);
    expect_covered(covered_, root_.data_offset, found_.unknown_sections.empty());
  }

  void check_walks() {
    if (!walks_) return;
    progress_.phase("path_validation", paths_.size(), "paths");
    walks_->check_nodes();
    io::parallel_for(paths_.size(), resources_.threads, [&](size_t index, unsigned) {
      const auto path = static_cast<PathId>(index);
      std::vector<TileSpan> spans;
      if (const auto listed = listed_spans_.find(path); listed != listed_spans_.end()) spans = listed->second;
      if (!packed_spans_[path].empty())
        spans = format2::unpack_spans(packed_spans_[path], paths_[path].length, root_.tile_count);
      walks_->check_path(path, std::move(spans));
      progress_.advance(1);
    });
  }

  reader::Format2Reader& archive_;
  const format2::Root& root_;
  bool full_;
  const unpack::Resources& resources_;
  Progress& progress_;
  Format2Findings found_;
  std::vector<ByteRange> covered_;  // from the start of the file
  std::vector<PathInfo> paths_;     // empty if the catalog is damaged
  std::map<PathId, std::vector<TileSpan>> listed_spans_;
  std::vector<Buffer> packed_spans_;
  std::optional<unpack::TileSweep> sweep_;  // unless the tile table is damaged
  std::optional<WalkCheck> walks_;
};

}  // namespace

Format2Findings validate_format2(reader::Format2Reader& archive, bool full, const unpack::Resources& resources,
                                 Progress& progress) {
  return Validator(archive, full, resources, progress).run();
}

}  // namespace pngr::check
