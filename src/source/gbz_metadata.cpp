#include "source/gbz_metadata.h"

#include <set>

#include "source/expansion.h"
#include "source/succinct.h"

namespace pngr::source {
namespace {

constexpr u32 kMetadataMagic = 0x6B375E7A;
constexpr u64 kKnownFlags = 0x7;
constexpr size_t kPathNameSize = 16;

// Sample or contig names. Without them, an id stands for itself.
class Dictionary {
 public:
  Dictionary(ByteReader& in, u64 count) : names_(in), count_(count) {
    const IntVector sorted_ids(in);
    if (names_.size() != 0 && names_.size() != count) corrupt("{} names are given for {} ids", names_.size(), count);
  }

  [[nodiscard]] std::string name(u32 id) const {
    if (id >= count_) corrupt("a path is named by id {}, but there are {} names", id, count_);
    return names_.size() == 0 ? std::to_string(id) : names_[id];
  }

 private:
  StringArray names_;
  u64 count_;
};

}  // namespace

u32 read_gbz_version(ByteReader& in, u32 magic, u32 oldest, u32 newest) {
  if (const u32 found = in.word32(); found != magic) corrupt("it starts with {:#x}, not {:#x}", found, magic);
  const u32 version = in.word32();
  if (version < oldest || version > newest) {
    fail(ErrorKind::unsupported, "it has version {}, and pngr reads versions {} to {}", version, oldest, newest);
  }
  return version;
}

std::map<std::string, std::string> read_gbz_tags(ByteReader& in) {
  const StringArray strings(in);
  if (strings.size() % 2 != 0) corrupt("a tag has no value");
  std::map<std::string, std::string> tags;
  for (u64 key = 0; key < strings.size(); key += 2) tags[lower_case(strings[key])] = strings[key + 1];
  return tags;
}

std::vector<PathInfo> read_gbz_paths(Bytes metadata, u64 path_count, std::span<const std::string> reference_samples) {
  if (metadata.empty()) return {};
  ByteReader in(metadata);
  std::ignore = read_gbz_version(in, kMetadataMagic, 2, 2);
  const u64 sample_count = in.word64();
  in.word64();  // an estimate of the haplotypes
  const u64 contig_count = in.word64();
  if (const u64 flags = in.word64(); (flags & ~kKnownFlags) != 0) corrupt("it has unknown flags {:#x}", flags);
  const size_t named = in.fitting(in.word64(), kPathNameSize);
  ByteReader names(in.take(named * kPathNameSize));
  const Dictionary samples(in, sample_count);
  const Dictionary contigs(in, contig_count);
  in.expect_end();
  if (named != 0 && named != path_count) corrupt("it names {} paths, but the index has {}", named, path_count);

  const std::set<std::string_view> tagged(reference_samples.begin(), reference_samples.end());
  u64 name_bytes = 0;
  std::vector<PathInfo> paths(named);
  for (PathInfo& path : paths) {
    path.sample = samples.name(names.word32());
    path.contig = contigs.name(names.word32());
    name_bytes += path.sample.size() + path.contig.size();
    expect_bounded_expansion(metadata.size(), name_bytes);
    path.haplotype = names.word32();
    path.start = names.word32();
    if (path.is_generic()) {
      path.sense = PathSense::generic;
      if (path.haplotype == 0) path.haplotype = kNoHaplotype;  // older files
    } else if (tagged.contains(path.sample)) {
      path.sense = PathSense::reference;
    }
  }
  return paths;
}

}  // namespace pngr::source
