// What queries return. Coordinates are 0-based and half-open, in the numbering of the named path.
#pragma once
#include <cstdint>
#include <string>
#include <vector>

namespace pngr {

// A stretch of a path. `name` is `sample#haplotype#contig`; as an argument it may be any name that a region can have.
struct Location {
  std::string name;
  std::uint64_t start = 0;
  std::uint64_t end = 0;
};

// A stretch of a path, with the parts of its name.
struct Haplotype : Location {
  std::string sample;
  std::uint32_t haplotype = 0;
  std::string contig;
  char strand = '+';  // '-' if the path runs against the queried one
};

// The nodes of a region's passes, and every link among them. A step is a node's id, negative if it is read in reverse.
struct Graph {
  std::vector<std::uint64_t> node_ids;
  std::vector<std::string> segments;            // the input's name for each node
  std::vector<std::uint64_t> sequence_offsets;  // where each node starts in `sequence`, and where the last ends
  std::string sequence;
  std::vector<std::int64_t> links;          // two steps for each
  std::vector<Haplotype> walks;             // the passes, in whole nodes
  std::vector<std::uint64_t> walk_offsets;  // where each starts in `steps`, and where the last ends
  std::vector<std::int64_t> steps;          // in each path's own direction
};

// A VCF record: `start` is POS less 1.
struct Variant {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::vector<std::string> alleles;   // REF, then each ALT
  std::vector<std::uint32_t> counts;  // the haplotypes that are called with each
};

struct Variants {
  static constexpr std::int32_t kMissing = -1;       // the haplotype does not cross the site
  static constexpr std::int32_t kCopiesDiffer = -2;  // it crosses it more than once, with different alleles

  std::string contig;
  std::vector<Variant> sites;
  std::vector<std::string> haplotypes;  // `sample#haplotype`
  std::vector<std::int32_t> genotypes;  // a row for each site, with an allele for each haplotype
  std::vector<std::uint32_t> copies;    // site, haplotype and allele, for each of several crossings by one haplotype
};

// Where an interval lies on one haplotype.
struct Lifted {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::uint32_t source = 0;  // the interval's place in the argument
  std::uint32_t name = 0;    // a place in `Liftover::names`
  char strand = '+';
};

struct Liftover {
  std::vector<std::string> names;
  std::vector<Lifted> rows;  // by source
};

// `name` is that of the reference path.
struct Gene : Location {
  std::string gene;
  std::string id;
  std::string type;
  char strand = '.';
};

// Counters for bins along a reference.
struct Summary {
  std::vector<std::string> counters;  // their names
  std::vector<Location> bins;
  std::vector<std::uint64_t> values;  // a row for each bin
};

}  // namespace pngr
