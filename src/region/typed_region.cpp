#include "region/typed_region.h"

#include <array>

#include "base/text.h"

namespace pngr::region {
namespace {

// What text gains when it is copied from a paper, a spreadsheet or a genome browser.
constexpr std::array<std::string_view, 7> kSpaces = {" ", "\t", "\r", "\n", "\u00a0", "\u2009", "\u202f"};
constexpr std::array<std::string_view, 5> kDashes = {"-", "..", "\u2013", "\u2014", "\u2212"};

bool skip_one(std::string_view& rest, std::span<const std::string_view> choices) {
  for (const std::string_view choice : choices) {
    if (!rest.starts_with(choice)) continue;
    rest.remove_prefix(choice.size());
    return true;
  }
  return false;
}

bool skip_spaces(std::string_view& rest) {
  const size_t before = rest.size();
  while (skip_one(rest, kSpaces)) {
  }
  return rest.size() != before;
}

bool is_digit(std::string_view rest, size_t at) { return at < rest.size() && rest[at] >= '0' && rest[at] <= '9'; }

// The decimal places of the unit that `rest` starts with, which is taken.
int take_unit(std::string_view& rest) {
  constexpr std::array<std::pair<std::string_view, int>, 5> kUnits = {
      {{"kb", 3}, {"k", 3}, {"mb", 6}, {"m", 6}, {"bp", 0}}};
  std::string_view after = rest;
  skip_spaces(after);
  const std::string letters = lower_case(after.substr(0, 2));
  for (const auto& [unit, places] : kUnits) {
    if (!letters.starts_with(unit)) continue;
    rest = after.substr(unit.size());
    return places;
  }
  return 0;
}

// A number too large for 64 bits becomes the largest, which lies past the end of any path.
std::optional<u64> take_number(std::string_view& rest, bool spaced_thousands) {
  if (!is_digit(rest, 0)) return std::nullopt;
  u64 value = 0;
  const auto shift_in = [&](u64 digit) { value = value >= kToTheEnd / 10 ? kToTheEnd : (value * 10) + digit; };
  std::optional<int> decimals;
  while (is_digit(rest, 0)) {
    shift_in(static_cast<u64>(rest[0] - '0'));
    if (decimals) ++*decimals;
    rest.remove_prefix(1);
    std::string_view after = rest;
    if (!decimals && rest.starts_with('.') && is_digit(rest, 1)) {
      decimals = 0;
      rest.remove_prefix(1);
    } else if ((rest.starts_with(',') || rest.starts_with('_')) && is_digit(rest, 1)) {
      rest.remove_prefix(1);
    } else if (spaced_thousands && skip_one(after, kSpaces) && is_digit(after, 0) && is_digit(after, 1) &&
               is_digit(after, 2) && !is_digit(after, 3)) {
      rest = after;
    }
  }
  const int zeros = take_unit(rest) - decimals.value_or(0);
  if (zeros < 0) return std::nullopt;
  for (int i = 0; i < zeros; ++i) shift_in(0);
  return value;
}

// All of `rest` as a range. "100 200" is two numbers, but "100 200-100 300" has spaces between thousands.
std::optional<Interval> read_range(std::string_view rest, bool may_be_one_base) {
  const bool has_dash = std::ranges::any_of(kDashes, [&](auto dash) { return rest.find(dash) != rest.npos; });
  skip_spaces(rest);
  const std::optional<u64> start = take_number(rest, has_dash);
  if (!start) return std::nullopt;
  if (rest.empty()) {
    return may_be_one_base ? std::optional(Interval{*start, std::max(*start, *start + 1)}) : std::nullopt;
  }
  skip_spaces(rest);
  skip_one(rest, kDashes);
  skip_spaces(rest);
  if (rest.empty()) return Interval{*start, kToTheEnd};
  const std::optional<u64> end = take_number(rest, has_dash);
  return end && rest.empty() ? std::optional(Interval{*start, *end}) : std::nullopt;
}

std::string unbraced(std::string_view name) {
  name = trimmed(name);
  return std::string(name.size() > 2 && name.starts_with('{') && name.ends_with('}') ? name.substr(1, name.size() - 2)
                                                                                     : name);
}

}  // namespace

std::string_view trimmed(std::string_view typed) {
  skip_spaces(typed);
  for (size_t size = 0; size != typed.size();) {
    size = typed.size();
    for (const std::string_view space : kSpaces) {
      if (typed.ends_with(space)) typed.remove_suffix(space.size());
    }
  }
  return typed;
}

TypedRegion parse_region(std::string_view typed) {
  typed = trimmed(typed);
  if (const size_t colon = typed.rfind(':'); colon != 0 && colon != std::string_view::npos) {
    if (const auto bases = read_range(typed.substr(colon + 1), true)) {
      return {std::string(typed), unbraced(typed.substr(0, colon)), bases};
    }
  }
  constexpr size_t kLongestRange = 96;
  for (size_t cut = std::max(typed.size(), kLongestRange + 1) - kLongestRange; cut < typed.size(); ++cut) {
    std::string_view rest = typed.substr(cut);
    if (!skip_spaces(rest)) continue;
    if (const auto bases = read_range(rest, false)) return {std::string(typed), unbraced(typed.substr(0, cut)), bases};
  }
  return {std::string(typed), unbraced(typed), std::nullopt};
}

std::string region_text(std::string_view name, Interval bases) {
  return text("{}:{}-{}", name, bases.start, bases.end);
}

}  // namespace pngr::region
