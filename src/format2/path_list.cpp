#include "format2/path_list.h"

#include "base/fail.h"

namespace pngr::format2 {
namespace {

enum PathColumn : u8 { kSenses, kSamples, kContigs, kLineNames, kStarts, kLengths };

constexpr u32 kMaxListedPaths = 1U << 22;
constexpr u64 kCoordinateEnd = u64{1} << 62;

}  // namespace

void write_path(const PathInfo& path, std::span<ByteWriter> columns) {
  columns[kSenses].byte(static_cast<u8>(path.sense));
  columns[kSamples].short_text(path.sample);
  columns[kSamples].varint(static_cast<u32>(path.haplotype + 1));
  columns[kContigs].short_text(path.contig);
  columns[kLineNames].short_text(path.line_name);
  columns[kStarts].varint(path.start);
  columns[kLengths].varint(path.length);
}

std::vector<PathInfo> read_paths(Columns& in) {
  const size_t count = in[kLengths].fitting(in[kSenses].remaining());
  if (count > kMaxListedPaths) fail(ErrorKind::limit, "it lists {} paths; the limit is {}", count, kMaxListedPaths);
  std::vector<PathInfo> paths;
  paths.reserve(count);
  while (paths.size() < count) {
    const PathInfo& path = paths.emplace_back(PathInfo{
        .sample = std::string(in[kSamples].short_text()),
        .haplotype = in[kSamples].varint32() - 1,
        .contig = std::string(in[kContigs].short_text()),
        .start = in[kStarts].varint(),
        .length = in[kLengths].varint(),
        .sense = static_cast<PathSense>(in[kSenses].varint32(static_cast<u32>(PathSense::haplotype))),
        .line_name = std::string(in[kLineNames].short_text()),
    });
    if (checked_add(path.start, path.length) >= kCoordinateEnd) corrupt("a path ends past base 2^62");
  }
  return paths;
}

size_t path_memory(const PathInfo& path) noexcept {
  return sizeof path + path.sample.size() + path.contig.size() + path.line_name.size();
}

std::string name_key(std::string_view sample, std::string_view contig) {
  return lower_case(sample) + '#' + folded_contig(contig);
}

}  // namespace pngr::format2
