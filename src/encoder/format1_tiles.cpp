#include "encoder/format1_tiles.h"

#include "base/fail.h"
#include "format/compress.h"
#include "io/parallel.h"
#include "source/neighbourhood.h"

namespace pngr::encoder {
namespace {

using format1::Manifest;

constexpr u64 kWindowsQueuedForAThread = 16;

struct StoredPayload {
  format1::Entry entry;
  format1::TileCounts counts;
  Buffer bytes;
};

// The tiles of one window: one, unless it had to be split.
struct Window {
  u32 manifest = 0;
  std::vector<StoredPayload> tiles;
  std::vector<NodeId> nodes;
};

// One thread's working memory.
class Cutter {
 public:
  Cutter(const source::Source& graph, const source::PackedGraph& packed, const Options& options)
      : options_(&options), neighbourhood_(graph, packed) {}

  // Halves the core until its tiles are within the limits.
  void cut(const source::MeasuredPath& path, const Manifest& manifest, Interval whole, Window& window) {
    for (std::vector<Interval> cores{whole}; !cores.empty();) {
      const Interval core = cores.back();
      cores.pop_back();
      const format1::TileCounts counts = at_place([&] { return manifest.label(core); },
                                                  [&] {
                                                    const format1::TileHead head =
                                                        neighbourhood_.select(path, core, format1::kMaxContext);
                                                    return encode_payload(head, neighbourhood_.rows(), payload_);
                                                  });
      if (payload_.size() <= options_->max_tile_bytes && counts.occurrences <= format1::kMaxOccurrences) {
        store(core, counts, window);
        continue;
      }
      if (core.length() <= options_->min_window_size) too_dense(manifest.label(core), counts);
      const u64 middle = core.start + (core.length() / 2);
      cores.insert(cores.end(), {{middle, core.end}, {core.start, middle}});
    }
  }

 private:
  void store(Interval core, const format1::TileCounts& counts, Window& window) const {
    Buffer bytes = format::compress(payload_.bytes(), options_->tile_codec());
    const format::Locator locator{{0, bytes.size()}, payload_.size(), options_->tile_codec(), check_of(bytes)};
    window.tiles.push_back({{core, locator}, counts, std::move(bytes)});
    window.nodes.reserve(neighbourhood_.rows().size());
    for (const format1::NodeRow& row : neighbourhood_.rows()) window.nodes.push_back(row.id);
  }

  [[noreturn]] void too_dense(const std::string& place, const format1::TileCounts& counts) const {
    if (counts.occurrences > format1::kMaxOccurrences) {
      fail(ErrorKind::limit,
           "paths visit the nodes at {} {} times, counting both directions, and a tile of format 1 holds at most {} "
           "visits. Use format 2, which can hold this graph.",
           place, counts.occurrences, format1::kMaxOccurrences);
    }
    fail(ErrorKind::limit,
         "the tile of {} has {} bytes, and the limit is {}. Raise --max-uncompressed-chunk-bytes, lower "
         "--min-window-size, or use format 2.",
         place, payload_.size(), options_->max_tile_bytes);
  }

  const Options* options_;
  source::Neighbourhood neighbourhood_;
  ByteWriter payload_;
};

// The number of each manifest's first window, and the total.
std::vector<u64> number_windows(std::span<const Manifest> manifests) {
  std::vector<u64> firsts{0};
  for (const Manifest& manifest : manifests) {
    firsts.push_back(firsts.back() + ceil_div(manifest.bases.end - manifest.grid_start, manifest.window_size));
  }
  return firsts;
}

}  // namespace

Format1Tiles write_tiles(const source::Source& graph, const source::PackedGraph& packed,
                         std::span<const source::MeasuredPath> paths, const Options& options, Format1Writer& writer,
                         Progress& progress) {
  const std::span<const Manifest> manifests = writer.manifests();
  const std::vector<u64> firsts = number_windows(manifests);
  std::vector<Cutter> cutters(options.threads, Cutter(graph, packed, options));
  const auto cut_window = [&](size_t number, unsigned worker) {
    Window window{static_cast<u32>(std::ranges::upper_bound(firsts, number) - firsts.begin() - 1)};
    const Manifest& manifest = manifests[window.manifest];
    const u64 start = manifest.grid_start + ((number - firsts[window.manifest]) * manifest.window_size);
    const u64 end = start + std::min(manifest.window_size, manifest.bases.end - start);
    cutters[worker].cut(paths[window.manifest], manifest, manifest.bases.clipped({start, end}), window);
    return window;
  };

  const source::NodeRange range = graph.node_range();
  Format1Tiles written{.stored_nodes = std::vector<bool>(range.size())};
  const auto write_window = [&](size_t, const Window& window) {
    for (const StoredPayload& tile : window.tiles) {
      writer.add_tile(window.manifest, tile.entry, tile.bytes);
      written.counts.push_back(tile.counts);
      progress.advance(tile.entry.core.length());
    }
    for (const NodeId node : window.nodes) written.stored_nodes[node - range.first] = true;
    written.splits += window.tiles.size() - 1;
  };
  const u64 queued =
      std::clamp<u64>(options.max_queued_bytes / options.max_tile_bytes, 1, kWindowsQueuedForAThread * options.threads);
  io::pipeline(firsts.back(), options.threads, queued, cut_window, write_window);
  writer.end_tiles();
  return written;
}

}  // namespace pngr::encoder
