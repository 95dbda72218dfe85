# What the tests, the linters, the benchmark and the bindings need, on top of environment.yml.
channels: [conda-forge, nodefaults]
dependencies:
  - emscripten=4.0.9
  - clang-tools=21
  - gtest
  - gmock
  - python=3.12
  - pip
  - nanobind
  - scikit-build-core
  - blake3
  - numpy
  - pandas
  - pytest
  - pytest-xdist
  - ruff
  - mypy
  - nginx
  - seaweedfs
