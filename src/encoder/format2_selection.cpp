#include "encoder/format2_selection.h"

#include <utility>

#include "driver/open.h"
#include "encoder/format2_encoder.h"
#include "io/buckets.h"
#include "reader/archive_format.h"
#include "region/pass_finder.h"
#include "region/spans.h"
#include "source/excerpt.h"

namespace pngr::encoder {
namespace {

using PathKey = std::tuple<std::string, u64, std::string>;

PathKey key_of(const PathInfo& path) { return {path.name(), path.start, path.line_name}; }

const PathInfo& queried_path(const source::Source& graph, const References& references) {
  const auto rank = [&](PathId path) { return std::ranges::find(references.samples, graph.paths()[path].sample); };
  return graph.paths()[std::ranges::min(references.selected, {}, rank)];
}

// The bases of the segments in which the queried path meets the selection or its context.
Interval anchor_bases(const source::Source& graph, const PathInfo& queried, const Selection& selection) {
  const Interval asked{selection.start.value_or(0), selection.end.value_or(UINT64_MAX)};
  const Interval widened = region::widened(asked, region::kDefaultContext);
  Interval anchors{UINT64_MAX, 0};
  bool met = false;
  for (PathId path = 0; path < graph.paths().size(); ++path) {
    if (!graph.paths()[path].same_name(queried)) continue;
    Interval segment{graph.paths()[path].start, graph.paths()[path].start};
    source::for_each_step(graph, path, [&](Handle step) {
      segment.end += graph.length(node_of(step));
      const Segment part = graph.segment(node_of(step)).value_or(Segment());
      if (is_reverse(step) ? part.offset != 0 : !part.last) return;
      if (segment.overlaps(widened))
        anchors = {std::min(anchors.start, segment.start), std::max(anchors.end, segment.end)};
      met |= segment.overlaps(asked);
      segment.start = segment.end;
    });
  }
  if (met) return anchors;
  fail(ErrorKind::not_found, "{}: {} has no base between --start and --end, which count from 0 on that contig",
       graph.file_name(), queried.name());
}

region::Passes find_passes(reader::Format2Reader& archive, const PathInfo& queried, Interval anchors) {
  std::vector<reader::NamedPath> paths = archive.find_paths(queried.sample, queried.contig);
  std::erase_if(paths, [&](const reader::NamedPath& path) { return !path.info.same_name(queried); });
  region::Region region{queried.name(), region::Fragments(std::move(paths)), anchors};
  return region::PassFinder(archive, std::move(region), {.context = 0}).finish();
}

// The steps of a leg that lie within `offsets` of its path, in the path's direction.
std::vector<Handle> steps_of(const WalkedTile& tile, const region::Leg& leg, Interval offsets,
                             region::SliceCursor& cursor) {
  std::vector<Handle> steps;
  const bool against = tile.pieces[leg.piece].reverse;
  const Interval wanted = region::piece_offsets(tile, leg, offsets);
  cursor.for_each(tile, leg.piece, wanted, [&](Slice slice, u64 offset) {
    region::Span{&tile, region::cut_slice(tile, slice, offset, wanted), false}.steps(
        [&](u32 record, bool reverse) { steps.push_back(handle_of(tile.nodes.ids[record], reverse != against)); });
  });
  if (against) std::ranges::reverse(steps);
  return steps;
}

// Sorts the steps by pass, a tile at a time, so that a region of any size needs only one tile in memory.
void sort_steps(reader::Format2Reader& archive, const region::Passes& found, io::Buckets& buckets) {
  std::vector<std::tuple<TileId, u32, u32>> legs;  // with their passes and their numbers
  for (u32 number = 0; number < found.passes.size(); ++number) {
    const region::Pass& pass = found.passes[number];
    for (u32 leg = pass.first_leg; leg < pass.end_leg; ++leg) legs.emplace_back(found.legs[leg].tile, number, leg);
  }
  std::ranges::sort(legs);
  std::shared_ptr<const WalkedTile> tile;
  region::SliceCursor cursor;
  ByteWriter out;
  for (const auto& [id, number, leg] : legs) {
    if (!tile || tile->id != id) {
      archive.session().release();
      tile = archive.tile(id);
    }
    const region::Pass& pass = found.passes[number];
    const std::vector<Handle> steps = steps_of(*tile, found.legs[leg], found.offsets(pass, pass.bases), cursor);
    out.clear();
    out.varint(leg - pass.first_leg);
    out.varint(steps.size());
    for (Handle previous = 0; const Handle step : steps) out.delta(step, std::exchange(previous, step));
    buckets.add(0, number, out.bytes());
  }
  buckets.finish();
}

std::vector<Handle> joined_steps(const io::Buckets& buckets, u32 pass, size_t leg_count) {
  ByteWriter bytes;
  buckets.read(pass, bytes);
  std::vector<std::vector<Handle>> legs(leg_count);
  for (ByteReader in(bytes.bytes()); !in.done();) {
    std::vector<Handle>& steps = legs[in.varint()];
    steps.resize(in.varint());
    for (Handle previous = 0; Handle& step : steps) step = previous = in.delta(previous);
  }
  std::vector<Handle> joined;
  for (const std::vector<Handle>& steps : legs) joined.insert(joined.end(), steps.begin(), steps.end());
  return joined;
}

// Adds the passes to `excerpt`, and returns the references among them.
References add_passes(reader::Format2Reader& archive, const region::Passes& found, const source::Source& graph,
                      const References& whole, const io::Path& scratch_dir, source::Excerpt& excerpt) {
  std::map<PathKey, bool> is_selected;  // for each reference
  for (const PathId id : whole.all)
    is_selected[key_of(graph.paths()[id])] = std::ranges::binary_search(whole.selected, id);
  io::Buckets buckets(scratch_dir, found.passes.size(), 1);
  sort_steps(archive, found, buckets);
  References references;
  std::set<std::string> samples;
  for (u32 number = 0; number < found.passes.size(); ++number) {
    const region::Pass& pass = found.passes[number];
    PathInfo path = found.info(pass);
    if (const auto reference = is_selected.find(key_of(path)); reference != is_selected.end()) {
      references.all.push_back(number);
      if (reference->second) references.selected.push_back(number);
      samples.insert(path.sample);
    }
    if (pass.bases != path.interval()) path.line_name.clear();  // it may hold the whole path's range
    path.start = pass.bases.start;
    path.length = 0;
    excerpt.add_path(std::move(path), joined_steps(buckets, number, found.legs_of(pass).size()));
  }
  excerpt.finish();
  std::ranges::copy_if(whole.samples, std::back_inserter(references.samples),
                       [&](const std::string& sample) { return samples.contains(sample); });
  return references;
}

}  // namespace

// Passes are found far sooner in tiles than by following every path, so the whole contig is encoded first.
Summary encode_format2_region(const source::Source& graph, const References& references, const Options& options,
                              io::OutputFile& out, Progress& progress) {
  const PathInfo& queried = queried_path(graph, references);
  const Interval anchors = anchor_bases(graph, queried, options.selection);
  const Options whole_contig{.selection = {.contig = options.selection.contig},
                             .threads = options.threads,
                             .max_queued_bytes = options.max_queued_bytes,
                             .scratch_dir = options.scratch_dir};
  io::OutputFile contig(options.scratch_dir / (options.output.filename().string() + ".contig"), {.replace = true});
  encode_format2(graph, references, whole_contig, contig, progress);

  progress.phase("finding_passes", 0, "");
  const auto store = driver::open_archive(contig.flushed());
  reader::Session session(*store);
  reader::Format2Reader archive(session);
  source::Excerpt excerpt(graph, options.scratch_dir);
  const References within =
      add_passes(archive, find_passes(archive, queried, anchors), graph, references, options.scratch_dir, excerpt);
  return encode_format2(excerpt, within, options, out, progress);
}

std::vector<PathId> paths_not_in(const source::Source& graph, std::span<const std::string> archives) {
  std::set<PathKey> held;
  for (const std::string& location : archives) {
    const auto store = driver::open_archive(location);
    try {
      store->naming_errors([&] {
        reader::Session session(*store);
        if (reader::archive_format(session) != 2) fail(ErrorKind::unsupported, "--without needs archives of format 2");
        for (const PathInfo& path : reader::Format2Reader(session).all_paths()) held.insert(key_of(path));
      });
    } catch (const Error& error) {
      // A `corrupt` error would be taken to mean that the graph is damaged.
      fail(error.kind() == ErrorKind::corrupt ? ErrorKind::unsupported : error.kind(), "{}", error.what());
    }
  }
  std::vector<PathId> ids;
  for (PathId id = 0; id < graph.paths().size(); ++id) {
    if (!held.contains(key_of(graph.paths()[id]))) ids.push_back(id);
  }
  return ids;
}

}  // namespace pngr::encoder
