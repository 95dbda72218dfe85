// What merging does alike in both formats.
#pragma once
#include <functional>

#include "encoder/merge.h"
#include "format/genes.h"
#include "format/metadata.h"
#include "format/summary.h"
#include "graph/path_info.h"
#include "reader/session.h"

namespace pngr::encoder {

// Runs `work` on a session of one part, whose name any error then has. Parts are open one at a time, so that there can
// be more of them than a process may have files.
void with_part(const MergeOptions& options, size_t part, const std::function<void(reader::Session&)>& work);

// A reference's finest summary bins.
struct PartTrack {
  u64 span = 0;  // 0 if it has none
  std::vector<format::Counters> bins;
};

// The optional sections of one part.
struct PartExtras {
  std::string name;
  std::optional<format::Metadata> metadata;
  format::GeneSet genes;
  std::vector<PartTrack> tracks;  // for each of its references

  [[nodiscard]] bool has_source_of(const PartExtras& other) const noexcept {
    return metadata && other.metadata && metadata->source_sha256 == other.metadata->source_sha256;
  }
};

[[nodiscard]] PartExtras read_extras(reader::Session& session, size_t reference_count);

// Tells the user of a section that merging cannot carry over.
void note_if_unknown(std::string_view part_name, std::string_view type, Progress& progress);

// A stretch of a named sequence that one part holds.
struct Claim {
  std::string name;
  Interval bases;
  size_t part = 0;
  bool placed = true;  // false if its start may be a running number and no coordinate, so that only a repeat is wrong
};
// A `usage` error that names the first two parts that hold the same thing.
void refuse_overlaps(std::vector<Claim> claims, std::span<const PartExtras> parts);

// The genes of `options.annotations` on `references`, or else those of all parts. Takes the parts' records.
[[nodiscard]] std::optional<format::GeneSet> merged_genes(const MergeOptions& options, std::span<PartExtras> parts,
                                                          std::span<const PathInfo> references, Progress& progress);
// Of the first part that has any. Parts of several sources get the SHA-256 of those sources' digests.
[[nodiscard]] std::optional<format::Metadata> merged_metadata(const MergeOptions& options,
                                                              std::span<const PartExtras> parts,
                                                              const std::optional<format::GeneSet>& genes);
// Tracks in the widest of the parts' spans; none if no part has any.
[[nodiscard]] std::vector<format::SummaryTrack> merged_tracks(
    std::span<const std::pair<Interval, const PartTrack*>> references);

MergeSummary merge_format1(const MergeOptions& options, io::OutputFile& out, Progress& progress);
MergeSummary merge_format2(const MergeOptions& options, io::OutputFile& out, Progress& progress);

}  // namespace pngr::encoder
