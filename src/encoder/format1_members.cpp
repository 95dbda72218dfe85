#include "encoder/format1_members.h"

#include "base/fail.h"
#include "encoder/sequence_locator.h"
#include "format/compress.h"
#include "format1/membership_index.h"
#include "format1/path_catalog.h"
#include "format1/traversal_digest.h"
#include "io/parallel.h"

namespace pngr::encoder {
namespace {

using format1::Entry;
using format1::Group;
using format1::Manifest;

// Enough neighbouring tiles to fill several blocks of the locator, whose work at a batch's two ends is done twice.
constexpr u64 kBatchBytes = u64{6} << 20;
constexpr format::Codec kPageCodec = format::Codec::zstd3;

struct Batch {
  const Manifest* manifest = nullptr;
  std::span<const Entry> entries;
};

struct StoredPage {
  Buffer bytes;
  format1::MemberSlot slot;  // but for its offset
  format1::MembershipTotals totals;
};

// A tile's traversals, before their pieces have names.
struct Unnamed {
  std::vector<Check> digests;
  std::vector<u32> pieces;  // these two as in GroupedPieces
  std::vector<u32> starts;
  size_t first_position = 0;
};

std::vector<Batch> batches_of(const Format1Writer& writer) {
  std::vector<Batch> batches;
  for (size_t number = 0; number < writer.manifests().size(); ++number) {
    for (auto rest = writer.entries(number); !rest.empty(); rest = rest.subspan(batches.back().entries.size())) {
      size_t count = 0;
      for (u64 bytes = 0; count < rest.size() && bytes < kBatchBytes; ++count) {
        bytes += rest[count].payload.decoded_length;
      }
      batches.push_back({&writer.manifests()[number], rest.first(count)});
    }
  }
  return batches;
}

// One thread's working memory.
class Namer {
 public:
  Namer(const io::File& archive, const SequenceLocator& locator) : archive_(&archive), locator_(&locator) {}

  std::vector<StoredPage> name(const Batch& batch) {
    const auto on_tile = [&](size_t tile, const auto& work) {
      return at_place([&] { return batch.manifest->label(batch.entries[tile].core); }, work);
    };
    positions_.clear();
    std::vector<Unnamed> tiles;
    tiles.reserve(batch.entries.size());
    for (size_t tile = 0; tile < batch.entries.size(); ++tile) {
      tiles.push_back(on_tile(tile, [&] { return walk(batch.entries[tile].payload); }));
    }
    const std::vector<u32> sequences = locator_->locate(positions_);
    std::vector<StoredPage> pages;
    for (size_t tile = 0; tile < tiles.size(); ++tile) {
      const auto own = std::span(sequences).subspan(tiles[tile].first_position);
      pages.push_back(on_tile(tile, [&] { return store(batch.entries[tile], groups_of(tiles[tile], own)); }));
    }
    return pages;
  }

 private:
  // Appends the first position of each kept piece to `positions_`, in the kernel's order, and renumbers the pieces so.
  Unnamed walk(const format::Locator& locator) {
    stored_.resize(locator.range.length);
    archive_->read_at(locator.range.offset, stored_);
    decode_payload(format::open_blob(stored_, locator, scratch_), payload_);
    format1::GroupedPieces grouped = group_pieces(payload_, kernel_);
    std::vector<u32> numbers(grouped.walks.size());
    for (const u32 piece : grouped.pieces) numbers[piece] = 1;
    const size_t first_position = positions_.size();
    for (auto number = numbers.begin(); const Entrance& entrance : kernel_.entrances()) {
      for (u32 index = 0; index < entrance.count; ++index, ++number) {
        if (*number == 0) continue;
        *number = static_cast<u32>(positions_.size() - first_position);
        positions_.push_back({payload_.handle(entrance.record), entrance.first_index + index});
      }
    }
    std::vector<Check> digests = traversal_digests(payload_, grouped, locator.check);
    for (u32& piece : grouped.pieces) piece = numbers[piece];
    return {std::move(digests), std::move(grouped.pieces), std::move(grouped.starts), first_position};
  }

