// Node ids, sequences and segment names.
#include <charconv>

#include "base/fail.h"
#include "format2/tile.h"
#include "format2/tile_columns.h"

namespace pngr::format2 {
namespace {

constexpr NodeId kNodeIdEnd = u64{1} << 62;
constexpr char kLowerCaseBit = 0x20;

// Bits 1 and 2 of a letter's ASCII code are its place in "ACTG".
constexpr std::array<u32, 256> kFourBases = [] {
  std::array<u32, 256> table{};
  for (u32 packed = 0; packed < table.size(); ++packed) {
    for (u32 i = 0; i < 4; ++i) table[packed] |= static_cast<u32>("ACTG"[(packed >> (2 * i)) & 3]) << (8 * i);
  }
  return table;
}();

// Writes places as runs: the gap since the last run, the length less one and, if it has one, a letter.
class RunWriter {
 public:
  RunWriter(ByteWriter& out, bool with_letter) : out_(&out), with_letter_(with_letter) {}

  void add(size_t place, char letter = 0) {
    if (place != end_ || letter != letter_) {
      flush();
      start_ = place;
    }
    end_ = place + 1;
    letter_ = letter;
  }
  void flush() {
    if (start_ == end_) return;
    out_->varint(start_ - written_);
    out_->varint(end_ - start_ - 1);
    if (with_letter_) out_->byte(static_cast<u8>(letter_));
    written_ = start_ = end_;
  }

 private:
  ByteWriter* out_;
  bool with_letter_;
  size_t written_ = 0;
  size_t start_ = 0;
  size_t end_ = 0;
  char letter_ = 0;
};

// Calls `visit(letters)` for each run.
template <class Visit>
void read_runs(ByteReader& in, std::span<char> bases, const Visit& visit) {
  while (!in.done()) {
    const u64 gap = in.varint32();
    const u64 length = u64{in.varint32()} + 1;
    if (gap + length > bases.size()) corrupt("a run of unusual bases lies past the last base");
    visit(bases.subspan(static_cast<size_t>(gap), static_cast<size_t>(length)));
    bases = bases.subspan(static_cast<size_t>(gap + length));
  }
}

constexpr size_t kPlainBlock = 64;

// Packs a block of letters, and says whether all are A, C, G or T. Compilers make vector code of this loop.
bool pack_plain_bases(const u8* letters, u8* packed) {
  constexpr u32 kOnes = 0x01010101;
  std::array<u8, kPlainBlock / 4> bytes{};
  u32 odd = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    const u32 four = load<u32>(letters + (4 * i));
    const u32 codes = (four >> 1) & (3 * kOnes);
    const u32 is_t = (codes >> 1) & ~codes & kOnes;
    odd |= four ^ (('A' * kOnes) + (2 * codes) + (('T' - 'E') * is_t));
    const u32 pairs = codes | (codes >> 6);
    bytes[i] = static_cast<u8>(pairs | (pairs >> 12));
  }
  std::memcpy(packed, bytes.data(), bytes.size());
  return odd == 0;
}

void write_bases(std::string_view bases, GraphWriters& out) {
  RunWriter exceptions(out[kBaseExceptions], true);
  RunWriter lower_case(out[kLowerCase], false);
  u8* packed = out[kBases].extend(ceil_div(bases.size(), 4));
  for (size_t at = 0; at < bases.size(); at += 4, ++packed) {
    while (at % kPlainBlock == 0 && at + kPlainBlock < bases.size() &&
           pack_plain_bases(as_bytes(bases).data() + at, packed)) {
      at += kPlainBlock;
      packed += kPlainBlock / 4;
    }
    u32 four = kFourBases[0];
    if (at + 4 <= bases.size()) {
      four = load<u32>(as_bytes(bases).data() + at);
    } else {
      std::memcpy(&four, bases.data() + at, bases.size() - at);
    }
    *packed = static_cast<u8>((((four >> 1) & 0x03030303) * 0x01041040) >> 24);
    if (kFourBases[*packed] == four) continue;
    for (size_t place = at; place < std::min(at + 4, bases.size()); ++place) {
      char letter = bases[place];
      if (letter >= 'a' && letter <= 'z') {
        lower_case.add(place);
        letter ^= kLowerCaseBit;
      }
      if (std::string_view("ACTG").find(letter) == std::string_view::npos) exceptions.add(place, letter);
    }
  }
  exceptions.flush();
  lower_case.flush();
}

void read_bases(Columns& in, u64 count, std::string& bases) {
  const Bytes packed = in[kBases].take(ceil_div(count, 4));
  bases.resize(4 * packed.size());
  char* at = bases.data();
#pragma GCC unroll 8
  for (const u8 four : packed) {
    std::memcpy(at, &kFourBases[four], 4);
    at += 4;
  }
  bases.resize(static_cast<size_t>(count));
  ByteReader& exceptions = in[kBaseExceptions];
  read_runs(exceptions, bases, [&](std::span<char> run) {
    const u8 letter = exceptions.byte();
    if (letter <= ' ' || letter > '~') corrupt("a sequence holds the byte {:#04x}", letter);
    std::ranges::fill(run, static_cast<char>(letter));
  });
  read_runs(in[kLowerCase], bases, [](std::span<char> run) {
    for (char& letter : run) letter |= kLowerCaseBit;
  });
}

// A segment's code is its kind of name, plus these.
enum SegmentCode : u8 { kSameName = 0, kNumberName = 1, kTextName = 2, kNameKinds = 3, kHasOffset = 4, kNotLast = 8 };

// A name as a text followed by a number with no leading zero, such as "s" and 1042.
struct NumberedName {
  std::string_view stem;
  u64 number;
};

std::optional<NumberedName> split_number(std::string_view name) {
  size_t digits = name.find_last_not_of("0123456789") + 1;
  while (digits + 1 < name.size() && name[digits] == '0') ++digits;
  u64 number = 0;
  if (std::from_chars(name.data() + digits, name.data() + name.size(), number).ec != std::errc()) return std::nullopt;
  return NumberedName{name.substr(0, digits), number};
}

}  // namespace

