#include "source/gfa_nodes.h"

namespace pngr::source {
namespace {

constexpr u64 kMostNodes = u64{1} << 30;
// Ids are kept while an array over their range stays in proportion to the file.
constexpr u64 kIdsForSegment = 16;
constexpr u64 kFreeIds = u64{1} << 21;

}  // namespace

GfaNodes::GfaNodes(const GfaScan& scan, const OpenOptions& options)
    : segments_(scan.segments.items<SegmentLine>()),
      texts_(as_text(scan.texts.bytes())),
      max_length_(options.max_node_length) {
  if (const std::optional<NodeRange> range = range_of_names()) {
    make_arrays(*range, options.scratch_dir);
    keep_numbers(scan);
  } else {
    renumber(scan, options.scratch_dir);
  }
}

std::optional<NodeRange> GfaNodes::range_of_names() const {
  NodeRange range{UINT64_MAX, 0};
  for (const SegmentLine& segment : segments_) {
    if (segment.number == 0 || segment.length > max_length_) return {};
    range = {std::min(range.first, segment.number), std::max(range.end, segment.number + 1)};
  }
  if (range.size() > std::min(kMostNodes, kFreeIds + (kIdsForSegment * segments_.size()))) return {};
  return range;
}

void GfaNodes::make_arrays(NodeRange range, const io::Path& scratch_dir) {
  range_ = range;
  lengths_ = {scratch_dir, range.size()};
  segment_of_ = {scratch_dir, range.size()};
}

void GfaNodes::keep_numbers(const GfaScan& scan) {
  for (u32 segment = 0; segment < segments_.size(); ++segment) {
    const u64 place = segments_[segment].number - range_.first;
    if (lengths_[place] != 0) repeated(scan, segment_of_[place], segment);
    lengths_[place] = segments_[segment].length;
    segment_of_[place] = segment;
  }
}

void GfaNodes::renumber(const GfaScan& scan, const io::Path& scratch_dir) {
  u64 count = 0;
  for (const SegmentLine& segment : segments_) count += ceil_div(segment.length, max_length_);
  if (count > kMostNodes)
    fail(ErrorKind::limit, "{}: it has {} nodes; the limit is {}", scan.file_name, count, kMostNodes);
  make_arrays({1, count + 1}, scratch_dir);
  first_nodes_ = {scratch_dir, segments_.size() + 1};
  slots_ = {scratch_dir, std::bit_ceil(2 * segments_.size())};
  u32 place = 0;
  for (u32 segment = 0; segment < segments_.size(); ++segment) {
    u32& found = slot(name(segment));
    if (found != 0) repeated(scan, found - 1, segment);
    found = segment + 1;
    first_nodes_[segment] = place + 1;
    for (u32 left = segments_[segment].length; left != 0; left -= lengths_[place++]) {
      lengths_[place] = std::min(left, max_length_);
      segment_of_[place] = segment;
    }
  }
  first_nodes_[segments_.size()] = place + 1;
}

SegmentName GfaNodes::name(u32 segment) const noexcept {
  const SegmentLine& line = segments_[segment];
  return {line.number, texts_.substr(line.start - line.name_length, line.name_length)};
}

u64 GfaNodes::offset(NodeId node, u32 segment) const noexcept {
  return renumbered() ? (node - first_nodes_[segment]) * max_length_ : 0;
}

std::string_view GfaNodes::sequence(NodeId node) const noexcept {
  if (length(node) == 0) return {};
  const u32 segment = segment_of_[node - range_.first];
  return texts_.substr(segments_[segment].start + offset(node, segment), length(node));
}

Segment GfaNodes::segment(NodeId node) const {
  const u32 segment = segment_of_[node - range_.first];
  const u64 before = offset(node, segment);
  return {name(segment).text(), before, before + length(node) == segments_[segment].length};
}

GfaNodes::Ends GfaNodes::ends(u32 segment, bool reverse) const noexcept {
  const NodeId low = renumbered() ? first_nodes_[segment] : segments_[segment].number;
  const NodeId high = renumbered() ? first_nodes_[segment + 1] - 1 : low;
  return {handle_of(reverse ? high : low, reverse), handle_of(reverse ? low : high, reverse)};
}

u32& GfaNodes::slot(const SegmentName& wanted) const noexcept {
  const u64 hash = wanted.number != 0 ? wanted.number : std::hash<std::string_view>()(wanted.word);
  for (u64 at = hash * 0x9E3779B97F4A7C15 >> std::countl_zero(u64{slots_.size()} - 1);; ++at) {
    u32& found = slots_[at & (slots_.size() - 1)];
    if (found == 0 || name(found - 1) == wanted) return found;
  }
}

GfaNodes::Ends GfaNodes::search(const NamedStep& step, u32& near) const {
  // Numbered S lines mostly count up, and then the table, which misses the cache, is not needed.
  const u64 guess = near + (step.name.number - segments_[near].number);
  if (step.name.number != 0 && guess < segments_.size() && segments_[guess].number == step.name.number) {
    near = static_cast<u32>(guess);
  } else {
    const u32 found = slot(step.name);
    if (found == 0) missing(step.name);
    near = found - 1;
  }
  return ends(near, step.reverse);
}

void GfaNodes::missing(const SegmentName& name) {
  if (name.word.find("+;") != std::string_view::npos || name.word.find("-;") != std::string_view::npos) {
    fail(ErrorKind::unsupported, "its path has a jump, which only GFA 1.2 allows; split the path at each ';'");
  }
  corrupt("it names segment \"{}\", which no S line defines; is the file complete?", name.text().substr(0, 80));
}

void GfaNodes::repeated(const GfaScan& scan, u32 first, u32 second) const {
  corrupt("{}: segment \"{}\" is already defined on line {}; each segment needs its own name",
          line_place(scan.file_name, segments_[second].line), name(second).text(), segments_[first].line);
}

}  // namespace pngr::source
