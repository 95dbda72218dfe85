#include "scene/attributes.h"

#include "base/fail.h"
#include "base/trim.h"
#include "format/locator.h"

namespace pngr::scene {
namespace {

using Cells = std::vector<std::string>;

struct Line {
  size_t number;
  std::string_view content;
};

// Quotes work as spreadsheets write them. Empty cells at the end are dropped.
Cells cells_of(std::string_view line, char separator) {
  Cells cells(1);
  bool quoted = false;
  for (size_t at = 0; at < line.size(); ++at) {
    const char next = line[at];
    if (quoted && line.substr(at).starts_with("\"\"")) {
      cells.back() += line[at++];
    } else if (next == '"' && (quoted || trimmed(cells.back()).empty())) {
      quoted = !quoted;
    } else if (next != separator || quoted) {
      cells.back() += next;
    } else if (separator != ' ' || !cells.back().empty()) {
      cells.emplace_back();
    }
  }
  if (quoted) corrupt("a quote is not closed; keep each row on one line");
  for (std::string& cell : cells) cell = std::string(trimmed(cell));
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::vector<Line> lines_of(std::string_view table) {
  if (table.starts_with("\xEF\xBB\xBF")) table.remove_prefix(3);
  std::vector<Line> lines;
  for (size_t number = 1; !table.empty(); ++number) {
    const std::string_view line = table.substr(0, table.find_first_of("\r\n"));
    table.remove_prefix(line.size());
    table.remove_prefix(table.starts_with("\r\n") ? 2 : std::min<size_t>(1, table.size()));
    if (!format::is_utf8(line) || line.find('\0') != std::string_view::npos) {
      corrupt("line {}: this is not UTF-8 text; save the table as TSV or CSV in UTF-8", number);
    }
    if (line.find_first_not_of(" \t,;") != std::string_view::npos) lines.push_back({number, line});
  }
  return lines;
}

bool is_comment(const Line& line) { return line.content.starts_with('#'); }

// The one that most rows hold.
char separator_of(std::span<const Line> lines) {
  for (const char separator : {'\t', ';', ','}) {
    const auto holding = std::ranges::count_if(lines, [&](const Line& line) {
      return trimmed(line.content).find(separator) != std::string_view::npos && !is_comment(line);
    });
    if (2 * holding > std::ssize(lines) - std::ranges::count_if(lines, is_comment)) return separator;
  }
  return ' ';
}

// A header may start with '#', as in `#sample`, when it comes right before the rows.
bool is_marked_header(std::span<const Line> lines, size_t at, char separator) {
  const std::string_view content = lines[at].content;
  return at + 1 < lines.size() && !is_comment(lines[at + 1]) && !content.starts_with("# ") &&
         std::ranges::count(content, separator) == std::ranges::count(lines[at + 1].content, separator);
}

}  // namespace

Attributes::Attributes(std::string_view table) {
  const std::vector<Line> lines = lines_of(table);
  const char separator = separator_of(lines);
  std::map<std::pair<size_t, std::string>, std::string> spellings;  // values that differ in letter case are one
  const auto add = [&](Cells cells) {
    if (columns_.empty() && cells.size() < 2) return;  // a title
    if (cells.empty()) return;
    const std::string name = cells[0];
    cells.erase(cells.begin());
    if (columns_.empty()) columns_ = cells;
    if (cells.size() > columns_.size()) {
      corrupt("it has {} cells and the header has {}; put tabs between cells", cells.size() + 1, columns_.size() + 1);
    }
    cells.resize(columns_.size());
    for (size_t column = 0; column < cells.size(); ++column) {
      cells[column] = spellings.try_emplace({column, lower_case(cells[column])}, cells[column]).first->second;
    }
    if (rows_.emplace(name, cells).first->second != cells) corrupt("'{}' is listed before, with other values", name);
  };
  for (size_t at = 0; at < lines.size(); ++at) {
    if (is_comment(lines[at]) && !(columns_.empty() && is_marked_header(lines, at, separator))) continue;
    at_place([&] { return text("line {}", lines[at].number); }, [&] { add(cells_of(lines[at].content, separator)); });
  }
  if (columns_.empty()) corrupt("no row has two cells; give a sample's name and then its attributes");
}

size_t Attributes::column(std::string_view name) const {
  if (name.empty()) return 0;
  std::string known;
  for (size_t at = 0; at < columns_.size(); ++at) {
    if (lower_case(columns_[at]) == lower_case(name)) return at;
    known += text("{}'{}'", at == 0 ? "" : ", ", columns_[at]);
  }
  fail(ErrorKind::usage, "the table of attributes has no column '{}'; it has {}", name, known.empty() ? "none" : known);
}

std::string Attributes::value(const Haplotype& haplotype, size_t column) const {
  auto row = rows_.find(haplotype.name);
  if (row == rows_.end()) row = rows_.find(haplotype.sample);
  return row == rows_.end() ? std::string() : row->second[column];
}

}  // namespace pngr::scene
