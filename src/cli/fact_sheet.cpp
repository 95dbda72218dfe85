#include "cli/fact_sheet.h"

#include "base/name_list.h"
#include "base/text.h"
#include "cli/messages.h"

namespace pngr::cli {
namespace {

constexpr size_t kLabelWidth = 22;
constexpr size_t kMostLines = 50;

}  // namespace

FactSheet::FactSheet(bool as_json) : as_json_(as_json) { json_.begin_object(); }

void FactSheet::line(std::string_view key, std::string_view value) {
  lines_ += text("{:{}} ", key.empty() ? "" : in_words(key) + ':', kLabelWidth);
  // A value's own line ends are indented, so that it cannot pass for another fact.
  for (const char letter : printable(value)) lines_.append(1, letter).append(letter == '\n' ? kLabelWidth + 1 : 0, ' ');
  lines_ += '\n';
}

void FactSheet::lines(std::string_view key, const std::vector<std::string>& values) {
  for (size_t at = 0; at < std::min(values.size(), kMostLines); ++at) line(at == 0 ? key : "", values[at]);
  if (values.size() > kMostLines)
    line("", text("and {} more; --json lists all", with_commas(values.size() - kMostLines)));
}

FactSheet& FactSheet::count(std::string_view key, std::optional<u64> value) {
  json_.field(key, value);
  if (value) line(key, with_commas(*value));
  return *this;
}

FactSheet& FactSheet::word(std::string_view key, std::string_view value) {
  json_.field(key, value.empty() ? std::nullopt : std::optional(value));
  if (!value.empty()) line(key, value);
  return *this;
}

FactSheet& FactSheet::flag(std::string_view key, bool value) {
  json_.field(key, value);
  line(key, value ? "yes" : "no");
  return *this;
}

FactSheet& FactSheet::list(std::string_view key, const std::vector<std::string>& values) {
  json_.field(key, values);
  line(key, names_text(values));
  return *this;
}

FactSheet& FactSheet::tags(std::string_view key, const std::map<std::string, std::string>& values) {
  std::vector<std::string> shown;
  json_.key(key).object([&] {
    for (const auto& [name, value] : values) {
      json_.field(name, value);
      shown.push_back(text("{}={}", name, value));
    }
  });
  lines(key, shown);
  return *this;
}

FactSheet& FactSheet::paths(std::string_view key, const std::vector<PathInfo>& values) {
  std::vector<std::string> shown;
  json_.key(key).begin_array();
  for (const PathInfo& path : values) {
    const auto end = path.length > 0 ? std::optional(path.interval().end) : std::nullopt;
    json_.begin_object().field("name", path.name()).field("sample", path.sample);
    json_.field("haplotype", path.haplotype == kNoHaplotype ? std::nullopt : std::optional(path.haplotype));
    json_.field("contig", path.contig).field("start", path.start).field("end", end).end_object();
    std::string& row = shown.emplace_back(path.name());
    if (end) row += text(":{}-{}", with_commas(path.start), with_commas(*end));
    if (!end && path.start > 0) row += text(", from {}", with_commas(path.start));
  }
  json_.end_array();
  lines(key, shown);
  return *this;
}

std::string FactSheet::finish() {
  json_.end_object();
  return as_json_ ? document_ + '\n' : lines_;
}

}  // namespace pngr::cli
