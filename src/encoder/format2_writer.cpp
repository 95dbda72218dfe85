#include "encoder/format2_writer.h"

#include <unordered_map>
#include <unordered_set>

#include "base/text.h"
#include "format/compress.h"
#include "format2/pages.h"
#include "format2/path_list.h"
#include "io/parallel.h"

namespace pngr::encoder {
namespace {

using format2::TileSpan;

// The root holds the length of every page and should fit the first read, so pages grow with a large archive.
constexpr u64 kMostPages = 1024;
constexpr u64 kWindowsInAPage = 64;
constexpr u64 kPathsInAPage = 128;
constexpr u64 kTilesInAPage = 64;
constexpr u64 kNamePageBytes = 8192;  // before compression
constexpr size_t kNamesAtOnce = 256;
constexpr size_t kMostReferences = 2048;
constexpr size_t kMostShortReferences = 64;  // of less than a window: a directory would be as large as their tiles

constexpr u32 kMostHangingTiles = 64;
constexpr u64 kHangingReach = 2048;
// Up to this size, the data is moved down to meet the root, so that a small archive has no padding.
constexpr u64 kLargestMoved = u64{4} << 20;

template <class Encode>
std::vector<Buffer> encode_pages(size_t count, unsigned threads, const Encode& encode) {
  std::vector<Buffer> frames(count);
  io::parallel_for(count, count > 8 ? threads : 1, [&](size_t page, unsigned) { frames[page] = encode(page); });
  return frames;
}

// Pages of consecutive items.
template <class Item>
std::vector<Buffer> even_pages(std::span<const Item> items, u64 least, format2::PageTable& table, unsigned threads,
                               Buffer (*encode)(std::span<const Item>)) {
  table.unit = std::max(least, ceil_div(items.size(), kMostPages));
  return encode_pages(ceil_div(items.size(), table.unit), threads, [&](size_t page) {
    const auto rest = items.subspan(page * table.unit);
    return encode(rest.first(std::min<u64>(table.unit, rest.size())));
  });
}

// The paths that have one key in the name index.
struct Group {
  u64 bases = 0;  // of those that are no haplotypes
  PathId lowest = UINT32_MAX;
  std::vector<PathId> paths;

