#include "graph/walk_kernel.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "graph/packed_record.h"
#include "pngr/error.h"

namespace pngr {
namespace {

using Steps = std::vector<u32>;

// Records for `walks`, straight from the definition: occurrences are sorted by what came before them, read backwards.
Records records_of(const std::vector<Steps>& walks, u32 size) {
  struct Visit {
    Steps history;
    u32 next;
    auto operator<=>(const Visit&) const = default;
  };
  std::vector<std::vector<Visit>> visits(size);
  for (u32 id = 0; id < walks.size(); ++id) {
    Steps history{0, id};
    for (size_t i = 0; i < walks[id].size(); ++i) {
      visits[walks[id][i]].push_back({history, i + 1 < walks[id].size() ? walks[id][i + 1] : Records::kOutside});
      history.insert(history.begin(), walks[id][i] + 1);
    }
  }
  std::map<u32, u32> landed;
  for (const Steps& walk : walks) ++landed[walk[0]];
  Records records;
  for (auto& list : visits) {
    std::ranges::sort(list);
    std::map<u32, u32> ranks;
    for (const Visit& visit : list) ranks[visit.next];
    u32 rank = 0;
    for (auto& [target, own] : ranks) {
      own = rank++;
      records.add_edge(target, target == Records::kOutside ? 0 : landed[target]);
    }
    for (const Visit& visit : list) {
      records.add_run(ranks[visit.next], 1);
      ++landed[visit.next];
    }
    records.end_record();
  }
  return records;
}

std::vector<Steps> random_walks(std::mt19937& random, u32 size) {
  const u32 turn_back = random() % 3 == 0 ? 1000 : 3 + (random() % 20);
  std::vector<Steps> walks(1 + (random() % 12));
  for (Steps& walk : walks) {
    for (u32 at = random() % size; at < size && walk.size() < 40;) {
      walk.push_back(at);
      at = random() % turn_back == 0 ? random() % (at + 1) : at + 1 + (random() % 4 / 3);
    }
  }
  return walks;
}

// The plain follower: one occurrence at a time.
std::pair<Steps, Records::Crossing> follow(const Records& records, u32 record, u32 index) {
  for (Steps steps;;) {
    steps.push_back(record);
    const Records::Crossing crossing = records.follow(record, index);
    const Records::Edge& edge = records.edges[crossing.edge];
    if (edge.target == Records::kOutside) return {steps, crossing};
    record = edge.target;
    index = edge.first_index + crossing.rank;
  }
}

Steps spelled(const Walks& walks, u32 piece) {
  Steps steps;
  for (const Slice slice : walks.slices_of(piece)) {
    steps.insert(steps.end(), walks.spine.begin() + slice.begin, walks.spine.begin() + slice.end);
  }
  return steps;
}

TEST(WalkKernel, AgreesWithThePlainFollowerOnRandomWalksWithCycles) {
  WalkKernel kernel;
  for (unsigned seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const u32 size = 1 + (random() % 25);
    std::vector<Steps> expected = random_walks(random, size);
    const Records records = records_of(expected, size);
    std::vector<u32> weights(size);
    for (u32& weight : weights) weight = random();

    const std::vector<PieceSum> sums = kernel.sum(records, weights);
    const Walks walks = kernel.trace(records);
    std::vector<Steps> found;
    std::map<Steps, u64> fingerprints;
    for (const Entrance& entrance : kernel.entrances()) {
      for (u32 i = 0; i < entrance.count; ++i) {
        const auto piece = static_cast<u32>(found.size());
        const auto [steps, exit] = follow(records, entrance.record, entrance.first_index + i);
        u64 weight = 0;
        for (const u32 record : steps) weight += weights[record];
        ASSERT_EQ(spelled(walks, piece), steps);
        ASSERT_EQ(walks.exits[piece], exit);
        ASSERT_EQ(sums[piece].exit, exit);
        ASSERT_EQ(sums[piece].weight, weight);
        ASSERT_EQ(fingerprints.try_emplace(steps, sums[piece].fingerprint).first->second, sums[piece].fingerprint);
        found.push_back(steps);
      }
    }
    std::ranges::sort(found);
    std::ranges::sort(expected);
    ASSERT_EQ(found, expected);
  }
}

// Records with one edge and one run each.
Records chain(std::initializer_list<Records::Edge> edges) {
  Records records;
  for (const Records::Edge& edge : edges) {
    records.add_edge(edge.target, edge.first_index);
    records.add_run(0, edge.count);
    records.end_record();
  }
  return records;
}

TEST(WalkKernel, RefusesRecordsThatNoSetOfPathsGives) {
  constexpr u32 kOut = Records::kOutside;
  WalkKernel kernel;
  EXPECT_THROW(std::ignore = kernel.trace(chain({{1, 1, 2}, {kOut, 0, 2}})), Error);             // past the end
  EXPECT_THROW(std::ignore = kernel.trace(chain({{2, 0, 1}, {2, 0, 1}, {kOut, 0, 2}})), Error);  // two predecessors
  EXPECT_THROW(std::ignore = kernel.trace(chain({{kOut, 0, 1}, {2, 0, 1}, {1, 0, 1}})), Error);  // a closed cycle
  EXPECT_EQ(kernel.trace(chain({{1, 0, 2}, {kOut, 0, 2}})).size(), 2U);
}

TEST(PackedRecord, ReadsBackRunsOfEveryLengthForEveryNumberOfSuccessors) {
  for (const u64 sigma : {1, 2, 3, 127, 129, 254, 255, 300}) {
    ByteWriter out;
    out.varint(sigma);
    for (u64 rank = 0; rank < sigma; ++rank) {
      out.varint(2);
      out.varint(0);
    }
    u64 total = 0;
    for (u64 length = 1; length < 300; ++length) {
      pack_run(out, sigma, length % sigma, length);
      total += length;
    }
    PackedRecord record(out.bytes());
    record.successors([](Handle, u64) {});
    u64 expected = 0;
    record.runs([&](u32 rank, u64 length) { return length == ++expected && rank == length % sigma; });
    EXPECT_EQ(expected, 299U) << sigma;
    EXPECT_EQ(follow_record(out.bytes(), total - 1).handle, 2 * ((299 % sigma) + 1));
    EXPECT_THROW(std::ignore = follow_record(out.bytes(), total), Error);
  }
}

}  // namespace
}  // namespace pngr
