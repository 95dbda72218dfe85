#include "source/gfa.h"

#include <atomic>

#include "io/parallel.h"
#include "source/gfa_paths.h"

namespace pngr::source {
namespace {

// The link table is brought up to date between rounds, so that a link with no L line is not found again and again.
constexpr u64 kRoundBytes = u64{4} << 20;

// The handle that comes after `handle` within a segment that was cut.
Handle along(Handle handle) noexcept { return is_reverse(handle) ? handle - 2 : handle + 2; }

size_t round_end(std::span<const StepChunk> chunks, size_t first) {
  size_t end = first + 1;
  while (end < chunks.size() && chunks[end].range.offset - chunks[first].range.offset < kRoundBytes) ++end;
  return end;
}

}  // namespace

struct Gfa::Resolved {
  u64 steps = 0;
  u64 bases = 0;
  std::vector<Link> unlisted;
  ByteWriter handles;  // only if the nodes are renumbered
};

Gfa::Gfa(io::File file, const OpenOptions& options, Progress& progress)
    : scan_(scan_gfa(std::move(file), options, progress)),
      nodes_(scan_, options),
      links_(nodes_.range(), options.scratch_dir),
      visits_(options.scratch_dir, nodes_.range().size()) {
  resolve_links(options.scratch_dir);
  if (scan_.paths.empty()) add_stable_paths(scan_, nodes_, links_);
  scan_.stable_places = io::ScratchStream(options.scratch_dir);
  const std::vector<u64> lengths = resolve_paths(options, progress);
  paths_ = name_paths(scan_, lengths, progress);
  std::string unstored;
  for (const std::string& kind : scan_.facts.unstored) unstored += (unstored.empty() ? "" : ", ") + kind;
  if (!unstored.empty()) progress.note(text("{}: an archive does not store its {}.", file_name(), unstored));
}

void Gfa::resolve_links(const io::Path& scratch_dir) {
  u64 line = 0;
  Handle previous = 0;
  u32 near = 0;
  const auto read_links = [&] {
    for (ByteReader in(scan_.links.bytes()); !in.done();) {
      line += in.varint();
      const Handle from = nodes_.find(take_step(in, previous), near).last;
      links_.add({from, nodes_.find(take_step(in, previous), near).first});
    }
  };
  at_place([&] { return line_place(file_name(), line); }, read_links);
  scan_.links = io::ScratchStream(scratch_dir);
  for (u32 segment = 0; nodes_.renumbered() && segment < scan_.facts.segments; ++segment) {
    const auto [first, last] = nodes_.ends(segment, false);
    for (Handle handle = first; handle != last; handle = along(handle)) links_.add({handle, along(handle)});
  }
  links_.update();
}

Gfa::Resolved Gfa::resolve_chunk(const StepChunk& chunk) const {
  Resolved resolved;
  const NodeId first_node = nodes_.range().first;
  const bool renumbered = nodes_.renumbered();
  ByteReader in(scan_.packed.bytes(chunk));
  Handle last_number = 0;
  Handle last_written = 0;
  u32 near = 0;
  Handle before = kPathEnd;
  if (chunk.continues) {
    before = nodes_.find(take_step(in, last_number), near).last;
    if (renumbered) put_handle(resolved.handles, before, last_written);
  }
  while (!in.done()) {
    const auto [first, last] = nodes_.find(take_step(in, last_number), near);
    if (before != kPathEnd && !links_.has({before, first})) resolved.unlisted.push_back({before, first});
    for (Handle handle = first;; handle = along(handle)) {
      std::atomic_ref(visits_[node_of(handle) - first_node]).fetch_add(1, std::memory_order_relaxed);
      resolved.bases += nodes_.length(node_of(handle));
      if (renumbered) put_handle(resolved.handles, handle, last_written);
      if (handle == last) break;
    }
    ++resolved.steps;
    before = last;
  }
  return resolved;
}

std::vector<u64> Gfa::resolve_paths(const OpenOptions& options, Progress& progress) {
  progress.phase("checking_paths", scan_.packed.steps.size(), "bytes");
  const std::span<const StepChunk> chunks = scan_.packed.chunks;
  std::vector<u64> lengths(scan_.paths.size());
  PackedPaths renumbered{io::ScratchStream(options.scratch_dir)};
  for (size_t first = 0; first < chunks.size();) {
    const std::span<const StepChunk> round = chunks.subspan(first, round_end(chunks, first) - first);
    const auto resolve = [&](size_t item, unsigned) {
      return at_place([&] { return line_place(file_name(), scan_.paths[round[item].path].line); },
                      [&] { return resolve_chunk(round[item]); });
    };
    const auto keep = [&](size_t item, const Resolved& resolved) {
      lengths[round[item].path] += resolved.bases;
      scan_.facts.steps += resolved.steps;
      for (const Link link : resolved.unlisted) links_.add(link);
      if (nodes_.renumbered()) renumbered.add(resolved.handles.bytes(), round[item].path, round[item].continues);
      progress.advance(round[item].range.length);
    };
    io::pipeline(round.size(), options.threads, size_t{4} * options.threads, resolve, keep);
    if (links_.is_stale()) links_.update();
    first += round.size();
  }
  links_.update();
  renumbered.steps.finish();
  if (nodes_.renumbered()) scan_.packed = std::move(renumbered);
  return lengths;
}

// A cursor's `landmark` is its chunk, and its `index` the bytes of that chunk that have been read.
void Gfa::enter_chunk(PathCursor& cursor, size_t chunk) const {
  const Bytes bytes = scan_.packed.bytes(scan_.packed.chunks[chunk]);
  ByteReader in(bytes);
  cursor.handle = take_handle(in, 0);
  if (scan_.packed.chunks[chunk].continues) cursor.handle = take_handle(in, cursor.handle);
  cursor.index = bytes.size() - in.remaining();
  cursor.landmark = chunk;
}

PathCursor Gfa::path_start(PathId path) const {
  const std::vector<StepChunk>& chunks = scan_.packed.chunks;
  const auto first = std::ranges::lower_bound(chunks, path, {}, &StepChunk::path);
  PathCursor cursor;
  if (first != chunks.end() && first->path == path) enter_chunk(cursor, static_cast<size_t>(first - chunks.begin()));
  return cursor;
}

size_t Gfa::read_steps(PathCursor& cursor, std::span<Handle> steps) const {
  const std::vector<StepChunk>& chunks = scan_.packed.chunks;
  size_t count = 0;
  while (count < steps.size() && cursor.handle != kPathEnd) {
    const Bytes bytes = scan_.packed.bytes(chunks[cursor.landmark]);
    ByteReader in(bytes.subspan(cursor.index));
    Handle handle = cursor.handle;
    for (; count < steps.size() && !in.done(); handle = take_handle(in, handle)) steps[count++] = handle;
    cursor.handle = handle;
    cursor.index = bytes.size() - in.remaining();
    if (count == steps.size()) break;
    steps[count++] = handle;
    cursor.handle = kPathEnd;
    const size_t next = cursor.landmark + 1;
    if (next < chunks.size() && chunks[next].continues) enter_chunk(cursor, next);
  }
  cursor.steps += count;
  return count;
}

std::optional<Segment> Gfa::segment(NodeId node) const {
  return nodes_.renumbered() ? std::optional(nodes_.segment(node)) : std::nullopt;
}

}  // namespace pngr::source
