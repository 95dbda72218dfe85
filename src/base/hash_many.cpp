#include "base/hash_many.h"

#include <cstring>

// The library's compression functions. It is built from source with pngr, so they are at hand.
extern "C" {
#include <blake3_impl.h>
}

namespace pngr {
namespace {

constexpr size_t kFewestLanes = 4;  // with fewer messages the library's own way is as fast
constexpr size_t kChunkBlocks = BLAKE3_CHUNK_LEN / BLAKE3_BLOCK_LEN;

using Value = std::array<u32, 8>;  // a chaining value
using Lanes = std::array<Value, kHashLanes>;

struct Flags {
  u8 all = 0;
  u8 first = 0;
  u8 last = 0;
};

// Compresses `blocks` blocks from `input(lane)` in each lane.
template <class Input>
Lanes compress(size_t count, size_t blocks, u64 chunk, Flags flags, const Input& input) {
  std::array<const u8*, kHashLanes> inputs{};
  for (size_t lane = 0; lane < count; ++lane) inputs[lane] = input(lane);
  Lanes values{};
  blake3_hash_many(inputs.data(), count, blocks, IV, chunk, false, flags.all, flags.first, flags.last,
                   reinterpret_cast<u8*>(values.data()));
  return values;
}

// Only its last block differs in length from message to message.
Lanes last_chunk(std::span<const Bytes> messages) {
  const size_t shape = hash_shape(messages[0].size());
  const size_t chunk = shape / kChunkBlocks;
  const size_t blocks = shape % kChunkBlocks;
  Lanes values{};
  if (blocks == 0) {
    for (Value& value : values) std::memcpy(value.data(), IV, sizeof value);
  } else {
    values = compress(messages.size(), blocks, chunk, {.first = CHUNK_START},
                      [&](size_t lane) { return messages[lane].data() + (chunk * BLAKE3_CHUNK_LEN); });
  }
  const auto flags = static_cast<u8>(CHUNK_END | (blocks == 0 ? CHUNK_START : 0) | (chunk == 0 ? ROOT : 0));
  for (size_t lane = 0; lane < messages.size(); ++lane) {
    const Bytes rest = messages[lane].subspan(shape * BLAKE3_BLOCK_LEN);
    std::array<u8, BLAKE3_BLOCK_LEN> block{};
    std::ranges::copy(rest, block.begin());
    blake3_compress_in_place(values[lane].data(), block.data(), static_cast<u8>(rest.size()), chunk, flags);
  }
  return values;
}

Lanes parent(size_t count, const Lanes& left, const Lanes& right, bool is_root) {
  std::array<std::array<Value, 2>, kHashLanes> pairs{};
  for (size_t lane = 0; lane < count; ++lane) pairs[lane] = {left[lane], right[lane]};
  return compress(count, 1, 0, {.all = static_cast<u8>(PARENT | (is_root ? ROOT : 0))},
                  [&](size_t lane) { return reinterpret_cast<const u8*>(pairs[lane].data()); });
}

// As in the specification: a stack of whole subtrees, of which two of one size are joined at once.
Lanes root_values(std::span<const Bytes> messages) {
  const size_t count = messages.size();
  std::vector<Lanes> stack;
  for (size_t chunk = 0; chunk < hash_shape(messages[0].size()) / kChunkBlocks; ++chunk) {
    Lanes values = compress(count, kChunkBlocks, chunk, {.first = CHUNK_START, .last = CHUNK_END},
                            [&](size_t lane) { return messages[lane].data() + (chunk * BLAKE3_CHUNK_LEN); });
    for (size_t done = chunk + 1; done % 2 == 0; done /= 2, stack.pop_back()) {
      values = parent(count, stack.back(), values, false);
    }
    stack.push_back(values);
  }
  Lanes values = last_chunk(messages);
  for (; !stack.empty(); stack.pop_back()) values = parent(count, stack.back(), values, stack.size() == 1);
  return values;
}

}  // namespace

std::array<Check, kHashLanes> checks_of(std::span<const Bytes> messages) {
  std::array<Check, kHashLanes> checks{};
  if (messages.size() < kFewestLanes) {
    std::ranges::transform(messages, checks.begin(), check_of);
    return checks;
  }
  const Lanes values = root_values(messages);
  for (size_t lane = 0; lane < messages.size(); ++lane) {
    std::memcpy(checks[lane].data(), values[lane].data(), sizeof(Check));
  }
  return checks;
}

}  // namespace pngr