void write_nodes(const NodeTable& nodes, GraphWriters& out) {
  out[kIds].varint(nodes.size());
  NodeId next = 0;
  for (u32 first = 0, end = 0; first < nodes.size(); first = end) {
    while (end < nodes.size() && nodes.ids[end] - nodes.ids[first] == end - first) ++end;
    out[kIds].varint(nodes.ids[first] - next);
    out[kIds].varint(end - first - 1);
    next = nodes.ids[end - 1] + 1;
  }
  for (u32 node = 0; node < nodes.size(); ++node) out[kLengths].varint(nodes.length(node) - 1);
  write_bases(nodes.bases, out);
}

void read_nodes(Columns& in, u64 node_shift, NodeTable& nodes) {
  ByteReader& lengths = in[kLengths];
  const size_t count = lengths.fitting(in[kIds].varint32(kMaxTileNodes));
  nodes.ids.reserve(count);
  for (NodeId next = node_shift; nodes.ids.size() < count;) {
    next = checked_add(next, in[kIds].varint());
    const u32 more = in[kIds].varint32(static_cast<u32>(count - nodes.ids.size() - 1));
    if (next == 0 || next >= kNodeIdEnd) corrupt("a node has the id {}", next);
    for (const NodeId last = next + more; next <= last; ++next) nodes.ids.push_back(next);
  }
  nodes.starts.resize(count + 1);
  u64 total = 0;
  for (u32& end : std::span(nodes.starts).subspan(1)) {
    total += u64{lengths.varint32()} + 1;
    end = static_cast<u32>(total);  // a total that does not fit is more than the bases column can hold
  }
  read_bases(in, total, nodes.bases);
}

void write_segments(const NamedTile& tile, GraphWriters& out) {
  std::string_view previous;
  for (const Segment& segment : tile.segments) {
    const auto before = split_number(previous);
    const auto own = split_number(segment.name);
    u8 kind = kTextName;
    if (segment.name == previous) {
      kind = kSameName;
    } else if (before && own && before->stem == own->stem) {
      kind = kNumberName;
    }
    out[kSegmentCodes].byte(kind | (segment.offset != 0 ? kHasOffset : 0) | (segment.last ? 0 : kNotLast));
    if (kind == kNumberName && own && before) out[kSegmentCodes].delta(own->number, before->number);
    if (kind == kTextName) out[kSegmentTexts].short_text(segment.name);
    if (segment.offset != 0) out[kSegmentTexts].varint(segment.offset);
    previous = segment.name;
  }
}

void read_segments(Columns& in, NamedTile& tile) {
  ByteReader& codes = in[kSegmentCodes];
  if (codes.done()) return;
  tile.segments.resize(codes.fitting(tile.nodes.size()));
  std::string_view previous;
  u64 name_bytes = 0;
  for (Segment& segment : tile.segments) {
    const u32 code = codes.varint32(kTextName | kHasOffset | kNotLast);
    const u32 kind = code & kNameKinds;
    if (kind == kSameName) {
      segment.name = previous;
    } else if (kind == kTextName) {
      segment.name = in[kSegmentTexts].short_text();
    } else if (const auto before = split_number(previous); before && kind == kNumberName) {
      segment.name = std::string(before->stem) + std::to_string(codes.delta(before->number));
    } else {
      corrupt("a segment's name cannot be read");
    }
    if ((code & kHasOffset) != 0) segment.offset = in[kSegmentTexts].varint();
    segment.last = (code & kNotLast) == 0;
    previous = segment.name;
    name_bytes += previous.size();
    if (name_bytes > kMaxFrameContent) fail(ErrorKind::limit, "its segment names take over {} bytes", kMaxFrameContent);
  }
}

}  // namespace pngr::format2
