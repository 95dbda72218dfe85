#include "source/path_names.h"

#include "source/words.h"

namespace pngr::source {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

std::optional<Interval> parse_range(std::string_view range) {
  const size_t dash = range.find('-');
  if (dash == kNowhere) return {};
  const std::optional<u64> start = decimal(range.substr(0, dash));
  const std::optional<u64> end = decimal(range.substr(dash + 1));
  if (!start || !end || *end < *start) return {};
  return Interval{*start, *end};
}

// Takes `[start]` or `[start-end]` off `name`.
std::optional<u64> take_brackets(std::string_view& name) {
  const size_t open = name.rfind('[');
  if (!name.ends_with(']') || open == kNowhere || open == 0) return {};
  const std::string_view inside = name.substr(open + 1, name.size() - open - 2);
  const std::optional<Interval> range = parse_range(inside);
  const std::optional<u64> start = range ? range->start : decimal(inside);
  if (start) name = name.substr(0, open);
  return start;
}

// Takes `:start-end` off `name`. Tools differ in how they count, so the range is believed only if its width fits.
std::optional<u64> take_range(std::string_view& name, u64 length, RangeReading& reading) {
  const size_t colon = name.rfind(':');
  if (colon == kNowhere || colon == 0) return {};
  const std::optional<Interval> range = parse_range(name.substr(colon + 1));
  if (!range) return {};
  const bool one_based = range->start != 0 && range->length() + 1 == length;
  if (range->length() != length && !one_based) {
    reading = RangeReading::part_of_name;
    return {};
  }
  reading = one_based ? RangeReading::one_based : RangeReading::half_open;
  name = name.substr(0, colon);
  return range->end - length;
}

// Splits `name` at a '#', if there is text on both sides.
std::optional<std::pair<std::string_view, std::string_view>> split(std::string_view name, size_t mark) {
  if (mark == kNowhere || mark == 0 || mark + 1 == name.size()) return {};
  return std::pair{name.substr(0, mark), name.substr(mark + 1)};
}

void read_parts(std::string_view name, PathInfo& info) {
  info.sample = kGenericSample;
  info.haplotype = kNoHaplotype;
  info.contig = name;
  const auto sample = split(name, name.find('#'));
  if (!sample) return;
  info.sample = sample->first;
  info.contig = sample->second;

  const auto haplotype = split(sample->second, sample->second.find('#'));
  const u64 number = haplotype ? decimal(haplotype->first).value_or(kNoHaplotype) : kNoHaplotype;
  if (!haplotype || number >= kNoHaplotype) return;
  info.haplotype = static_cast<u32>(number);
  info.contig = haplotype->second;

  const auto contig = split(haplotype->second, haplotype->second.rfind('#'));
  const std::optional<u64> fragment = contig ? decimal(contig->second) : std::nullopt;
  if (!contig || !fragment) return;
  info.contig = contig->first;
  info.start = *fragment;
}

}  // namespace

ParsedName parse_path_name(std::string_view name, std::optional<u64> length) {
  ParsedName parsed;
  std::optional<u64> start = take_brackets(name);
  if (!start && length) start = take_range(name, *length, parsed.range);
  read_parts(name, parsed.info);
  parsed.info.start += start.value_or(0);
  return parsed;
}

}  // namespace pngr::source
