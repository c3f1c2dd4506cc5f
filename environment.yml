# The toolchain that ./run installs when the machine has none.
# Emscripten stays at 3.1.58: conda-forge's 4.0.9 cannot link at -O3.
name: posenc
channels:
  - conda-forge
dependencies:
  - emscripten=3.1.58
  - eigen=5.0.1
  - catch2=3.16
  - nlohmann_json=3
  - fast_float=8
  - cmake
  - ccache
  - ninja
  - nodejs=22
  - python=3.12
  - numpy=2
  - mkdocs=1
  - clang-tools=19
  - ruff
  - actionlint
  - shellcheck
