#include "source/gfa_scan.h"

#include <set>
#include <unordered_map>
#include <utility>

#include "io/line_reader.h"
#include "io/sha256.h"

namespace pngr::source {
namespace {

constexpr u64 kMostSegments = u64{1} << 30;
constexpr size_t kMostUnstored = 64;

std::string_view trimmed(std::string_view field) {
  const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t'; };
  while (!field.empty() && is_blank(field.back())) field.remove_suffix(1);
  while (!field.empty() && is_blank(field.front())) field.remove_prefix(1);
  return field;
}

// The start of a text, fit for a message.
std::string excerpt(std::string_view field) {
  std::string shown(field.substr(0, 32));
  std::ranges::replace_if(shown, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return '"' + shown + (field.size() > shown.size() ? "...\"" : "\"");
}

class Fields {
 public:
  explicit Fields(std::string_view line) : type_(line.front()), rest_(line.substr(std::min<size_t>(line.size(), 2))) {}

  [[nodiscard]] char type() const noexcept { return type_; }
  [[nodiscard]] bool done() const noexcept { return rest_.empty(); }
  std::string_view next() {
    const std::string_view field = rest_.substr(0, rest_.find('\t'));
    rest_.remove_prefix(std::min(rest_.size(), field.size() + 1));
    return trimmed(field);
  }
  std::string_view required(std::string_view what) {
    const std::string_view field = next();
    if (field.empty()) corrupt("this {} line has no {}; fields are separated by single tabs", type_, what);
    return field;
  }

 private:
  char type_;
  std::string_view rest_;
};

u64 whole_number(std::string_view field, std::string_view what) {
  const std::optional<u64> value = decimal(field);
  if (!value) corrupt("{} must be a whole number of at most 18 digits, not {}", what, excerpt(field));
  return *value;
}

std::optional<u64> coordinate(std::string_view field, std::string_view what) {
  return field == "*" ? std::nullopt : std::optional(whole_number(field, what));
}

void check_sequence(std::string_view name, std::string_view sequence) {
  if (sequence == "*") {
    fail(ErrorKind::unsupported, "segment {} has \"*\" for its sequence; write the graph with its sequences", name);
  }
  const auto is_bad = [](char letter) { return static_cast<u8>((letter | 0x20) - 'a') >= 26; };
  const auto bad = std::ranges::find_if(sequence, [&](char c) { return is_bad(c) && c != '=' && c != '.'; });
  if (bad == sequence.end()) return;
  const auto at = static_cast<size_t>(bad - sequence.begin());
  corrupt("the sequence of segment {} must be letters, but at base {} it goes on with {}", name, at,
          excerpt(sequence.substr(at)));
}

// One CIGAR string, or a list of them.
bool overlaps(std::string_view cigars) {
  return std::ranges::any_of(cigars, [](char letter) { return letter >= '1' && letter <= '9'; });
}

[[noreturn]] void refuse_overlap(std::string_view cigars) {
  fail(ErrorKind::unsupported,
       "its segments overlap ({}), and pngr stores only graphs without overlaps. Remove them first, for example with "
       "GetBlunted or gimbricate and seqwish",
       excerpt(cigars));
}

bool is_tag(std::string_view field) { return field.size() >= 5 && field[2] == ':' && field[4] == ':'; }

class Scanner {
 public:
  Scanner(GfaScan& scan, const OpenOptions& options)
      : scan_(&scan), packer_(scan.file_name, options.scratch_dir, options.threads) {}

  void read(std::string_view line, u64 number) {
    line_ = number;
    line = trimmed(line);
    if (line.empty() || line.front() == '#') return;
    std::string_view steps;
    at_place([&] { return line_place(scan_->file_name, line_); }, [&] { steps = read_record(line); });
    if (steps.empty() || steps == "*") return;
    const auto path = static_cast<PathId>(scan_->paths.size() - 1);
    packer_.add(path, line_, steps, line.front() == 'W' ? StepSyntax::walk : StepSyntax::path);
  }

  void finish() {
    scan_->packed = packer_.finish();
    for (io::ScratchStream* stream : {&scan_->segments, &scan_->texts, &scan_->links, &scan_->stable_places}) {
      stream->finish();
    }
    for (const std::string& kind : unstored_) {
      const bool is_stable_tag = kind == "SSN" || kind == "SSO" || kind == "SSR";
      if (is_stable_tag && scan_->paths.empty() && !scan_->stable_names.empty()) continue;
      scan_->facts.unstored.push_back(kind.size() == 1 ? text("{} lines", kind)
                                                       : text("{} tags on {} lines", kind.substr(1), kind.front()));
    }
  }

 private:
  // Returns the steps of a P or W line.
  std::string_view read_record(std::string_view line) {
    const bool has_type = line.front() >= 'A' && line.front() <= 'Z';
    if (!has_type || (line.size() > 1 && line[1] != '\t')) refuse_line(line, has_type);
    Fields fields(line);
    if (fields.type() == 'P') return read_path(fields);
    if (fields.type() == 'W') return read_walk(fields);
    if (fields.type() == 'S') {
      read_segment(fields);
    } else if (fields.type() == 'L') {
      read_link(fields);
    } else if (fields.type() == 'H') {
      read_header(fields);
    } else if (fields.type() == 'Q' || fields.type() == 'Z') {
      fail(ErrorKind::unsupported, "{} lines hold compressed walks; expand them into W lines first", fields.type());
    } else {
      leave_out(line.substr(0, 1));
    }
    return {};
  }

  [[noreturn]] void refuse_line(std::string_view line, bool has_type) const {
    if (has_type && std::string_view(" ,;|").find(line[1]) != std::string_view::npos) {
      corrupt("its fields are separated by '{}', but GFA needs tabs", line[1]);
    }
    const bool is_first = scan_->facts.segments == 0 && scan_->facts.link_lines == 0 && scan_->paths.empty();
    corrupt("a GFA line starts with a capital letter and a tab, but this is {}{}", excerpt(line),
            is_first ? ". The input must be a GFA or a GBZ file, and a GBZ cannot be gzipped or piped" : "");
  }

  void leave_out(std::string_view kind) {
    if (unstored_.size() < kMostUnstored && std::ranges::find(unstored_, kind) == unstored_.end()) {
      unstored_.emplace_back(kind);
    }
  }

  // `take(name, value)` says whether the tag is stored.
  template <class Take>
  void read_tags(Fields& fields, const Take& take) {
    while (!fields.done()) {
      const std::string_view tag = fields.next();
      if (tag.empty()) continue;
      if (!is_tag(tag)) corrupt("{} is not a tag such as LN:i:12; is a field repeated or misplaced?", excerpt(tag));
      if (!take(tag.substr(0, 2), tag.substr(5))) leave_out(std::string{fields.type(), tag[0], tag[1]});
    }
  }
  void skip_tags(Fields& fields) {
    read_tags(fields, [](std::string_view, std::string_view) { return false; });
  }

  // The overlap field is often left out, even before tags.
  static std::string_view read_overlaps(Fields& fields) {
    Fields ahead = fields;
    const std::string_view field = ahead.next();
    if (is_tag(field)) return {};
    fields = ahead;
    return field;
  }

  void read_header(Fields& fields) {
    read_tags(fields, [&](std::string_view name, std::string_view value) {
      if (name == "VN" && value.starts_with('2')) {
        fail(ErrorKind::unsupported, "this is GFA {}, and pngr reads GFA 1; convert it first", value);
      }
      if (name == "VN") scan_->facts.version = value;
      if (name == "RS") add_reference_samples(value);
      return name == "VN" || name == "RS";
    });
  }

  void add_reference_samples(std::string_view names) {
    for (std::string& name : words_of(names, " ")) {
      if (tagged_.insert(name).second) scan_->reference_samples.push_back(std::move(name));
    }
  }

  void read_segment(Fields& fields) {
    const std::string_view spelling = fields.required("name");
    const std::string_view sequence = fields.required("sequence");
    check_sequence(spelling, sequence);
    if (scan_->facts.segments == kMostSegments) fail(ErrorKind::limit, "the limit is {} segments", kMostSegments);
    const SegmentName name = SegmentName::of(spelling);
    scan_->texts.append(as_bytes(name.word));
    scan_->segments.push(SegmentLine{name.number, scan_->texts.size(), line_, static_cast<u32>(sequence.size()),
                                     static_cast<u32>(name.word.size())});
    scan_->texts.append(as_bytes(sequence));
    read_segment_tags(fields);
    ++scan_->facts.segments;
    scan_->facts.bases += sequence.size();
  }

  void read_segment_tags(Fields& fields) {
    std::string_view stable_name;
    std::optional<u64> offset;
    u64 rank = 0;
    read_tags(fields, [&](std::string_view name, std::string_view value) {
      if (name == "SN") stable_name = value;
      if (name == "SO") offset = decimal(value);
      if (name == "SR") rank = decimal(value).value_or(UINT64_MAX);
      return false;
    });
    if (stable_name.empty() || !offset || !scan_->paths.empty()) return;
    std::vector<StableName>& names = scan_->stable_names;
    const auto [found, is_new] = stable_numbers_.try_emplace(std::string(stable_name), static_cast<u32>(names.size()));
    if (is_new) names.push_back({found->first, rank});
    names[found->second].rank = std::min(names[found->second].rank, rank);
    scan_->stable_places.push(StablePlace{*offset, found->second, static_cast<u32>(scan_->facts.segments)});
  }

  void read_link(Fields& fields) {
    link_.clear();
    link_.varint(line_ - std::exchange(last_link_line_, line_));
    for (const std::string_view what : {"first segment", "second segment"}) {
      const SegmentName name = SegmentName::of(fields.required(what));
      const std::string_view sign = fields.next();
      if (sign != "+" && sign != "-") corrupt("the link's {} needs + or - after it, not {}", what, excerpt(sign));
      put_step(link_, {name, sign == "-"}, last_link_end_);
    }
    if (const std::string_view cigar = read_overlaps(fields); overlaps(cigar)) refuse_overlap(cigar);
    skip_tags(fields);
    scan_->links.append(link_.bytes());
    ++scan_->facts.link_lines;
  }

  PathLine& new_path() {
    if (scan_->paths.size() == UINT32_MAX / 2) fail(ErrorKind::limit, "the limit is {} paths", UINT32_MAX / 2);
    return scan_->paths.emplace_back(PathLine{.line = line_});
  }

  std::string_view read_path(Fields& fields) {
    new_path().info.line_name = fields.required("name");
    const std::string_view steps = fields.required("steps");
    const std::string_view cigars = read_overlaps(fields);
    // Overlaps lie between steps. Some tools write each step's length there instead, which is one value more.
    if (overlaps(cigars) && std::ranges::count(cigars, ',') != std::ranges::count(steps, ',')) refuse_overlap(cigars);
    skip_tags(fields);
    return steps;
  }

  std::string_view read_walk(Fields& fields) {
    PathLine& path = new_path();
    const std::string_view sample = fields.required("sample");
    path.info.sample = sample == "*" ? kGenericSample : sample;
    const u64 haplotype = whole_number(fields.required("haplotype"), "the haplotype");
    if (haplotype > UINT32_MAX) fail(ErrorKind::limit, "haplotype {} is past the limit of {}", haplotype, UINT32_MAX);
    path.info.haplotype = static_cast<u32>(haplotype);
    path.info.contig = fields.required("contig");
    path.info.start = coordinate(fields.required("start"), "the start").value_or(0);
    path.end = coordinate(fields.required("end"), "the end");
    const std::string_view steps = fields.required("steps");
    skip_tags(fields);
    return steps;
  }

  GfaScan* scan_;
  PathPacker packer_;
  u64 line_ = 0;
  ByteWriter link_;
  u64 last_link_line_ = 0;
  Handle last_link_end_ = 0;
  std::vector<std::string> unstored_;  // a line's letter, and perhaps a tag's two
  std::set<std::string> tagged_;
  std::unordered_map<std::string, u32> stable_numbers_;
};

}  // namespace

GfaScan scan_gfa(io::File file, const OpenOptions& options, Progress& progress) {
  const auto stream = [&] { return io::ScratchStream(options.scratch_dir); };
  GfaScan scan{.file_name = file.name(),
               .segments = stream(),
               .texts = stream(),
               .links = stream(),
               .stable_places = stream(),
               .packed = {stream()}};
  progress.phase("reading_gfa", file.size(), "bytes");
  io::Sha256 sha256;
  io::LineReader lines(std::move(file), [&](Bytes raw) {
    sha256.add(raw);
    scan.file_size += raw.size();
    progress.advance(raw.size());
  });
  Scanner scanner(scan, options);
  while (const std::optional<std::string_view> line = lines.next()) scanner.read(*line, lines.line_number());
  scanner.finish();
  if (lines.lacks_line_end()) scan.open_line = lines.line_number();
  scan.sha256 = sha256.finish();
  scan.facts.gzipped = lines.input().gzipped();
  if (scan.facts.segments == 0) corrupt("{}: it has no S line, so it holds no graph", scan.file_name);
  return scan;
}

}  // namespace pngr::source
