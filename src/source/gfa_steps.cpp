#include "source/gfa_steps.h"

#include "base/fail.h"

namespace pngr::source {
namespace {

constexpr u64 kEachByte = 0x0101010101010101;

bool is_digit(char letter) noexcept { return letter >= '0' && letter <= '9'; }
bool is_arrow(char letter) noexcept { return letter == '>' || letter == '<'; }
bool is_sign(char letter) noexcept { return letter == '+' || letter == '-'; }

struct Digits {
  u64 value;
  size_t count;
};

// The digits that `text` starts with, eight at a time; none unless they are a segment's number.
[[gnu::always_inline]] inline Digits leading_number(const char* text) noexcept {
  u64 word = load<u64>(reinterpret_cast<const u8*>(text)) ^ (kEachByte * '0');
  const u64 others = ((word + (kEachByte * 0x76)) | word) & (kEachByte * 0x80);
  size_t count = static_cast<size_t>(std::countr_zero(others)) / 8;
  if (count == 0 || *text == '0') return {0, 0};
  word <<= 64 - (8 * count);
  word = (word * 2561 >> 8) & 0x00FF00FF00FF00FF;
  word = (word * 6553601 >> 16) & 0x0000FFFF0000FFFF;
  u64 value = word * 42949672960001 >> 32;
  if (others != 0) return {value, count};
  for (; count < kMostDigits && is_digit(text[count]); ++count) value = (value * 10) + (text[count] - '0');
  return {value, count};
}

[[noreturn]] void bad_step(std::string_view from, std::string_view example) {
  corrupt("the steps must look like {}, but they go on with \"{}\"", example, from.substr(0, 24));
}

void pack_walk(std::string_view steps, ByteWriter& out) {
  Handle previous = 0;
  for (size_t at = 0; at < steps.size();) {
    const bool reverse = steps[at] == '<';
    const Digits digits = leading_number(steps.data() + at + 1);
    size_t end = at + 1 + digits.count;
    if (digits.count != 0 && end < steps.size() && is_arrow(steps[end])) {
      put_handle(out, handle_of(digits.value, reverse), previous);
    } else {
      end = next_step(steps, at + 1, StepSyntax::walk);
      if (end == at + 1) bad_step(steps.substr(at), ">11<12");
      put_step(out, {SegmentName::of(steps.substr(at + 1, end - at - 1)), reverse}, previous);
    }
    at = end;
  }
}

void pack_path(std::string_view steps, ByteWriter& out) {
  Handle previous = 0;
  for (size_t at = 0; at < steps.size();) {
    const Digits digits = leading_number(steps.data() + at);
    size_t end = at + digits.count + 2;
    if (digits.count != 0 && end <= steps.size() && is_sign(steps[end - 2]) && steps[end - 1] == ',') {
      put_handle(out, handle_of(digits.value, steps[end - 2] == '-'), previous);
    } else {
      end = next_step(steps, at + 1, StepSyntax::path);
      std::string_view step = steps.substr(at, end - at);
      if (step.ends_with(',')) step.remove_suffix(1);
      if (step.size() < 2 || !is_sign(step.back())) bad_step(steps.substr(at), "11+,12-");
      put_step(out, {SegmentName::of(step.substr(0, step.size() - 1)), step.back() == '-'}, previous);
    }
    at = end;
  }
}

}  // namespace

SegmentName SegmentName::of(std::string_view name) noexcept {
  const u64 number = name.starts_with('0') ? 0 : decimal(name).value_or(0);
  return {number, number == 0 ? name : std::string_view()};
}

void put_step(ByteWriter& out, const NamedStep& step, Handle& previous) {
  if (step.name.number != 0) {
    put_handle(out, handle_of(step.name.number, step.reverse), previous);
    return;
  }
  out.varint((u64{step.name.word.size()} << 2) | (step.reverse ? 3 : 1));
  out.raw(step.name.word);
}

size_t next_step(std::string_view steps, size_t from, StepSyntax syntax) noexcept {
  for (size_t at = from; at < steps.size(); ++at) {
    if (syntax == StepSyntax::walk ? is_arrow(steps[at]) : at >= 2 && steps[at - 1] == ',' && is_sign(steps[at - 2])) {
      return at;
    }
  }
  return steps.size();
}

void pack_steps(std::string_view steps, StepSyntax syntax, ByteWriter& out) {
  if (syntax == StepSyntax::path) {
    pack_path(steps, out);
    return;
  }
  if (!is_arrow(steps.front())) bad_step(steps, ">11<12");
  pack_walk(steps, out);
}

}  // namespace pngr::source
