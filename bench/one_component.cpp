// Writes a GBZ that is one long component: a chain of SNPs with random bases between them, and eight haplotypes.
// usage: one_component NODES OUT.gbz
#include <random>

#include "../tests/unit/gbz_writer.h"

namespace {

using namespace pngr;

constexpr u64 kHaplotypes = 8;

// Node 3k + 1 is shared, and nodes 3k + 2 and 3k + 3 are the alleles that follow it.
class Chain {
 public:
  explicit Chain(u64 sites) : carriers_(sites), backward_orders_(sites + 1) {
    for (u8& carriers : carriers_) carriers = static_cast<u8>(1 + (random_() % 254));
    backward_orders_[sites] = kStartOrder;
    for (u64 site = sites; site-- > 0;) backward_orders_[site] = sorted_by(backward_orders_[site + 1], site);
  }

  void write(const std::string& path) {
    const u64 sites = carriers_.size();
    const NodeId last = (3 * sites) + 1;
    std::vector<Handle> starts;
    for (u64 path_id = 0; path_id < kHaplotypes; ++path_id) starts.insert(starts.end(), {2, handle_of(last, true)});
    gbz_.add_record(starts, {{2, 0}, {handle_of(last, true), 0}});

    Order forward = kStartOrder;
    for (u64 site = 0; site <= sites; ++site) {
      add_shared_record(forward, site, false);
      add_shared_record(backward_orders_[site], site - 1, true);
      add_bases(1 + (random_() % 160));
      if (site == sites) break;
      const auto second = static_cast<u64>(std::popcount(carriers_[site]));
      add_allele(site, kHaplotypes - second, 0);
      add_allele(site, second, kHaplotypes - second);
      forward = sorted_by(forward, site);
    }
    gbz_.write(path);
  }

 private:
  using Order = std::array<u8, kHaplotypes>;  // of the haplotypes in a shared node's record
  static constexpr Order kStartOrder{0, 1, 2, 3, 4, 5, 6, 7};

  [[nodiscard]] u64 allele(u64 site, u8 haplotype) const { return (carriers_[site] >> haplotype) & 1; }
  [[nodiscard]] Order sorted_by(Order order, u64 site) const {
    std::ranges::stable_partition(order, [&](u8 haplotype) { return allele(site, haplotype) == 0; });
    return order;
  }

  // `site` is the one that comes next in this direction, or does not exist at the chain's end.
  void add_shared_record(const Order& order, u64 site, bool reverse) {
    std::array<Handle, kHaplotypes> successors{};
    std::map<Handle, u64> first_indexes;
    for (size_t i = 0; i < kHaplotypes; ++i) {
      if (site < carriers_.size()) successors[i] = handle_of((3 * site) + 2 + allele(site, order[i]), reverse);
      first_indexes[successors[i]] = 0;
    }
    gbz_.add_record(successors, first_indexes);
  }

  void add_allele(u64 site, u64 carriers, u64 first_index) {
    for (const Handle next : {handle_of((3 * site) + 4, false), handle_of((3 * site) + 1, true)}) {
      gbz_.add_record(std::vector(carriers, next), {{next, first_index}});
    }
    add_bases(1);
  }

  void add_bases(u64 count) {
    std::string bases(count, 'A');
    for (char& base : bases) base = "ACGT"[random_() % 4];
    gbz_.add_sequence(bases);
  }

  std::mt19937 random_{1};
  std::vector<u8> carriers_;  // for each site, a bit for each haplotype with the second allele
  std::vector<Order> backward_orders_;
  test::GbzWriter gbz_;
};

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) return 2;
  Chain(std::stoull(arguments[1]) / 3).write(arguments[2]);
  return 0;
}
