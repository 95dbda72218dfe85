// Each row at its own length, so that copies of a repeat and insertions show.
#include <array>
#include <set>
#include <utility>

#include "scene/rows.h"
#include "scene/structure.h"
#include "scene/words.h"

namespace pngr::scene {
namespace {

constexpr std::array<Color, 4> kTraitColors{Color::optional, Color::insertion, Color::inversion, Color::deletion};
constexpr u64 kMostSpelledCopies = 4;
constexpr size_t kMostPassesOfReference = 6;
constexpr u64 kLargeShare = 12;  // a repeat is large if its copies differ by the locus over this

// Cheap, and true wherever a large repeat varies. A locus that is a small part of each copy is about its bases.
bool may_have_copies(const Drawing& drawing, std::span<const Row> rows) {
  const u64 span = drawing.locus.bases.length();
  const u64 longest = std::ranges::max_element(rows, {}, &Row::length)->length;
  if (rows[0].walks.size() > kMostPassesOfReference) return false;
  return drawing.alignment.repeated_bases > span / kLargeShare || longest > span + (span / kLargeShare);
}

// A repeat that one haplotype in a hundred varies in does not take the whole picture over.
bool copies_differ(const Locus& locus, const Structures& all) {
  if (all.repeats.empty()) return false;
  std::vector<u64> counts;
  for (const Structure& row : all.rows) {
    if (!row.may_have_more) counts.push_back(row.count(0));
  }
  std::ranges::sort(counts);
  const size_t rare = counts.size() / 50;
  return (counts[counts.size() - 1 - rare] - counts[rare]) * all.repeats[0].length() >
         locus.bases.length() / kLargeShare;
}

bool has_two_sizes(const Structures& all) {
  return !all.repeats.empty() &&
         std::ranges::any_of(all.optional, [&](Interval part) { return part.overlaps(all.repeats[0]); });
}

std::string copies_text(const Structure& row, const Structures& all, bool narrow) {
  if (all.repeats.empty()) return "";
  const u64 count = row.count(0);
  if (count == 0 && row.may_have_more) return narrow ? "?" : "copies unknown";
  const std::string_view least = row.may_have_more ? "≥" : "";
  if (narrow) return text("{}{}×", least, count);
  std::string words = text("{}{} {}", least, count, count == 1 ? "copy" : "copies");
  if (count > kMostSpelledCopies || !has_two_sizes(all)) return words;
  std::string_view separator = ": ";
  for (const Structure::Copy& copy : row.copies) {
    if (copy.repeat == 0 && copy.whole)
      words += text("{}{}", std::exchange(separator, ", "), copy.is_long ? "long" : "short");
  }
  return words;
}

// How many rows have each number of copies, of those whose number is certain.
std::map<u64, u64> rows_by_copies(const Structures& all) {
  std::map<u64, u64> rows;
  for (const Structure& row : all.rows) {
    if (!row.may_have_more) ++rows[row.count(0)];
  }
  return rows;
}

// If most rows have one number of copies, they come after the others, which they would push off the screen.
std::vector<u64> rank_of(const Structure& row, const std::map<u64, u64>& rows_with, size_t rows) {
  const bool usual = !row.may_have_more && 2 * rows_with.at(row.count(0)) > rows;
  std::vector<u64> rank{row.may_have_more ? 1U : 0U, usual ? 1U : 0U, row.count(0)};
  for (const Structure::Copy& copy : row.copies) {
    if (copy.repeat == 0 && copy.whole) rank.push_back(copy.is_long ? 0 : 1);
  }
  return rank;
}

// The axis also holds the alleles of later copies, so the unit on it is longer than any copy.
u64 usual_copy_length(const Structures& all) {
  std::vector<u64> lengths;
  for (const Structure& row : all.rows) {
    for (const Structure::Copy& copy : row.copies) {
      if (copy.repeat == 0 && copy.whole) lengths.push_back(copy.bases.length());
    }
  }
  std::ranges::sort(lengths);
  return lengths.empty() ? all.repeats[0].length() : lengths[lengths.size() * 3 / 4];
}

std::vector<LegendEntry> legend_of(const Structures& all) {
  std::vector<LegendEntry> legend{{Color::same, "Shared with the reference"}};
  if (!all.repeats.empty()) {
    legend.push_back(
        {Color::copy, text("Copies of the {} repeat", length_text(usual_copy_length(all))), Color::next_copy});
  }
  if (all.repeats.size() > 1) legend.push_back({Color::duplication, "Copy of another repeat"});
  std::set<Trait> traits;
  for (const Structure& row : all.rows) {
    for (const Structure::Feature& feature : row.features) traits.insert(feature.trait);
  }
  const std::string size = all.optional.size() == 1 ? length_text(all.optional[0].length()) : "Part";
  const std::array<std::string, 4> words{size + " that only long copies have", "Not aligned to the reference",
                                         "Inversion", "Deletion"};
  for (const Trait trait : traits)
    legend.push_back({kTraitColors[static_cast<size_t>(trait)], words[static_cast<size_t>(trait)]});
  return legend;
}

std::string tally(const Structures& all) {
  if (all.uncountable) return " · too little is aligned to count copies";
  if (all.repeats.empty()) return "";
  const std::map<u64, u64> rows_with = rows_by_copies(all);
  if (rows_with.size() > 5) return text(" · {} to {} copies", rows_with.begin()->first, rows_with.rbegin()->first);
  std::string words;
  for (const auto& [count, rows] : rows_with) {
    words +=
        text("{}{} with {} {}", words.empty() ? " · " : ", ", with_commas(rows), count, count == 1 ? "copy" : "copies");
  }
  return words;
}

float pixels(u64 bases, double scale) { return static_cast<float>(static_cast<double>(bases) * scale); }

// The ruler and the genes lie over the reference's own pass, which other copies on its contig may precede.
void place_reference(const Locus& locus, const Row& row, double scale, Scene& scene) {
  const auto x_of = [&](u64 bases) { return scene.plot.x + pixels(bases, scale); };
  scene.knots.clear();
  u64 at = 0;
  for (const u32 index : row.walks) {
    const Walk& walk = locus.walks[index];
    const Interval shown = walk.bases.clipped(locus.bases);
    if (walk.is_reference && !shown.empty()) {
      scene.knots.push_back({shown.start, x_of(at + shown.start - walk.bases.start)});
      scene.knots.push_back({shown.end, x_of(at + shown.end - walk.bases.start)});
    }
    at += walk.bases.length();
  }
  if (scene.knots.empty() || !std::ranges::is_sorted(scene.knots, {}, &Knot::base)) {
    scene.knots = {{locus.bases.start, x_of(0)}, {locus.bases.end, x_of(locus.bases.length())}};
  }
}

// A row that begins late, as where a contig does, is moved to the right by what it lacks.
u64 indent_of(const Drawing& drawing, const Row& row, const Row& reference) {
  const Interval own = drawing.extent(row.walks[0]);
  return own.empty() ? 0 : own.start - std::min(own.start, drawing.extent(reference.walks[0]).start);
}

// `left` is where the row begins.
void draw_row(const Drawing& drawing, const Row& row, const Structure& structure, float left, double scale,
              Scene& scene) {
  const auto box_of = [&](Interval bases, float least) {
    return Box{left + pixels(bases.start, scale), row.y, std::max(least, pixels(bases.length(), scale)), row.height};
  };
  scene.rectangle(box_of({0, row.length}, 1), row_color(drawing, row));
  size_t drawn = 0;
  for (const Structure::Copy& copy : structure.copies) {
    Box box = box_of(copy.bases, 1);
    if (box.width > 5) box.width -= 1;
    const Color main = drawn % 2 == 0 ? Color::copy : Color::next_copy;
    drawn += copy.whole ? 1 : 0;
    scene.arrow(box, false, copy.repeat == 0 ? main : Color::duplication);
  }
  for (const auto& [bases, trait] : structure.features)
    scene.rectangle(box_of(bases, 1.5F), kTraitColors[static_cast<size_t>(trait)]);
  u64 border = 0;
  for (const u32 walk : std::span(row.walks).first(row.walks.size() - 1)) {
    border += drawing.locus.walks[walk].bases.length();
    scene.rectangle(box_of({border, border}, 2), Color::background);
  }
}

// The words follow each row's right end. Rows too thin for words of their own share them with their equal neighbours.
void draw_counts(std::span<const Row> rows, std::span<const std::string> words, std::span<const float> rights,
                 Scene& scene) {
  float free_from = 0;
  for (size_t first = 0, end = 0; first < rows.size(); first = end) {
    const bool thin = rows[first].height < kLeastNamedRow;
    end = first + 1;
    while (thin && end < rows.size() && words[end] == words[first] &&
           rows[end].y - rows[end - 1].y < rows[end].height + 2)
      ++end;
    // Those words are taller than a few rows, so they keep clear of all.
    const float x = (thin ? scene.plot.right() : rights[first]) + 8;
    const Box run{x - 4, rows[first].y, 1, rows[end - 1].y + rows[end - 1].height - rows[first].y};
    const float middle = std::max(run.middle(), free_from + 5);
    if (middle > run.bottom() + 6 || words[first].empty()) continue;
    if (thin) scene.rectangle({run.x, run.y, 1, std::max(run.height - 2, 1.0F)}, Color::muted);
    const std::string label = end - first > 1 ? text("{} ({})", words[first], end - first) : words[first];
    scene.label(x, middle, fitted(label, 10, scene.width - x), {.size = 10});
    free_from = middle + 5;
  }
}

}  // namespace

std::optional<Scene> draw_lengths(const Drawing& drawing, bool only_if_copies_differ) {
  const Locus& locus = drawing.locus;
  std::vector<Row> rows = gather_rows(drawing, true);
  if (rows.empty() || (only_if_copies_differ && !may_have_copies(drawing, rows))) return std::nullopt;
  std::vector<std::vector<u32>> walks;
  walks.reserve(rows.size());
  for (const Row& row : rows) walks.push_back(row.walks);
  const Structures all = find_structures(locus, walks);
  if (only_if_copies_differ && !copies_differ(locus, all)) return std::nullopt;

  std::vector<const Structure*> by_first_walk(locus.walks.size());
  const std::map<u64, u64> rows_with = rows_by_copies(all);
  u64 longest = locus.bases.length();
  for (size_t at = 0; at < rows.size(); ++at) {
    by_first_walk[rows[at].walks[0]] = &all.rows[at];
    rows[at].rank = rank_of(all.rows[at], rows_with, rows.size());
    if (!all.repeats.empty()) rows[at].facts.emplace_back("Repeat", copies_text(all.rows[at], all, false));
    longest = std::max(longest, indent_of(drawing, rows[at], rows[0]) + rows[at].length);
  }
  const bool narrow = drawing.options.narrow();
  Scene scene = drawing.blank(Level::lengths);
  scene.plot.width -= narrow ? 36.0F : has_two_sizes(all) ? 180.0F : 120.0F;
  const double scale = scene.plot.width / static_cast<double>(longest);
  place_reference(locus, rows[0], scale, scene);
  const float top = draw_header(scene, text("{} at their own lengths{}", census_of(drawing, rows), tally(all)),
                                legend_of(all), drawing.genes);
  const float bottom = place_rows(drawing, rows, top, scene);
  std::vector<std::string> words;
  std::vector<float> rights;
  for (const Row& row : rows) {
    const Structure& structure = *by_first_walk[row.walks[0]];
    const float left = scene.plot.x + pixels(indent_of(drawing, row, rows[0]), scale);
    draw_row(drawing, row, structure, left, scale, scene);
    rights.push_back(left + pixels(row.length, scale));
    words.push_back(all.repeats.empty() && row.height >= kLeastNamedRow ? length_text(row.length)
                                                                        : copies_text(structure, all, narrow));
  }
  draw_counts(rows, words, rights, scene);
  drawing.finish(scene, bottom);
  return scene;
}

}  // namespace pngr::scene
