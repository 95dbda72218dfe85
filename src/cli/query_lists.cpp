#include "cli/query_lists.h"

#include <array>
#include <utility>

#include "base/fail.h"
#include "cli/messages.h"
#include "io/line_reader.h"
#include "reader/archive_format.h"
#include "region/passes.h"

namespace pngr::cli {
namespace {

using region::trimmed;

// Takes a field and its separator from the front, and drops the space around it and the quotes that a spreadsheet adds.
std::string take_field(std::string_view& line, std::string_view separators) {
  const size_t end = std::min(line.find_first_of(separators), line.size());
  std::string_view field = trimmed(line.substr(0, end));
  if (field.size() > 1 && field.starts_with('"') && field.ends_with('"')) field = field.substr(1, field.size() - 2);
  line.remove_prefix(std::min(end + 1, line.size()));
  return std::string(field);
}

// Takes up to `most` fields that are not empty.
std::vector<std::string> take_fields(std::string_view& line, std::string_view separators, size_t most = SIZE_MAX) {
  std::vector<std::string> fields;
  while (!line.empty() && fields.size() < most) {
    if (std::string field = take_field(line, separators); !field.empty()) fields.push_back(std::move(field));
  }
  return fields;
}

struct Line {
  std::string place;
  std::string content;
};

// Without blank lines and remarks. A failure becomes an `io` error, so that it is not put down to the archive.
std::vector<Line> read_lines(const io::Path& path) try {
  io::LineReader reader(path);
  std::vector<Line> lines;
  while (const auto read = reader.next()) {
    const std::string_view content = trimmed(*read);
    if (!content.empty() && !content.starts_with('#')) lines.push_back({reader.place(), std::string(content)});
  }
  return lines;
} catch (const Error& error) {
  fail(ErrorKind::io, "{}", error.what());
}

bool is_whole_number(std::string_view field) {
  return field.find_first_not_of("0123456789,") == std::string_view::npos;
}

struct BedLine {
  std::vector<std::string> fields;  // the first three
  std::string label;

  [[nodiscard]] bool has_numbers() const {
    return fields.size() == 3 && is_whole_number(fields[1]) && is_whole_number(fields[2]);
  }
  [[nodiscard]] bool is_setting() const {
    return !has_numbers() && !fields.empty() && (fields[0] == "track" || fields[0] == "browser");
  }
  [[nodiscard]] bool is_heading() const {
    const auto says = [&](size_t field, const char* word) {
      return lower_case(fields[field]).find(word) != std::string::npos;
    };
    return fields.size() == 3 && says(1, "start") && (says(2, "end") || says(2, "stop"));
  }
};

// BED allows any mix of spaces and tabs. Only where tabs alone give an interval may a field be empty or hold a space.
BedLine split_bed(std::string_view line) {
  std::string_view rest = line;
  BedLine tabbed{take_fields(rest, "\t", 3), take_field(rest, "\t")};
  if (tabbed.has_numbers() || tabbed.is_heading()) return tabbed;
  BedLine spaced{take_fields(line, " \t", 3)};
  if (const std::vector<std::string> more = take_fields(line, " \t", 1); !more.empty()) spaced.label = more[0];
  // Spaces inside the cell of a number part its thousands, and must not be taken to part a start from an end.
  return tabbed.fields.size() < 3 || tabbed.fields[0].find(' ') != std::string::npos ? spaced : tabbed;
}

region::TypedRegion typed_region(const BedLine& line) {
  const std::vector<std::string>& fields = line.fields;
  if (fields.size() < 3) {
    fail(ErrorKind::usage, "BED needs a name, a start and an end, with tabs between them, but this line has {} field{}",
         fields.size(), fields.size() == 1 ? "" : "s");
  }
  region::TypedRegion typed = region::parse_region(text("{}:{}-{}", fields[0], fields[1], fields[2]));
  if (!typed.bases || !line.has_numbers()) {
    fail(ErrorKind::usage,
         "the start and end must be whole numbers in plain digits, not '{}' and '{}'; a heading must start with #",
         fields[1], fields[2]);
  }
  return typed;
}

bool has_sample(reader::Session& session, const std::string& name) {
  if (reader::archive_format(session) == 1) return true;  // which the query then refuses
  const std::vector<PathInfo> paths = reader::Format2Reader(session).all_paths();
  return std::ranges::any_of(paths, [&](const PathInfo& path) { return region::is_selected(path, {&name, 1}); });
}

// A sample wins over a heading that happens to be its name.
bool is_samples_heading(std::string_view line, reader::Session& session) {
  constexpr auto kHeadings = std::to_array<std::string_view>(
      {"sample", "samples", "sampleid", "samplename", "name", "id", "iid", "individual", "haplotype"});
  const std::string first = take_field(line, "\t,;");
  std::string letters = lower_case(first);
  std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '_' || letter == '.'; });
  return std::ranges::find(kHeadings, letters) != kHeadings.end() && !has_sample(session, first);
}

// Below a heading, commas part a table's columns; without one, they part names.
std::vector<std::string> samples_in_file(const std::string& path, reader::Session& session) {
  const std::vector<Line> lines = read_lines(path);
  const bool has_heading = !lines.empty() && is_samples_heading(lines[0].content, session);
  std::vector<std::string> names;
  for (const Line& line : std::span(lines).subspan(has_heading ? 1 : 0)) {
    std::string_view rest = line.content;
    const std::string cell = take_field(rest, has_heading ? "\t,;" : "\t");
    rest = cell;
    for (std::string& name : take_fields(rest, ",")) names.push_back(std::move(name));
  }
  return names;
}

// A sample wins over a file that happens to have its name.
bool is_file_of_samples(const std::string& value, reader::Session& session) {
  std::error_code ignored;
  if (value == "-") return true;
  if (value.find('/') != std::string::npos) return std::filesystem::exists(value, ignored);
  return std::filesystem::is_regular_file(value, ignored) && !has_sample(session, value);
}

}  // namespace

void read_bed(const io::Path& path, region::Resolver& resolver, std::vector<region::Region>& regions) {
  bool is_first = true;
  for (const auto& [place, content] : read_lines(path)) {
    const BedLine line = split_bed(content);
    if (line.is_setting() || (std::exchange(is_first, false) && line.is_heading())) continue;
    try {
      const region::TypedRegion typed = typed_region(line);
      if (line.fields[1] == line.fields[2]) {
        print_message(text("{}: {} lies between two bases and holds none, so it is left out", place, typed.text));
        continue;
      }
      regions.push_back(resolver.resolve_even_uncovered(typed));
      if (!line.label.empty() && line.label != ".") regions.back().label = line.label;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::usage && error.kind() != ErrorKind::not_found) throw;
      fail(ErrorKind::not_found, "{}: {}", place, error.what());
    }
  }
}

std::vector<std::string> read_samples(std::span<const std::string> values, reader::Session& session) {
  std::vector<std::string> names;
  for (const std::string& value : values) {
    std::string_view list = value;
    const std::vector<std::string> more =
        is_file_of_samples(value, session) ? samples_in_file(value, session) : take_fields(list, ",");
    if (more.empty()) fail(ErrorKind::usage, "--samples '{}' names no sample", value);
    names.insert(names.end(), more.begin(), more.end());
  }
  return names;
}

}  // namespace pngr::cli
