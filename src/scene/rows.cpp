#include "scene/rows.h"

#include <cmath>

#include "scene/cluster.h"
#include "scene/words.h"

namespace pngr::scene {
namespace {

constexpr float kNamedPitch = 13;
constexpr float kRoomyPitch = 20;
constexpr float kGroupHeading = 20;
constexpr float kFigureRoom = 800;
constexpr size_t kMostNamedRows = 130;

// A path that loops may have any number of passes, and comparing each with all the others would take their square.
template <class Items>
auto latest(Items& items) {
  return std::span(items).last(std::min<size_t>(items.size(), 512));
}

// Outside the locus too: in a repeat, walks reach far past it.
u64 overlap(const Drawing& drawing, u32 one, u32 other) {
  const Interval shared = drawing.alignment.walks[one].bases.clipped(drawing.alignment.walks[other].bases);
  return shared.empty() ? 0 : shared.length();
}

bool fits_in(const Drawing& drawing, const Row& row, u32 walk, bool join_copies) {
  const std::vector<Walk>& walks = drawing.locus.walks;
  if (join_copies && walks[row.walks.back()].contig == walks[walk].contig) return true;
  if (walks[walk].is_reference && walks[row.walks[0]].is_reference) return true;
  // Assemblies often repeat a little where one contig ends and the next begins.
  return std::ranges::all_of(
      latest(row.walks), [&](u32 other) { return 50 * overlap(drawing, walk, other) <= drawing.locus.bases.length(); });
}

bool is_reference(const Drawing& drawing, const Row& row) {
  return std::ranges::any_of(row.walks, [&](u32 walk) { return drawing.locus.walks[walk].is_reference; });
}

bool is_highlighted(const Drawing& drawing, const Row& row) {
  return std::ranges::any_of(row.walks, [&](u32 walk) { return drawing.highlighted[walk]; });
}

// Contigs keep their own order within themselves, and take that of the reference among each other.
void order_walks(const Drawing& drawing, Row& row, bool join_copies) {
  const std::vector<Walk>& walks = drawing.locus.walks;
  std::map<std::string_view, std::pair<u64, i64>> contigs;  // its leftmost base, and its bases forward less reverse
  for (const u32 walk : row.walks) {
    auto& [left, forward] = contigs.try_emplace(walks[walk].contig, UINT64_MAX, 0).first->second;
    left = std::min(left, drawing.extent(walk).start);
    forward += static_cast<i64>(walks[walk].bases.length()) * (walks[walk].reverse ? -1 : 1);
  }
  std::ranges::stable_sort(row.walks, {}, [&](u32 walk) {
    if (!join_copies) return std::tuple(drawing.extent(walk).start, std::string_view(), u64{0});
    const auto [left, forward] = contigs[walks[walk].contig];
    const u64 start = walks[walk].bases.start;
    return std::tuple(left, std::string_view(walks[walk].contig), forward >= 0 ? start : ~start);
  });
}

void add_haplotype_rows(const Drawing& drawing, std::vector<u32> walks, bool join_copies, std::vector<Row>& rows) {
  std::ranges::stable_partition(walks, [&](u32 walk) { return drawing.locus.walks[walk].is_reference; });
  std::vector<Row> own;
  for (const u32 walk : walks) {
    const std::span<Row> open = latest(own);
    const auto found =
        std::ranges::find_if(open, [&](const Row& other) { return fits_in(drawing, other, walk, join_copies); });
    Row& row = found == open.end() ? own.emplace_back() : *found;
    row.walks.push_back(walk);
    row.length += drawing.locus.walks[walk].bases.length();
  }
  const std::string& name = drawing.haplotypes[drawing.locus.walks[walks[0]].haplotypes[0]].name;
  for (size_t at = 0; at < own.size(); ++at) {
    own[at].label = own.size() == 1 ? name : text("{} ({}/{})", name, at + 1, own.size());
    order_walks(drawing, own[at], join_copies);
    rows.push_back(std::move(own[at]));
  }
}

std::string group_of(const Drawing& drawing, const Row& row) {
  return drawing.locus.anonymous() ? "" : drawing.haplotypes[drawing.locus.walks[row.walks[0]].haplotypes[0]].group;
}

void order_by_variants(const Drawing& drawing, std::span<Row> rows) {
  std::vector<std::vector<u32>> features(rows.size());
  for (size_t at = 0; at < rows.size(); ++at) {
    for (const u32 walk : rows[at].walks) {
      const std::vector<u32>& variants = drawing.alignment.walks[walk].variants;
      features[at].insert(features[at].end(), variants.begin(), variants.end());
    }
  }
  std::vector<Row> ordered;
  for (const u32 at : order_by_similarity(features, drawing.variant_weights())) ordered.push_back(std::move(rows[at]));
  std::ranges::stable_sort(ordered, {}, &Row::rank);
  std::ranges::move(ordered, rows.begin());
}

void order_rows(const Drawing& drawing, std::span<Row> rows) {
  if (!drawing.locus.anonymous()) std::ranges::stable_sort(rows, {}, &Row::label);
  if (drawing.options.order == Order::similarity) order_by_variants(drawing, rows);
  if (drawing.options.order == Order::length) std::ranges::stable_sort(rows, std::greater(), &Row::length);
  if (drawing.options.attributes.columns().empty()) return;
  std::ranges::stable_sort(rows, {}, [&](const Row& row) {
    const std::string group = group_of(drawing, row);
    return std::pair(group.empty(), group);
  });
}

Target row_target(const Drawing& drawing, const Row& row) {
  const bool anonymous = drawing.locus.anonymous();
  Target target{anonymous ? TargetKind::pattern : TargetKind::haplotype, row.label, row.facts};
  target.bases = anonymous ? drawing.extent(row.walks[0]) : drawing.locus.bases;
  target.carriers = drawing.carriers(row.walks);
  size_t differences = 0;
  for (const u32 index : row.walks) {
    const Walk& walk = drawing.locus.walks[index];
    differences += drawing.alignment.walks[index].variants.size();
    if (anonymous) continue;
    target.places.push_back({walk.contig, walk.bases});
    target.facts.emplace_back("Contig", region_text(walk.contig, walk.bases) + (walk.reverse ? " (-)" : " (+)"));
  }
  if (!anonymous) target.facts.emplace_back("Length", with_commas(row.length) + " bp");
  target.facts.emplace_back("Differences", with_commas(differences));
  if (const std::string group = group_of(drawing, row); !group.empty()) target.facts.emplace_back("Group", group);
  return target;
}

float room_below(const Options& options, float y) {
  return options.height > 0 ? std::max(options.height - y - kMargin, 120.0F) : kFigureRoom;
}

// On a screen, every mark gets a whole pixel, so the rows that share one show all their marks. Bins would hide each
// other.
float least_pitch(const Options& options, Level level) {
  if (options.height == 0) return 0.25F;
  return level == Level::bins ? 0.5F : 0.05F;
}

float pitch_of(const Options& options, Level level, size_t rows, float room) {
  const float even = room / static_cast<float>(std::max<size_t>(rows, 1));
  const bool named =
      options.row_size == RowSize::named || (options.row_size == RowSize::automatic && rows <= kMostNamedRows);
  if (named || even >= kNamedPitch) return std::clamp(std::floor(even), kNamedPitch, kRoomyPitch);
  return even >= 4 ? std::floor(even) : std::max(even, least_pitch(options, level));
}

// Where rows are too thin for names, the highlighted ones still get theirs.
void draw_name(const Drawing& drawing, const Row& row, Box line, float& named_until, Scene& scene) {
  const bool highlighted = is_highlighted(drawing, row);
  if ((line.height >= kLeastNamedRow || highlighted) && line.middle() - 4.5F >= named_until) {
    if (highlighted) scene.rectangle({2, line.middle() - 5.5F, scene.plot.x - 9, 11}, Color::highlight);
    draw_gutter_label(scene, line.middle(), row.label, {.size = std::clamp(line.height - 1, 9.0F, 10.0F)});
    named_until = line.middle() + 4.5F;
  }
  scene.target(line, row_target(drawing, row));
}

float place_haplotypes(const Drawing& drawing, std::span<Row> rows, float y, Scene& scene) {
  const bool grouped = !drawing.options.attributes.columns().empty();
  // Colours follow all the groups at the locus, so that a filter changes none.
  std::vector<std::string> groups;
  groups.reserve(drawing.haplotypes.size());
  for (const SceneHaplotype& haplotype : drawing.haplotypes) groups.push_back(haplotype.group);
  sort_unique(groups);
  const float headings = grouped ? kGroupHeading * static_cast<float>(groups.size()) : 0;
  std::erase(groups, "");
  const float pitch = pitch_of(drawing.options, scene.level, rows.size(), room_below(drawing.options, y + headings));
  const float gap = pitch >= kLeastNamedRow ? 2 : pitch >= 4 ? 1 : 0;
  float named_until = y - 2;
  if (pitch < kLeastNamedRow && !grouped && std::ranges::count(drawing.highlighted, true) == 0) {
    draw_gutter_label(scene, y + 8, counted(rows.size(), "row"), {10, Color::muted});
    if (drawing.options.height > 0 && !drawing.options.narrow())
      draw_gutter_label(scene, y + 21, "point for a name", {10, Color::muted});
  }
  while (!rows.empty()) {
    const std::string group = group_of(drawing, rows[0]);
    const std::span<Row> members(
        rows.begin(), std::ranges::find_if(rows, [&](const Row& row) { return group_of(drawing, row) != group; }));
    if (grouped) {
      const auto index = static_cast<size_t>(std::ranges::lower_bound(groups, group) - groups.begin());
      const Color color = group.empty() ? Color::plain_tube : nth(Color::category, index % kCategories);
      draw_gutter_label(scene, y + 12, text("{} ({})", group.empty() ? "not in table" : group, members.size()),
                        {.bold = true});
      scene.rectangle({scene.plot.x - 6, y + 6, 4, kGroupHeading - 6 + (pitch * static_cast<float>(members.size()))},
                      color);
      named_until = y += kGroupHeading;
    }
    for (Row& row : members) {
      row.y = y + std::floor(gap / 2);
      row.height = pitch - gap;
      draw_name(drawing, row, {0, y, scene.width, pitch}, named_until, scene);
      y += pitch;
    }
    rows = rows.subspan(members.size());
  }
  return y;
}

// Each tile has a stack of its own, in which a pattern is as thick as its weight.
float place_patterns(const Drawing& drawing, std::span<Row> rows, float y, Scene& scene) {
  const Locus& locus = drawing.locus;
  std::vector<u64> totals(locus.tiles.size());
  for (const Row& row : rows) totals[locus.walks[row.walks[0]].tile] += locus.walks[row.walks[0]].weight;
  const auto most = static_cast<float>(std::max<u64>(std::ranges::max(totals), 1));
  const float unit = std::min(room_below(drawing.options, y) / most, kNamedPitch);
  std::vector<float> ends(locus.tiles.size(), y);
  for (Row& row : rows) {
    const Walk& walk = locus.walks[row.walks[0]];
    const float pitch = unit * static_cast<float>(walk.weight);
    row.y = ends[walk.tile];
    row.height = unit >= 3 ? pitch - 1 : pitch;
    scene.target(scene.box_of(drawing.extent(row.walks[0]), row.y, pitch), row_target(drawing, row));
    ends[walk.tile] += pitch;
  }
  draw_gutter_label(scene, y + 7, "Patterns");
  return std::ranges::max(ends);
}

}  // namespace

std::vector<Row> gather_rows(const Drawing& drawing, bool join_copies) {
  const Locus& locus = drawing.locus;
  std::vector<Row> rows;
  std::vector<std::vector<u32>> by_haplotype(locus.haplotypes.size());
  for (u32 walk = 0; walk < locus.walks.size(); ++walk) {
    if (!drawing.kept[walk]) continue;
    if (locus.anonymous()) {
      rows.push_back(
          {"Pattern of " + counted(locus.walks[walk].weight, "traversal"), {walk}, drawing.extent(walk).length()});
    } else {
      by_haplotype[locus.walks[walk].haplotypes[0]].push_back(walk);
    }
  }
  for (std::vector<u32>& walks : by_haplotype) {
    if (!walks.empty()) add_haplotype_rows(drawing, std::move(walks), join_copies, rows);
  }
  std::ranges::stable_partition(rows, [&](const Row& row) { return is_reference(drawing, row); });
  return rows;
}

float place_rows(const Drawing& drawing, std::vector<Row>& rows, float y, Scene& scene) {
  std::span<Row> others = rows;
  if (!rows.empty() && is_reference(drawing, rows[0])) {
    rows[0].y = y + 3;
    rows[0].height = kNamedPitch - 1;
    draw_gutter_label(scene, y + 9, rows[0].label, {.size = 10, .bold = true});
    scene.target({0, y, scene.width, 18}, row_target(drawing, rows[0]));
    y += 19;
    others = others.subspan(1);
  }
  scene.header_height = y;
  order_rows(drawing, others);
  return (drawing.locus.anonymous() ? place_patterns : place_haplotypes)(drawing, others, y + 3, scene);
}

std::string census_of(const Drawing& drawing, std::span<const Row> rows) {
  std::vector<u32> walks;
  walks.reserve(rows.size());
  for (const Row& row : rows) walks.push_back(row.walks[0]);
  const bool several = !drawing.locus.anonymous() && drawing.count(walks) < rows.size();
  return several ? text("{} in {}", drawing.census(rows.size()), counted(rows.size(), "row"))
                 : drawing.census(rows.size());
}

Color row_color(const Drawing& drawing, const Row& row) {
  return is_highlighted(drawing, row) ? Color::highlight : Color::same;
}

}  // namespace pngr::scene
