#include "reader/format2_reader.h"

#include "base/fail.h"
#include "format2/path_list.h"
#include "format2/tile.h"
#include "graph/walk_kernel.h"

namespace pngr::reader {
namespace {

using format2::TileRef;
using format2::TileSpan;

// Runs `work` on the bytes of one part of the archive, which `part` names.
template <class Part, class Work>
decltype(auto) explaining(const Part& part, ByteRange range, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    const std::string place = text("{} ({} bytes at offset {})", part(), range.length, range.offset);
    if (error.kind() == ErrorKind::limit) fail(error.kind(), "{}: {}", place, error.what());
    if (error.kind() != ErrorKind::corrupt) throw;
    corrupt("{} is corrupt: {}. Fetch the archive again; `pngr validate` lists all damage.", place, error.what());
  }
}

std::shared_ptr<const format2::Root> load_root(Session& session) {
  const Bytes head = session.head();
  // The header's checksum covers more of the first read, which must not count against the root's limit.
  const ByteRange own{0, std::min<u64>(head.size(), format2::kHeaderSize)};
  const auto header = session.load<format2::Header>({own, Layer::bootstrap}, [&](Bytes /*own*/) {
    return explaining([] { return "the header"; }, {0, head.size()}, [&] { return format2::decode_header(head); });
  });
  if (const u64 size = session.file_size(); size != kUnknownSize && size != header->file_size) {
    corrupt("it has {} bytes, but its header records {}. Fetch the archive again.", size, header->file_size);
  }
  return session.load<format2::Root>({header->root, Layer::bootstrap}, [&](Bytes bytes) {
    return explaining([] { return "the root"; }, header->root, [&] { return format2::decode_root(bytes, *header); });
  });
}

// The directory pages of `reference` that a stretch needs, half-open.
std::pair<u32, u32> pages_over(const format2::Root& root, const format2::Reference& reference, Interval bases) {
  const Interval inside = bases.clipped(reference.info.interval());
  if (inside.empty()) return {0, 0};
  const u64 unit = root.directory.unit;
  return {reference.first_page + static_cast<u32>((inside.start - reference.info.start) / unit),
          reference.first_page + static_cast<u32>(ceil_div(inside.end - reference.info.start, unit))};
}

// Appends those of a path's `spans` that overlap `bases`, as coordinates.
void append_overlapping(std::span<const TileSpan> spans, u64 path_start, Interval bases, std::vector<TileSpan>& out) {
  for (const TileSpan& span : spans) {
    const Interval placed{path_start + span.bases.start, path_start + span.bases.end};
    if (placed.overlaps(bases)) out.push_back({placed, span.tile});
  }
}

}  // namespace

Format2Reader::Format2Reader(Session& session)
    : session_(&session), root_(load_root(session)), catalog_(root_->catalog.size()) {}

Want Format2Reader::want(ByteRange in_data, Layer layer) const noexcept {
  return {{root_->data_offset + in_data.offset, in_data.length}, layer};
}

void Format2Reader::prefetch_pages(const format2::PageTable& table, u32 first, u32 end) {
  std::vector<Want> wants;
  for (u32 page = first; page < end; ++page) wants.push_back(want(table.page(page), Layer::directory));
  session_->prefetch(wants);
}

template <class Page, class Decode>
std::shared_ptr<const Page> Format2Reader::load_page(const format2::PageTable& table, u32 page, const char* kind,
                                                     const Decode& decode) {
  const Want wanted = want(table.page(page), Layer::directory);
  return session_->load<Page>(wanted, [&](Bytes stored) {
    return explaining([&] { return text("{} page {}", kind, page); }, wanted.range,
                      [&] {
                        return decode(format2::open_page(stored, *root_, table.page(page).offset),
                                      session_->limits().page_bytes);
                      });
  });
}

std::shared_ptr<const format2::DirectoryPage> Format2Reader::directory_page(const format2::Reference& reference,
                                                                            u32 page) {
  return load_page<format2::DirectoryPage>(root_->directory, page, "directory", [&](Bytes frame, u64 most) {
    return format2::decode_directory_page(frame, most, *root_, reference);
  });
}

std::shared_ptr<const format2::NamePage> Format2Reader::name_page(u32 page) {
  return load_page<format2::NamePage>(root_->names, page, "name index", [&](Bytes frame, u64 most) {
    return format2::decode_name_page(frame, most, *root_);
  });
}

