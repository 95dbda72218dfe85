#include "scene/tracks.h"

#include "format2/summary_counters.h"
#include "pngr/error.h"
#include "reader/archive_format.h"
#include "reader/summaries.h"

namespace pngr::scene {
namespace {

// A track is one counter over another, times a factor.
struct Ratio {
  std::string_view name;
  std::string_view unit;
  size_t counter;
  size_t per;
  double factor = 1;
};

constexpr std::array<Ratio, 4> kFormat2Tracks{{
    {"Variant sites", "per kb", format2::kVariantSites, format2::kReferenceBases, 1000},
    {"Distinct haplotype pieces", "per tile", format2::kDistinctPieces, format2::kTileCount},
    {"Non-reference bases", "per kb", format2::kOtherBases, format2::kReferenceBases, 1000},
    {"Paths present", "per tile", format2::kPathsPresent, format2::kTileCount},
}};

// In the order of `format1::summary_counters`.
enum Format1Counter : u8 { kBases, kTiles, kStoredBytes, kDecodedBytes, kNodes, kLinks, kRecords, kOccurrences };
constexpr std::array<Ratio, 4> kFormat1Tracks{{
    {"Nodes", "per kb", kNodes, kBases, 1000},
    {"Links", "per kb", kLinks, kBases, 1000},
    {"Visits", "per node", kOccurrences, kRecords},
    {"Stored bytes", "per kb", kStoredBytes, kBases, 1000},
}};

// A path or an archive without summaries is drawn without them.
std::vector<reader::SummaryBin> read_bins(reader::Session& session, const region::Region& region, size_t most) {
  try {
    return reader::Summaries(session).bins(region.fragments, region.bases, most);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::not_found && error.kind() != ErrorKind::unsupported) throw;
    return {};
  }
}

}  // namespace

Tracks read_tracks(reader::Session& session, const region::Region& region, size_t most_bins) {
  const std::vector<reader::SummaryBin> bins = read_bins(session, region, most_bins);
  Tracks tracks{region.name(), region.bases};
  for (const reader::SummaryBin& bin : bins) tracks.bins.push_back(bin.bases);
  for (const Ratio& ratio : reader::archive_format(session) == 1 ? kFormat1Tracks : kFormat2Tracks) {
    Track track{std::string(ratio.name), std::string(ratio.unit)};
    for (const reader::SummaryBin& bin : bins) {
      const auto per = static_cast<double>(std::max<u64>(bin.counters[ratio.per], 1));
      track.values.push_back(ratio.factor * static_cast<double>(bin.counters[ratio.counter]) / per);
    }
    tracks.tracks.push_back(std::move(track));
  }
  return tracks;
}

}  // namespace pngr::scene