  static std::vector<Group> groups_of(Unnamed& tile, std::span<const u32> sequences) {
    for (u32& piece : tile.pieces) piece = sequences[piece];
    std::vector<Group> groups(tile.digests.size());
    for (size_t group = 0; group < groups.size(); ++group) {
      const std::span own(tile.pieces.data() + tile.starts[group], tile.pieces.data() + tile.starts[group + 1]);
      groups[group] = {tile.digests[group], format1::members_of(own)};
    }
    std::ranges::sort(groups, {}, &Group::digest);
    return groups;
  }

  StoredPage store(const Entry& entry, std::span<const Group> groups) {
    StoredPage page{.totals = encode_member_page(entry, groups, content_)};
    page.bytes = format::compress(content_.bytes(), kPageCodec);
    page.slot = {groups.size(), {{0, page.bytes.size()}, content_.size(), kPageCodec, check_of(page.bytes)}};
    return page;
  }

  const io::File* archive_;
  const SequenceLocator* locator_;
  Buffer stored_;
  Buffer scratch_;
  format1::Payload payload_;
  WalkKernel kernel_;
  std::vector<Position> positions_;
  ByteWriter content_;
};

std::vector<format1::CatalogPageRef> write_catalog(std::span<const PathInfo> paths, Format1Writer& writer) {
  std::vector<format1::CatalogPageRef> catalog;
  for (u64 first = 0; first < paths.size(); first += format1::kCatalogPagePaths) {
    const auto page = paths.subspan(first, std::min<u64>(format1::kCatalogPagePaths, paths.size() - first));
    catalog.push_back(
        {{first, first + page.size()}, writer.put(format1::encode_catalog_page(page, first), kPageCodec)});
  }
  return catalog;
}

// Returns the offset of the first page.
u64 write_directory(std::span<const format1::MemberSlot> slots, Format1Writer& writer) {
  const u64 offset = writer.append({});
  ByteWriter bytes;
  for (size_t number = 0; number < writer.manifests().size(); ++number) {
    const Manifest& manifest = writer.manifests()[number];
    for (u64 page = 0; page < manifest.page_count(); ++page) {
      const size_t count = page_entries(writer.entries(number), manifest, page).size();
      bytes.clear();
      write_member_directory_page(bytes, slots.first(count));
      writer.append(bytes.bytes());
      slots = slots.subspan(count);
    }
  }
  return offset;
}

}  // namespace

format1::MembershipIndex begin_membership(std::span<const PathInfo> paths, const Digest& source_sha256,
                                          Format1Writer& writer) {
  return {.page_paths = format1::kCatalogPagePaths,
          .path_count = paths.size(),
          .source_sha256 = source_sha256,
          .catalog = write_catalog(paths, writer)};
}

void end_membership(format1::MembershipIndex& index, std::span<const format1::MemberSlot> slots,
                    Format1Writer& writer) {
  index.directory.offset = write_directory(slots, writer);
  writer.add_extension(format1::kMembershipType, encode_membership_index(index, writer.manifests()));
}

void write_membership(const source::Source& graph, const source::PackedGraph& packed,
                      std::span<const source::MeasuredPath> paths, const Digest& source_sha256, const Options& options,
                      Format1Writer& writer, Progress& progress) {
  std::vector<NodeId> seeds;
  for (const source::MeasuredPath& path : paths) {
    seeds.push_back(node_of(path.step_at(path.bases().start).position.handle));
  }
  const SequenceLocator locator(graph, packed, seeds, options.threads, progress);
  format1::MembershipIndex index = begin_membership(graph.paths(), source_sha256, writer);

  u64 tile_count = 0;
  for (const Manifest& manifest : writer.manifests()) tile_count += manifest.entry_count;
  progress.phase("path_membership", tile_count, "tiles");
  const std::vector<Batch> batches = batches_of(writer);
  std::vector<Namer> namers;
  namers.reserve(options.threads);
  for (unsigned worker = 0; worker < options.threads; ++worker) namers.emplace_back(writer.file(), locator);
  std::vector<format1::MemberSlot> slots;
  io::pipeline(
      batches.size(), options.threads, size_t{2} * options.threads,
      [&](size_t batch, unsigned worker) { return namers[worker].name(batches[batch]); },
      [&](size_t, const std::vector<StoredPage>& pages) {
        for (const StoredPage& page : pages) {
          slots.emplace_back(page.slot).page.range.offset = writer.append(page.bytes);
          index.totals += page.totals;
        }
        progress.advance(pages.size());
      });
  end_membership(index, slots, writer);
}

}  // namespace pngr::encoder
