#include "unpack/path_pieces.h"

#include "base/fail.h"

namespace pngr::unpack {
namespace {

constexpr size_t kMostStyles = 4;
constexpr size_t kPartBytes = size_t{64} << 10;

// Appends the steps of the whole spine in one direction, and returns where each begins, and where the last ends.
std::vector<size_t> write_spine(const Walks& walks, bool against, u8 style, const PathSpeller::WriteStep& write,
                                std::string& out) {
  std::vector<size_t> starts{out.size()};
  starts.reserve(walks.spine.size() + 1);
  for (size_t place = 0; place < walks.spine.size(); ++place) {
    write(out, walks.spine[against ? walks.spine.size() - 1 - place : place], against, style);
    starts.push_back(out.size());
  }
  return starts;
}

}  // namespace

PathPieces::PathPieces(std::span<const PathInfo> paths, const io::Path& scratch_dir, unsigned threads)
    : paths_(paths), buckets_(scratch_dir, paths.size(), threads) {}

void PathPieces::add(const WalkedTile& tile, u32 piece, Bytes note, unsigned worker) {
  thread_local ByteWriter out;
  out.clear();
  out.varint(tile.pieces[piece].offset);
  out.varint(tile.piece_lengths[piece]);
  out.varint(tile.id);
  out.short_text(as_text(note));
  buckets_.add(worker, tile.pieces[piece].path, out.bytes());
}

void PathPieces::for_each(PathId path, const Visit& visit) const {
  struct Entry {
    u64 offset;
    u64 length;
    TileId tile;
    std::string_view note;
  };
  ByteWriter bytes;
  buckets_.read(path, bytes);
  std::vector<Entry> entries;
  for (ByteReader in(bytes.bytes()); !in.done();) {
    entries.push_back({in.varint(), in.varint(), in.varint32(), in.short_text()});
  }
  std::ranges::sort(entries, {}, [](const Entry& entry) { return std::pair(entry.offset, entry.tile); });
  const PathInfo& info = paths_[path];
  u64 reached = 0;
  for (const Entry& entry : entries) {
    if (entry.offset != reached) {
      corrupt("path {} has reached {}, but its next piece, in tile {}, starts at {}", info.name(), info.start + reached,
              entry.tile, info.start + entry.offset);
    }
    reached += entry.length;
    visit(entry.tile, {entry.offset, reached}, ByteReader(as_bytes(entry.note)));
  }
  if (reached != info.length)
    corrupt("path {} has {} bases, but its pieces have {}", info.name(), info.length, reached);
}

PathSpeller::PathSpeller(std::span<const PathInfo> paths, std::vector<u8> styles, const io::Path& scratch_dir,
                         unsigned threads)
    : styles_(std::move(styles)), pieces_(paths, scratch_dir, threads), texts_(scratch_dir) {}

std::string PathSpeller::prepare(const WalkedTile& tile, const WriteStep& write, unsigned worker) {
  std::string texts;
  std::array<std::vector<size_t>, 2 * kMostStyles> spines;
  const size_t places = tile.walks.spine.size();
  ByteWriter note;
  for (u32 piece = 0; piece < tile.pieces.size(); ++piece) {
    const bool against = tile.pieces[piece].reverse;
    const u8 style = styles_[tile.pieces[piece].path];
    std::vector<size_t>& starts = spines[(2 * style) + (against ? 1 : 0)];
    if (starts.empty()) starts = write_spine(tile.walks, against, style, write, texts);
    note.clear();
    size_t reached = 0;
    const std::span<const Slice> slices = tile.walks.slices_of(piece);
    for (size_t index = 0; index < slices.size(); ++index) {
      const Slice slice = slices[against ? slices.size() - 1 - index : index];
      const size_t begin = starts[against ? places - slice.end : slice.begin];
      note.delta(begin, reached);
      reached = starts[against ? places - slice.begin : slice.end];
      note.varint(reached - begin);
    }
    pieces_.add(tile, piece, note.bytes(), worker);
  }
  return texts;
}

void PathSpeller::keep(std::string_view prepared) {
  text_starts_.push_back(texts_.size());
  texts_.append(as_bytes(prepared));
}

void PathSpeller::finish() {
  pieces_.finish();
  texts_.finish();
}

void PathSpeller::spell(PathId path, const std::function<void(std::string_view)>& take) const {
  thread_local ByteWriter part;
  part.clear();
  const Bytes texts = texts_.bytes();
  pieces_.for_each(path, [&](TileId tile, Interval, ByteReader note) {
    for (u64 reached = text_starts_[tile]; !note.done();) {
      const u64 begin = note.delta(reached);
      reached = begin + note.varint();
      if (part.size() >= kPartBytes && reached != begin) {
        take(as_text(part.bytes()));
        part.clear();
      }
      part.raw(texts.subspan(begin, reached - begin));
    }
  });
  if (part.size() != 0) take(as_text(part.bytes()));
}

}  // namespace pngr::unpack
