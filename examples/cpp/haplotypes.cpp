// Prints a region's haplotypes as FASTA, and counts its variants on standard error.
#include <pngr/archive.h>

#include <iostream>

int main(int count, char** words) {
  if (count != 3) {
    std::cerr << "usage: haplotypes ARCHIVE REGION\n";
    return 2;
  }
  try {
    const pngr::Archive archive(words[1]);
    const pngr::Region region = archive.query(words[2]);
    for (std::size_t row = 0; row < region.haplotypes().size(); ++row) {
      const pngr::Haplotype& haplotype = region.haplotypes()[row];
      std::cout << '>' << haplotype.name << ':' << haplotype.start << '-' << haplotype.end
                << " strand=" << haplotype.strand << '\n'
                << region.sequence(row) << '\n';
    }
    std::cerr << region.variants().sites.size() << " variants\n";
  } catch (const pngr::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
