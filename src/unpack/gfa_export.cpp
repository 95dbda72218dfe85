#include "unpack/gfa_export.h"

#include "base/escape.h"
#include "base/number_text.h"
#include "graph/tile_links.h"
#include "output/gfa_lines.h"
#include "reader/archive_format.h"
#include "reader/store.h"
#include "unpack/path_pieces.h"
#include "unpack/segment_names.h"

namespace pngr::unpack {
namespace {

enum Style : u8 { kWalk, kPath };

Style style_of(const PathInfo& path, PathLines lines) {
  if (lines != PathLines::as_given) return lines == PathLines::walks ? kWalk : kPath;
  return path.line_name.empty() && path.haplotype != kNoHaplotype ? kWalk : kPath;
}

// All that comes before a path's steps.
std::string line_start(const PathInfo& path, Style style) {
  if (style == kWalk) return output::walk_line_start(path, path.interval());
  if (!path.line_name.empty()) return text("P\t{}\t", escape_controls(path.line_name));
  const std::string range = path.start == 0 ? "" : text(":{}-{}", path.start, path.interval().end);
  return text("P\t{}{}\t", escape_controls(path.name()), range);
}

class Exporter {
 public:
  Exporter(reader::Format2Reader& archive, const ExportOptions& options, const WriteText& write, Progress& progress)
      : options_(options),
        write_(write),
        progress_(progress),
        sweep_(archive, options.resources.threads, progress),
        paths_(archive.all_paths()) {
    for (const PathInfo& path : paths_) styles_.push_back(style_of(path, options.path_lines));
  }

  void run() {
    write_segments();
    PathSpeller speller(paths_, styles_, options_.resources.scratch(), sweep_.threads());
    write_links(speller);
    write_paths(speller);
  }

 private:
  void write_header() const {
    const bool has_walks = std::ranges::count(styles_, kWalk) != 0;
    write_(output::header_line(sweep_.archive().root().tagged_samples, has_walks ? "1.1" : "1.0"));
  }

  NodeList list_nodes() {
    struct Packed {
      Buffer nodes;
      u32 count;
      bool named;
    };
    NodeList nodes(options_.resources.scratch());
    u64 count = 0;
    bool named = false;
    sweep_.run(
        "reading_nodes",
        [&](const format2::TileRef& ref, Bytes stored, unsigned) {
          NamedTile tile = sweep_.decode(ref, stored);
          if (options_.nodes) tile.segments.clear();
          return Packed{NodeList::pack(tile, true), tile.nodes.size(), !tile.segments.empty()};
        },
        [&](const format2::TileRef&, const Packed& packed) {
          nodes.add(packed.nodes);
          count += packed.count;
          named |= packed.named;
        });
    if (named) names_.emplace(options_.resources.scratch(), count);
    progress_.phase("writing_segments", count, "nodes");
    return nodes;
  }

  void write_segments() {
    constexpr u64 kNodesInAReport = 4096;
    constexpr size_t kBytesInAWrite = size_t{64} << 10;
    NodeList nodes = list_nodes();
    write_header();
    std::string lines;
    u64 done = 0;
    nodes.for_each([&](const ListedNode& node) {
      const std::string_view name = names_ ? names_->add(node) : "";
      if (node.offset == 0) {
        lines += "S\t";
        if (names_) {
          lines += name;
        } else {
          append_number(lines, node.id);
        }
        lines += '\t';
      }
      lines += node.bases;
      if (node.last) lines += '\n';
      if (lines.size() >= kBytesInAWrite) {
        write_(lines);
        lines.clear();
      }
      if (++done % kNodesInAReport == 0) progress_.advance(kNodesInAReport);
    });
    write_(lines);
    if (!names_) return;
    names_->finish();
    if (names_->renamed() == 0) return;
    progress_.note(
        text("{} segments have the name of another, so their node ids were added, as in NAME.ID.", names_->renamed()));
  }

  // Whether a step on this handle is the first in its segment.
  [[nodiscard]] bool enters_segment(Handle handle) const {
    if (!names_) return true;
    const SegmentNames::Entry& entry = names_->find(node_of(handle));
    return is_reverse(handle) ? entry.last : entry.first;
  }

  void append_name(std::string& out, Handle handle) const {
    if (names_) {
      out += names_->name(names_->find(node_of(handle)));
    } else {
      append_number(out, node_of(handle));
    }
  }

  [[nodiscard]] std::string link_lines(const NamedTile& tile) const {
    std::string out;
    for (const Link link : links_of(tile)) {
      if (!enters_segment(link.to)) continue;
      out += "L\t";
      append_name(out, link.from);
      out += is_reverse(link.from) ? "\t-\t" : "\t+\t";
      append_name(out, link.to);
      out += is_reverse(link.to) ? "\t-\t0M\n" : "\t+\t0M\n";
    }
    return out;
  }

  // A step of a P line has its comma in front.
  void append_step(std::string& out, Handle handle, Style style) const {
    if (!enters_segment(handle)) return;
    const char arrow = is_reverse(handle) ? '<' : '>';
    out += style == kWalk ? arrow : ',';
    const size_t start = out.size();
    append_name(out, handle);
    if (names_) output::expect_spellable(std::string_view(out).substr(start), style == kPath);
    if (style == kPath) out += is_reverse(handle) ? '-' : '+';
  }

  void write_links(PathSpeller& speller) {
    sweep_.run(
        "writing_links",
        [&](const format2::TileRef& ref, Bytes stored, unsigned worker) {
          const WalkedTile tile = sweep_.walk(ref, stored, worker);
          const auto write_step = [&](std::string& out, u32 record, bool against, u8 style) {
            append_step(out, against ? flipped(tile.handle(record)) : tile.handle(record), static_cast<Style>(style));
          };
          return std::pair(link_lines(tile), speller.prepare(tile, write_step, worker));
        },
        [&](const format2::TileRef&, const std::pair<std::string, std::string>& made) {
          write_(made.first);
          speller.keep(made.second);
        });
    speller.finish();
  }

  void write_paths(const PathSpeller& speller) const {
    progress_.phase("writing_paths", paths_.size(), "paths");
    for (PathId path = 0; path < paths_.size(); ++path) {
      const auto style = static_cast<Style>(styles_[path]);
      write_(line_start(paths_[path], style));
      bool empty = true;
      speller.spell(path, [&](std::string_view steps) {
        write_(steps.substr(empty && style == kPath ? 1 : 0));
        empty = false;
      });
      if (empty) write_("*");
      write_(style == kWalk ? "\n" : "\t*\n");
      progress_.advance(1);
    }
  }

  const ExportOptions& options_;
  const WriteText& write_;
  Progress& progress_;
  TileSweep sweep_;
  std::vector<PathInfo> paths_;
  std::vector<u8> styles_;
  std::optional<SegmentNames> names_;  // unless all segments are named by their ids
};

}  // namespace

void export_gfa(reader::Store& store, const ExportOptions& options, const WriteText& write, Progress& progress) {
  store.naming_errors([&] {
    reader::Session session(store);
    if (reader::archive_format(session) == 1) {
      fail(ErrorKind::unsupported,
           "format 1 keeps only the graph near its references, and no whole paths. Encode the graph in format 2, or "
           "take a region with `pngr query`.");
    }
    reader::Format2Reader archive(session);
    Exporter(archive, options, write, progress).run();
  });
}

}  // namespace pngr::unpack
