// What the parts of the Python module share: text, arrays, tables, and calls that release the GIL.
#pragma once
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "pngr/archive.h"

namespace pngr::python {

namespace nb = nanobind;

void bind_archive(nb::module_& module);
void bind_region(nb::module_& module);
void bind_encode(nb::module_& module);

// Names come from strangers' files, so bytes that are not UTF-8 are kept as `os.fsdecode` keeps them.
[[nodiscard]] nb::str to_str(std::string_view text);
// A `str` or an `os.PathLike`.
[[nodiscard]] std::string path_text(nb::handle path);

// Both are called without the GIL. The first raises KeyboardInterrupt after Ctrl-C.
void check_signals();
void warn(std::string_view sentence);

template <class Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release released;
  return work();
}

// A read-only view of memory that `owner` keeps alive.
template <class T>
[[nodiscard]] nb::object array_view(const T* items, std::initializer_list<size_t> shape, nb::handle owner) {
  static constexpr T kNothing{};
  return nb::cast(nb::ndarray<nb::numpy, const T>(items == nullptr ? &kNothing : items, shape, owner),
                  nb::rv_policy::reference);
}

// A column of a table: `field` of each row, as a list of texts or an array of 64-bit integers.
template <class Rows, class Field>
[[nodiscard]] nb::object column(const Rows& rows, const Field& field) {
  using Value = std::remove_cvref_t<decltype(std::invoke(field, *rows.begin()))>;
  if constexpr (std::is_integral_v<Value> && !std::is_same_v<Value, char>) {
    auto values = std::make_unique<std::vector<std::int64_t>>();
    values->reserve(rows.size() + 1);  // so that even an empty one has an address
    for (const auto& row : rows) values->push_back(static_cast<std::int64_t>(std::invoke(field, row)));
    std::int64_t* const first = values->data();
    const nb::capsule owner(values.release(),
                            [](void* held) noexcept { delete static_cast<std::vector<std::int64_t>*>(held); });
    return nb::cast(nb::ndarray<nb::numpy, std::int64_t>(first, {rows.size()}, owner), nb::rv_policy::reference);
  } else {
    nb::list texts;
    for (const auto& row : rows) {
      if constexpr (std::is_convertible_v<Value, std::string_view>) {
        texts.append(to_str(std::invoke(field, row)));
      } else {
        texts.append(std::invoke(field, row));
      }
    }
    return texts;
  }
}

template <class Row>
[[nodiscard]] nb::dict location_table(const std::vector<Row>& rows) {
  nb::dict table;
  table["name"] = column(rows, &Location::name);
  table["start"] = column(rows, &Location::start);
  table["end"] = column(rows, &Location::end);
  return table;
}

[[nodiscard]] nb::dict haplotype_table(const std::vector<Haplotype>& rows);

}  // namespace pngr::python
