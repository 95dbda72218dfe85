#include "encoder/merge_parts.h"

#include <bit>

#include "base/version.h"
#include "encoder/annotations.h"
#include "format1/membership_index.h"
#include "io/sha256.h"
#include "reader/blobs.h"
#include "reader/gene_search.h"
#include "reader/sections.h"

namespace pngr::encoder {
namespace {

std::vector<PartTrack> read_tracks(reader::Session& session, const format::SummaryIndex& index, size_t count) {
  std::vector<reader::Want> wants;
  for (const format::SummarySeries& series : index.series) {
    if (series.level == 0) wants.push_back(reader::page_want(series.page));
  }
  session.prefetch(wants);
  std::vector<PartTrack> tracks(count);
  for (const format::SummarySeries& series : index.series) {
    if (series.track >= count) corrupt("it has summaries of a reference that it does not have");
    if (series.level != 0) continue;
    const auto page = reader::load_page<format::SummaryPage>(
        session, series.page, "a summary page",
        [&](Bytes content) { return format::decode_summary_page(content, series); });
    tracks[series.track] = {series.span, page->bins};
  }
  return tracks;
}

// The one digest, or the digest of several.
Digest joint_digest(std::vector<Digest> digests) {
  sort_unique(digests);
  if (digests.size() == 1) return digests.front();
  io::Sha256 joint;
  for (const Digest& digest : digests) joint.add(digest);
  return joint.finish();
}

// Drops most claims whose name is in no other part, which is quicker than sorting them.
void drop_unrivalled(std::vector<Claim>& claims) {
  constexpr u32 kNobody = UINT32_MAX;
  constexpr u32 kSeveral = UINT32_MAX - 1;
  std::vector<u32> owners(std::bit_ceil(4 * claims.size()), kNobody);  // by the hash of a name
  const auto owner_of = [&](const Claim& claim) -> u32& {
    return owners[std::hash<std::string>()(claim.name) & (owners.size() - 1)];
  };
  for (const Claim& claim : claims) {
    u32& owner = owner_of(claim);
    owner = owner == kNobody || owner == claim.part ? static_cast<u32>(claim.part) : kSeveral;
  }
  std::erase_if(claims, [&](const Claim& claim) { return owner_of(claim) != kSeveral; });
}

}  // namespace

void with_part(const MergeOptions& options, size_t part, const std::function<void(reader::Session&)>& work) {
  const auto store = driver::open_archive(options.parts[part], options.open);
  store->naming_errors([&] {
    reader::Session session(*store);
    work(session);
  });
}

PartExtras read_extras(reader::Session& session, size_t reference_count) {
  const reader::Sections sections(session);
  PartExtras extras{.name = session.store().name(), .genes = reader::GeneSearch(session).read_all()};
  if (const auto metadata = sections.descriptor(format::kMetadataType))
    extras.metadata = *reader::load_page<format::Metadata>(session, *metadata, "the metadata", format::decode_metadata);
  extras.tracks.resize(reference_count);
  const auto summaries = sections.descriptor(format::kSummaryType);
  if (!summaries) return extras;
  const auto index = reader::load_page<format::SummaryIndex>(
      session, *summaries, "the summary index",
      [&](Bytes content) { return format::decode_summary_index(content, sections.pages, sections.base); });
  extras.tracks = read_tracks(session, *index, reference_count);
  return extras;
}

void note_if_unknown(std::string_view part_name, std::string_view type, Progress& progress) {
  constexpr std::array kKnown{format::kMetadataType, format::kSummaryType, format::kGeneNamesType,
                              format::kGenePositionsType, format1::kMembershipType};
  if (std::ranges::find(kKnown, type) != kKnown.end()) return;
  progress.note(text("{}: its section \"{}\" is not known, and was left out.", part_name, type));
}

void refuse_overlaps(std::vector<Claim> claims, std::span<const PartExtras> parts) {
  drop_unrivalled(claims);
  std::ranges::sort(claims, {}, [](const Claim& claim) { return std::tie(claim.name, claim.bases.start, claim.part); });
  const Claim* before = nullptr;
  const Claim* farthest = nullptr;  // of those that are placed
  for (const Claim& claim : claims) {
    if (before != nullptr && before->name != claim.name) before = farthest = nullptr;
    const Claim* rival = before != nullptr && before->bases.start == claim.bases.start ? before : nullptr;
    if (claim.placed && farthest != nullptr && farthest->bases.end > claim.bases.start) rival = farthest;
    if (rival != nullptr && rival->part != claim.part) {
      fail(ErrorKind::usage,
           "{} and {} overlap: both hold {} at {}. Give each part once. Contigs that are linked to each other are one "
           "component, and one part of format 2 holds all of it.",
           parts[rival->part].name, parts[claim.part].name, claim.name, claim.bases.start);
    }
    before = &claim;
    if (claim.placed && (farthest == nullptr || claim.bases.end > farthest->bases.end)) farthest = &claim;
  }
}

std::optional<format::GeneSet> merged_genes(const MergeOptions& options, std::span<PartExtras> parts,
                                            std::span<const PathInfo> references, Progress& progress) {
  if (!options.annotations.file.empty())
    return read_annotations({.annotations = options.annotations}, references, progress);
  format::GeneSet genes;
  std::vector<Digest> digests;
  for (PartExtras& part : parts) {
    if (part.genes.records.empty()) continue;
    if (digests.empty()) genes.file_name = part.genes.file_name;
    digests.push_back(part.genes.sha256);
    std::ranges::move(part.genes.records, std::back_inserter(genes.records));
  }
  if (digests.empty()) return std::nullopt;
  genes.sha256 = joint_digest(digests);
  format::sort_gene_records(genes.records);
  return genes;
}

std::optional<format::Metadata> merged_metadata(const MergeOptions& options, std::span<const PartExtras> parts,
                                                const std::optional<format::GeneSet>& genes) {
  std::optional<format::Metadata> merged;
  std::vector<Digest> sources;
  AnnotationOptions annotations = options.annotations;
  for (const PartExtras& part : parts) {
    if (!part.metadata) continue;
    const format::Metadata& own = *part.metadata;
    if (!merged) {
      merged = own;
    } else if (std::ranges::find(sources, own.source_sha256) == sources.end()) {
      merged->source_bytes += own.source_bytes;
    }
    sources.push_back(own.source_sha256);
    if (annotations.file.empty() && !own.annotation_file.empty()) {
      annotations = {own.annotation_file, own.annotation_release, own.annotation_assembly};
    }
  }
  if (!merged) return merged;
  merged->source_sha256 = joint_digest(sources);
  merged->encoder_version = kVersion;
  merged->implementation = format::kImplementation;
  merged->annotation_sha256 = genes ? genes->sha256 : Digest{};
  merged->annotation_file = genes ? genes->file_name : "";
  merged->annotation_release = genes ? annotations.release : "";
  merged->annotation_assembly = genes ? annotations.assembly : "";
  return merged;
}

std::vector<format::SummaryTrack> merged_tracks(std::span<const std::pair<Interval, const PartTrack*>> references) {
  u64 span = 0;
  for (const auto& [bases, own] : references) span = std::max(span, own->span);
  std::vector<format::SummaryTrack> tracks;
  if (span == 0) return tracks;
  for (const auto& [bases, own] : references) {
    if (own->span != 0 && own->bins.size() != ceil_div(bases.end, own->span) - (bases.start / own->span)) {
      corrupt("a part's summary bins do not fit its reference; `pngr validate` says which");
    }
    format::SummaryTrack& track = tracks.emplace_back(bases, span);
    for (size_t bin = 0; bin < own->bins.size(); ++bin) {
      track.add(std::max(bases.start, ((bases.start / own->span) + bin) * own->span), own->bins[bin]);
    }
  }
  return tracks;
}

}  // namespace pngr::encoder
