// Writes a GBZ of version 1 with no path names, for graphs that tests and the benchmark make up.
#pragma once
#include <fstream>
#include <map>

#include "graph/packed_record.h"

namespace pngr::test {

class GbzWriter {
 public:
  // Each occurrence's successor, in order, and the first index of each successor.
  // Call for handle 0, then for handles 2, 3, 4 and so on.
  void add_record(std::span<const Handle> successors, const std::map<Handle, u64>& first_indexes) {
    if (record_starts_.empty()) sequences_ = successors.size();
    occurrences_ += successors.size();
    record_starts_.push_back(records_.size());
    records_.varint(first_indexes.size());
    Handle previous = 0;
    for (const auto& [handle, first_index] : first_indexes) {
      records_.varint(handle - previous);
      records_.varint(first_index);
      previous = handle;
    }
    for (size_t begin = 0, end = 0; begin < successors.size(); begin = end) {
      while (end < successors.size() && successors[end] == successors[begin]) ++end;
      const auto rank = std::distance(first_indexes.begin(), first_indexes.find(successors[begin]));
      pack_run(records_, first_indexes.size(), static_cast<u64>(rank), end - begin);
    }
  }

  // All records, straight from the definition: occurrences are sorted by what came before them, read backwards.
  void add_paths(const std::vector<std::vector<Handle>>& paths, NodeId node_count) {
    std::vector<std::vector<std::pair<std::vector<u64>, Handle>>> visits(2 * (node_count + 1));
    u64 sequence = 0;
    for (std::vector<Handle> steps : paths) {
      for (int direction = 0; direction < 2; ++direction) {
        std::vector<u64> history{sequence++};
        for (size_t i = 0; i <= steps.size(); ++i) {
          const Handle at = i == 0 ? kPathEnd : steps[i - 1];
          visits[at].emplace_back(history, i < steps.size() ? steps[i] : kPathEnd);
          history.insert(history.begin(), at);
        }
        std::ranges::reverse(steps);
        for (Handle& step : steps) step = flipped(step);
      }
    }
    std::map<Handle, u64> landed;
    for (Handle handle = 0; handle < visits.size(); handle += handle == 0 ? 2 : 1) {
      std::ranges::sort(visits[handle]);
      std::vector<Handle> successors;
      std::map<Handle, u64> first_indexes;
      for (const auto& [history, next] : visits[handle]) {
        successors.push_back(next);
        first_indexes.emplace(next, next == kPathEnd ? 0 : landed[next]);
        ++landed[next];
      }
      add_record(successors, first_indexes);
    }
  }

  // Of A, C, G and T. Call for nodes 1, 2, 3 and so on.
  void add_sequence(std::string_view sequence) {
    sequence_starts_.push_back(bases_.size());
    bases_ += sequence;
  }

  void write(const std::string& path) {
    words({0x1'205A4247, 0});
    strings({}, "");
    words({0x5'6B376B37, sequences_, occurrences_, 1, record_starts_.size() + 1, 0x5});
    strings({}, "");
    sorted_list(record_starts_, records_.size());
    padded(records_.bytes());
    words({0, 0, 0x3'6B3764AF, sequence_starts_.size(), 0x2});
    strings(sequence_starts_, bases_);
    strings({}, "");
    sorted_list({}, 0);
    std::ofstream(path, std::ios::binary) << as_text(out_.bytes());
  }

 private:
  void words(std::initializer_list<u64> values) {
    for (const u64 value : values) out_.word64(value);
  }
  void padded(Bytes bytes) {
    out_.sized(bytes);
    out_.zeros((0 - bytes.size()) % 8);
  }
  // Writes `count` zero bits, and returns a function that ORs a value into them; no value straddles two bytes.
  auto bits(u64 count) {
    words({count, ceil_div(count, 64)});
    out_.zeros(8 * ceil_div(count, 64));
    u8* const first = out_.extend(0) - (8 * ceil_div(count, 64));
    return [first](u64 bit, u64 value) { first[bit / 8] |= static_cast<u8>(value << (bit % 8)); };
  }
  void sorted_list(std::span<const u64> values, u64 universe) {
    constexpr u64 kLowBits = 4;
    words({universe, values.size()});
    const auto set_high = bits(values.size() + (universe >> kLowBits) + 1);
    for (size_t i = 0; i < values.size(); ++i) set_high(i + (values[i] >> kLowBits), 1);
    words({0, 0, 0, values.size(), kLowBits});
    const auto set_low = bits(values.size() * kLowBits);
    for (size_t i = 0; i < values.size(); ++i) set_low(i * kLowBits, values[i] % (1U << kLowBits));
  }
  void strings(std::span<const u64> starts, std::string_view letters) {
    constexpr std::string_view kAlphabet = "ACGT";
    sorted_list(starts, letters.size() + 1);
    padded(as_bytes(kAlphabet));
    words({letters.size(), 2});
    const auto set = bits(2 * letters.size());
    for (size_t i = 0; i < letters.size(); ++i) set(2 * i, kAlphabet.find(letters[i]));
  }

  u64 sequences_ = 0;
  u64 occurrences_ = 0;
  ByteWriter records_;
  std::vector<u64> record_starts_;
  std::string bases_;
  std::vector<u64> sequence_starts_;
  ByteWriter out_;
};

}  // namespace pngr::test