std::shared_ptr<const format2::TilePage> Format2Reader::tile_page(u32 page) {
  return load_page<format2::TilePage>(root_->tiles, page, "tile table", [&](Bytes frame, u64 most) {
    return format2::decode_tile_page(frame, most, *root_, page);
  });
}

const format2::CatalogPage& Format2Reader::catalog_page(u32 page) {
  if (!catalog_[page]) {
    catalog_[page] = load_page<format2::CatalogPage>(root_->catalog, page, "catalog", [&](Bytes frame, u64 most) {
      return format2::decode_catalog_page(frame, most, *root_, page);
    });
  }
  return *catalog_[page];
}

const format2::Reference* Format2Reader::reference(PathId id) const noexcept {
  const auto found = std::ranges::lower_bound(root_->references, id, {}, &format2::Reference::path);
  return found != root_->references.end() && found->path == id ? &*found : nullptr;
}

std::vector<NamedPath> Format2Reader::find_paths(std::string_view sample, std::string_view contig) {
  if (references_by_key_.empty()) {
    for (const format2::Reference& listed : root_->references) {
      references_by_key_.emplace(format2::name_key(listed.info.sample, listed.info.contig), &listed);
    }
  }
  const std::string key = format2::name_key(sample, contig);
  std::vector<NamedPath> found;
  for (auto [entry, end] = references_by_key_.equal_range(key); entry != end; ++entry) {
    found.push_back({entry->second->path, entry->second->info});
  }
  if (!found.empty() || root_->names.size() == 0) return found;

  const auto page = name_page(format2::name_page_of(key, root_->names.size()));
  for (size_t i = 0; i < page->ids.size(); ++i) {
    const PathInfo& info = page->paths[i];
    if (format2::name_key(info.sample, info.contig) != key) continue;
    found.push_back({page->ids[i], info, page->spans[i]});
    learn_route(found.back());
  }
  return found;
}

std::vector<PathInfo> Format2Reader::all_paths() {
  prefetch_pages(root_->catalog, 0, root_->catalog.size());
  size_t count = 0;  // the root's own count is not to be trusted before the pages are read
  for (u32 page = 0; page < root_->catalog.size(); ++page) count += catalog_page(page).paths.size();
  std::vector<PathInfo> paths;
  paths.reserve(count);
  for (u32 page = 0; page < root_->catalog.size(); ++page) {
    const std::vector<PathInfo>& own = catalog_page(page).paths;
    paths.insert(paths.end(), own.begin(), own.end());
  }
  return paths;
}

const PathInfo& Format2Reader::path(PathId id) {
  if (id >= root_->path_count) fail(ErrorKind::not_found, "there is no path {}", id);
  const u64 unit = root_->catalog.unit;
  return catalog_page(static_cast<u32>(id / unit)).paths[static_cast<size_t>(id % unit)];
}

void Format2Reader::learn_route(const NamedPath& path) {
  if (path.packed_spans.empty() || routes_.contains(path.id)) return;
  routes_[path.id] = {path.info.interval(),
                      format2::unpack_spans(path.packed_spans, path.info.length, root_->tile_count)};
}

const Format2Reader::Route& Format2Reader::route(PathId id) {
  if (!routes_.contains(id)) std::ignore = find_paths(path(id).sample, path(id).contig);
  const auto found = routes_.find(id);
  if (found == routes_.end()) corrupt("the name index lacks the path {}. Fetch the archive again.", path(id).name());
  return found->second;
}

std::vector<TileSpan> Format2Reader::spans_over(const PathInterval& stretch) {
  std::vector<TileSpan> spans;
  if (const format2::Reference* listed = reference(stretch.path)) {
    for (auto [index, end] = pages_over(*root_, *listed, stretch.bases); index < end; ++index) {
      const auto page = directory_page(*listed, index);
      append_overlapping(page->spans, listed->info.start, stretch.bases, spans);
      if (!read_directory_pages_.insert(index).second) continue;
      for (const TileRef& ref : page->tiles) tile_refs_.emplace_hint(tile_refs_.end(), ref.id, ref);
    }
  } else {
    const Route& own = route(stretch.path);
    append_overlapping(own.spans, own.bases.start, stretch.bases, spans);
  }
  sort_unique(spans);
  return spans;
}