  void add(PathId id) {
    lowest = std::min(lowest, id);
    paths.push_back(id);
  }
};

// The groups that hold a reference, longest first.
std::vector<Group> reference_groups(std::span<const PathInfo> paths) {
  std::vector<Group> groups;
  std::unordered_map<std::string, size_t> numbers;
  std::unordered_set<std::string> samples;
  for (PathId id = 0; id < paths.size(); ++id) {
    const PathInfo& path = paths[id];
    if (path.sense == PathSense::haplotype) continue;
    const auto [entry, is_new] = numbers.try_emplace(format2::name_key(path.sample, path.contig), groups.size());
    Group& group = is_new ? groups.emplace_back() : groups[entry->second];
    group.bases += path.length;
    group.add(id);
    samples.insert(lower_case(path.sample));
  }
  for (PathId id = 0; id < paths.size(); ++id) {
    const PathInfo& path = paths[id];
    if (path.sense != PathSense::haplotype || !samples.contains(lower_case(path.sample))) continue;
    const auto entry = numbers.find(format2::name_key(path.sample, path.contig));
    if (entry != numbers.end()) groups[entry->second].add(id);
  }
  std::ranges::sort(groups, [](const Group& a, const Group& b) {
    return std::pair(b.bases, a.lowest) < std::pair(a.bases, b.lowest);
  });
  return groups;
}

}  // namespace

Format2Writer::Format2Writer(io::OutputFile& out, unsigned threads) : out_(out), threads_(threads) {
  out_.append(Buffer(format2::kMaxFrontSize));
}

u64 Format2Writer::data_size() const noexcept { return out_.size() - format2::kMaxFrontSize; }

void Format2Writer::add_tile(Bytes stored, format2::TileRef ref, bool hanging) {
  ref.id = root.tile_count++;
  ref.range = {data_size(), stored.size()};
  tiles_.push_back(ref);
  hanging_.push_back(hanging);
  out_.append(stored);
}

format::Locator Format2Writer::put(Bytes content, format::Codec codec) {
  const Buffer stored = format::compress(content, codec);
  const format::Locator locator{{data_size(), stored.size()}, content.size(), codec, check_of(stored)};
  out_.append(stored);
  return locator;
}

void Format2Writer::add_section(std::string_view type, Bytes descriptor, format::Codec codec) {
  root.sections.push_back({std::string(type), put(descriptor, codec)});
}

void Format2Writer::add_summaries(std::span<const format::SummaryTrack> tracks) {
  if (tracks.empty()) return;
  if (format::summaries_fit(tracks)) {
    add_section(format::kSummaryType, format::write_summaries(tracks, *this), format::Codec::zstd3);
  }
}

// A name is looked up in the root or in the name index, never in both, so all paths with one key go together.
void Format2Writer::list_references() {
  root.path_count = static_cast<u32>(paths.size());
  u64 bases = 0;
  for (const Group& group : reference_groups(paths)) {
    const size_t most = group.bases < root.window_size ? kMostShortReferences : kMostReferences;
    if (root.references.size() + group.paths.size() > most) continue;
    // A path with no steps has nothing to summarise, and its fellows go with it to the name index.
    if (std::ranges::any_of(group.paths, [&](PathId id) { return paths[id].length == 0; })) continue;
    for (const PathId id : group.paths) {
      root.references.push_back({id, paths[id]});
      bases += paths[id].length;
    }
  }
  std::ranges::sort(root.references, {}, &format2::Reference::path);
  root.directory.unit =
      std::max(kWindowsInAPage * std::min<u64>(root.window_size, UINT32_MAX), ceil_div(bases, kMostPages));
}

std::vector<Buffer> Format2Writer::pages_of(const format2::Reference& reference) const {
  const u64 length = reference.info.length;
  std::vector<TileSpan> own = format2::unpack_spans(spans[reference.path], length, root.tile_count);
  // The passes of a region also need the tiles that overflowed from where the reference moves on to a later tile.
  std::vector<TileSpan> overflow;
  for (size_t i = 0; i < own.size(); ++i) {
    const bool descends = i + 1 < own.size() ? own[i + 1].tile < own[i].tile : i != 0 && own[i].tile < own[i - 1].tile;
    const u64 at = descends ? own[i].bases.start : own[i].bases.end;
    const Interval near{at - std::min(at, kHangingReach), std::min(length, at + kHangingReach)};
    for (TileId id = own[i].tile + 1; id < root.tile_count && hanging_[id] && id - own[i].tile <= kMostHangingTiles;
         ++id) {
      overflow.push_back({near, id});
    }
  }
  own.insert(own.end(), overflow.begin(), overflow.end());
  sort_unique(own);

  const u64 unit = root.directory.unit;
  std::vector<format2::DirectoryPage> pages(ceil_div(length, unit));
  for (const TileSpan& span : own) {
    for (u64 page = span.bases.start / unit; page < ceil_div(span.bases.end, unit); ++page) {
      pages[page].spans.push_back(span);
    }
  }
  return encode_pages(pages.size(), 1, [&](size_t index) {
    format2::DirectoryPage& page = pages[index];
    std::vector<TileId> ids;
    for (const TileSpan& span : page.spans) {
      ids.insert(ids.end(), {std::max(span.tile, 1U) - 1, span.tile, std::min(span.tile + 1, root.tile_count - 1)});
    }
    sort_unique(ids);
    for (const TileId id : ids) page.tiles.push_back(tiles_[id]);
    return format2::encode_directory_page(page);
  });
}

std::vector<Buffer> Format2Writer::directory_pages() {
  std::vector<std::vector<Buffer>> each(root.references.size());
  io::parallel_for(each.size(), threads_,
                   [&](size_t index, unsigned) { each[index] = pages_of(root.references[index]); });
  std::vector<Buffer> frames;
  for (std::vector<Buffer>& pages : each) std::ranges::move(pages, std::back_inserter(frames));
  return frames;
}

std::vector<Buffer> Format2Writer::name_pages() {
  std::vector<PathId> unlisted;
  u64 bytes = 0;
  for (PathId id = 0; id < paths.size(); ++id) {
    if (std::ranges::binary_search(root.references, id, {}, &format2::Reference::path)) continue;
    unlisted.push_back(id);
    bytes += paths[id].sample.size() + paths[id].contig.size() + spans[id].size();
  }
  std::vector<std::vector<PathId>> pages(std::min(kMostPages, ceil_div(bytes, kNamePageBytes)));
  std::vector<u32> page_of(unlisted.size());
  io::parallel_in_groups(unlisted.size(), kNamesAtOnce, threads_, [&](size_t index) {
    const PathInfo& path = paths[unlisted[index]];
    page_of[index] = format2::name_page_of(format2::name_key(path.sample, path.contig), static_cast<u32>(pages.size()));
  });
  for (size_t index = 0; index < unlisted.size(); ++index) pages[page_of[index]].push_back(unlisted[index]);
  return encode_pages(pages.size(), threads_,
                      [&](size_t page) { return format2::encode_name_page(pages[page], paths, spans); });
}

void Format2Writer::append_pages(format2::PageTable& table, std::span<const Buffer> frames) {
  table.starts = {data_size()};
  for (const Buffer& frame : frames) {
    out_.append(format2::page_check(root.salt, data_size(), frame));
    out_.append(frame);
    table.starts.push_back(data_size());
  }
}

void Format2Writer::write_front() {
  const Buffer stored = format2::encode_root(root);
  const u64 data_bytes = data_size();
  const bool fits = format2::kHeaderSize + stored.size() <= format2::kMaxFrontSize;
  format2::Header header{.data_offset = format2::kMaxFrontSize, .root_check = check_of(stored)};
  if (data_bytes <= kLargestMoved) {
    header.data_offset = format2::kHeaderSize + (fits ? stored.size() : 0);
    Buffer data(data_bytes);
    out_.flushed().read_at(format2::kMaxFrontSize, data);
    out_.write_at(header.data_offset, data);
    out_.truncate(header.data_offset + data_bytes);
  }
  header.root = {fits ? format2::kHeaderSize : out_.size(), stored.size()};
  if (!fits) out_.append(stored);
  header.file_size = out_.size();
  out_.write_at(0, format2::encode_front(header, stored));
}

Summary Format2Writer::finish() {
  const std::array<std::pair<format2::PageTable*, std::vector<Buffer>>, 4> tables{{
      {&root.directory, directory_pages()},
      {&root.tiles,
       even_pages<format2::TileRef>(tiles_, kTilesInAPage, root.tiles, threads_, format2::encode_tile_page)},
      {&root.catalog, even_pages<PathInfo>(paths, kPathsInAPage, root.catalog, threads_, format2::encode_catalog_page)},
      {&root.names, name_pages()},
  }};
  Blake3 salt;
  for (const auto& [table, frames] : tables) {
    for (const Buffer& frame : frames) salt.add(frame);
  }
  root.salt = salt.check();
  for (const auto& [table, frames] : tables) append_pages(*table, frames);
  write_front();
  const u64 tile_bytes = tiles_.empty() ? 0 : tiles_.back().range.end();
  return {.archive_bytes = out_.size(),
          .index_bytes = out_.size() - tile_bytes,
          .directory_pages = root.directory.size(),
          .tiles = root.tile_count};
}

}  // namespace pngr::encoder
