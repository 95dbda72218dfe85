// Opening a GBZ: finds its parts and checks that they agree. gbz.cpp answers questions about the graph.
#include "base/fail.h"
#include "source/gbz.h"
#include "source/gbz_metadata.h"
#include "source/words.h"

namespace pngr::source {
namespace {

constexpr u32 kGbzMagic = 0x205A4247;
constexpr u32 kGbwtMagic = 0x6B376B37;
constexpr u32 kGraphMagic = 0x6B3764AF;
constexpr u64 kGbwtBidirectional = 0x1;
constexpr u64 kGbwtHasMetadata = 0x2;
constexpr u64 kGbwtLayout = 0x4;
constexpr u64 kGraphHasTranslation = 0x1;
constexpr u64 kGraphLayout = 0x2;
constexpr u64 kMaxPaths = u64{1} << 28;
constexpr u64 kFreePaths = 65536;  // and one more for each byte of the file: a run of starts can be of any length

}  // namespace

bool Gbz::has_magic(Bytes first_bytes) noexcept {
  return first_bytes.size() >= 4 && load<u32>(first_bytes.data()) == kGbzMagic;
}

Gbz::Gbz(io::File file, std::unique_ptr<SectionStore> sections)
    : file_(std::move(file)), sections_(std::move(sections)) {
  ByteReader in(file_.bytes());
  std::string_view part = "header";
  at_place([&] { return text("in its {}, near byte {}", part, file_size() - in.remaining()); },
           [&] {
             facts_.version = read_gbz_version(in, kGbzMagic, 1, 3);
             in.expect_zeros(8);
             facts_.container_tags = read_gbz_tags(in);
             read_gbwt(in, part);
             read_graph(in, part);
             in.expect_end();
           });
}

void Gbz::read_gbwt(ByteReader& in, std::string_view& part) {
  part = "index header";
  const u32 version = read_gbz_version(in, kGbwtMagic, 5, 6);
  const u64 sequences = in.word64();
  const u64 size = in.word64();
  handle_offset_ = in.word64();
  const u64 alphabet_size = in.word64();
  const u64 flags = in.word64();
  if ((flags & ~kGbwtHasMetadata) != (kGbwtBidirectional | kGbwtLayout)) corrupt("it has the flags {:#x}", flags);
  if (sequences % 2 != 0 || size < sequences) corrupt("it counts {} sequences of {} steps", sequences, size);
  if (sequences / 2 > kMaxPaths) fail(ErrorKind::limit, "it has {} paths; the limit is {}", sequences / 2, kMaxPaths);
  if (sequences / 2 > kFreePaths + file_size()) {
    fail(ErrorKind::limit, "it has {} paths; the limit for a file of its size is {}", sequences / 2,
         kFreePaths + file_size());
  }
  facts_.steps = (size - sequences) / 2;
  facts_.gbwt_tags = read_gbz_tags(in);
  if (const auto tag = facts_.gbwt_tags.find("reference_samples"); tag != facts_.gbwt_tags.end()) {
    reference_samples_ = words_of(tag->second, " ");
  }

  part = "records";
  record_starts_ = SparseVector(in);
  record_data_ = read_byte_vector(in);
  if (version >= 6) record_data_ = sections_->unpack("records", record_data_, record_starts_.universe());
  if (alphabet_size < handle_offset_ || alphabet_size > (u64{1} << 62) ||
      record_starts_.size() != alphabet_size - handle_offset_ || record_starts_.universe() != record_data_.size()) {
    corrupt("{} records in {} bytes do not match the header", record_starts_.size(), record_data_.size());
  }
  nodes_.first = (handle_offset_ / 2) + 1;
  nodes_.end = std::max(nodes_.first, alphabet_size / 2);
  read_sequence_starts(sequences);

  part = "path names";
  locate_samples_ = read_optional(in);
  paths_ = read_gbz_paths(read_optional(in), sequences / 2, reference_samples_);
  facts_.has_path_names = !paths_.empty();
  for (u64 path = paths_.size(); path < sequences / 2; ++path) {
    paths_.push_back({.sample = std::string(kGenericSample),
                      .haplotype = kNoHaplotype,
                      .contig = text("path_{}", path),
                      .sense = PathSense::generic});
  }
}

void Gbz::read_sequence_starts(u64 count) {
  if (record_starts_.size() == 0) {
    if (count != 0) corrupt("it has paths but no records");
    return;
  }
  const auto [start, end] = record_starts_.values<2>(0, record_data_.size());
  if (start > end || end > record_data_.size()) corrupt("the record of path starts lies outside the data");
  const Bytes endmarker = record_data_.subspan(start, end - start);

  PackedRecord counted(endmarker);
  counted.successors([](Handle, u64) {});
  if (const u64 found = counted.count(); found != count) corrupt("{} sequences start, not {}", found, count);

  PackedRecord packed(endmarker);
  std::vector<Position> next;
  packed.successors([&](Handle handle, u64 first_index) {
    if (handle != kPathEnd) expect_handle(handle);
    next.push_back({handle, first_index});
  });
  sequence_starts_.reserve(count);
  packed.runs([&](u32 rank, u64 length) {
    for (; length != 0; --length, ++next[rank].index) sequence_starts_.push_back(next[rank]);
    return true;
  });
}

void Gbz::read_graph(ByteReader& in, std::string_view& part) {
  part = "graph header";
  const u32 version = read_gbz_version(in, kGraphMagic, 3, 4);
  facts_.node_count = in.word64();
  const u64 flags = in.word64();
  if ((flags & ~kGraphHasTranslation) != kGraphLayout) corrupt("it has the flags {:#x}", flags);

  part = "sequences";
  if (version >= 4) {
    SparseVector starts(in);
    const u64 size = in.word64();
    sequences_ = StringArray(std::move(starts), sections_->unpack("sequences", read_byte_vector(in), size));
  } else {
    sequences_ = StringArray(in);
  }
  if (sequences_.size() != nodes_.size()) corrupt("{} nodes have {} sequences", nodes_.size(), sequences_.size());

  part = "segment names";
  segment_names_ = StringArray(in);
  segment_starts_ = SparseVector(in);
  facts_.has_translation = segment_names_.size() != 0;
  if (segment_names_.size() != segment_starts_.size()) {
    corrupt("{} segments have {} names", segment_starts_.size(), segment_names_.size());
  }
}

}  // namespace pngr::source