std::vector<std::vector<TileSpan>> Format2Reader::locate(std::span<const PathInterval> stretches) {
  std::vector<Want> wants;
  for (const PathInterval& stretch : stretches) {
    if (const format2::Reference* listed = reference(stretch.path)) {
      for (auto [page, end] = pages_over(*root_, *listed, stretch.bases); page < end; ++page) {
        wants.push_back(want(root_->directory.page(page), Layer::directory));
      }
      continue;
    }
    std::vector<TileId> ids;  // with their neighbours, as a directory page has them
    for (const TileSpan& span : spans_over(stretch)) {
      ids.insert(ids.end(), {std::max(span.tile, 1U) - 1, span.tile, std::min(span.tile + 1, root_->tile_count - 1)});
    }
    want_tile_refs(ids, wants);
  }
  session_->prefetch(wants);
  std::vector<std::vector<TileSpan>> found;
  found.reserve(stretches.size());
  for (const PathInterval& stretch : stretches) found.push_back(spans_over(stretch));
  return found;
}

void Format2Reader::want_tile_refs(std::span<const TileId> ids, std::vector<Want>& wants) const {
  for (const TileId id : ids) {
    if (id >= root_->tile_count) corrupt("a link leads to tile {}, but the archive has {}", id, root_->tile_count);
    if (tile_refs_.contains(id)) continue;
    wants.push_back(want(root_->tiles.page(static_cast<u32>(id / root_->tiles.unit)), Layer::directory));
  }
}

const TileRef& Format2Reader::tile_ref(TileId id) {
  if (const auto found = tile_refs_.find(id); found != tile_refs_.end()) return found->second;
  return tile_refs_.emplace(id, tile_refs(id, id + 1).at(0)).first->second;
}

std::vector<TileRef> Format2Reader::tile_refs(TileId first, TileId end) {
  if (first > end || end > root_->tile_count)
    corrupt("there is no tile {}: the archive has {}", end - 1, root_->tile_count);
  const auto first_page = static_cast<u32>(first / root_->tiles.unit);
  const auto end_page = static_cast<u32>(ceil_div(end, root_->tiles.unit));
  prefetch_pages(root_->tiles, first_page, end_page);
  std::vector<TileRef> refs;
  for (u32 page = first_page; page < end_page; ++page) {
    std::ranges::copy_if(tile_page(page)->tiles, std::back_inserter(refs),
                         [&](const TileRef& ref) { return ref.id >= first && ref.id < end; });
  }
  return refs;
}

void Format2Reader::prefetch_tiles(std::span<const TileId> ids) {
  std::vector<Want> wants;
  want_tile_refs(ids, wants);
  session_->prefetch(wants);

  wants.clear();
  std::vector<bool> wanted_pages(catalog_.size());
  for (const TileId id : ids) {
    const TileRef& ref = tile_ref(id);
    wants.push_back(want(ref.range, Layer::payload));
    const u64 unit = root_->catalog.unit;
    for (auto page = static_cast<u32>(ref.first_path / unit); page < ceil_div(ref.end_path, unit); ++page) {
      if (catalog_[page] || wanted_pages[page]) continue;
      wanted_pages[page] = true;
      wants.push_back(want(root_->catalog.page(page), Layer::directory));
    }
  }
  session_->prefetch(wants);
}

void Format2Reader::explain_tile(const TileRef& ref, const std::function<void()>& work) const {
  explaining([&] { return text("tile {}", ref.id); }, want(ref.range, Layer::payload).range, work);
}

std::shared_ptr<const WalkedTile> Format2Reader::tile(TileId id) {
  const TileRef& ref = tile_ref(id);
  auto loaded = session_->load<WalkedTile>(want(ref.range, Layer::payload), [&](Bytes stored) {
    thread_local WalkKernel kernel;
    WalkedTile walked;
    explain_tile(ref,
                 [&] { walked = walk_tile(format2::decode_tile(stored, ref, session_->limits().tile_bytes), kernel); });
    return walked;
  });
  if (loaded->id != id) corrupt("tiles {} and {} share their bytes. Fetch the archive again.", loaded->id, id);
  return loaded;
}

}  // namespace pngr::reader
