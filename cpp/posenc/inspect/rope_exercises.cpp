#include "posenc/inspect/rope_exercises.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "posenc/encoding/position.hpp"
#include "posenc/encoding/sinusoidal.hpp"
#include "posenc/require.hpp"

namespace posenc::inspect {
namespace {

using Slips = std::vector<RopeSlip>;
using enum RopeSlip;

constexpr std::size_t most_slips = 3;
constexpr Index most_cells = 1024;
constexpr std::array paragraph_ends{regrouped, no_minus, one_position, degrees, overwritten};

/// RoPE as a program does it, with a setting for each thing that can go wrong.
struct Program {
  Layout partners;
  Layout frequencies;
  Layout output;
  double first;
  double base;
  double step = 1;
  double angle_unit = 1;
  double first_sign = -1;
  double second_sign = 1;
  bool overwrites = false;

  void commit(RopeSlip slip) {
    const auto other = Layout(partners == Layout{});
    // clang-format off
    switch (slip) {
      case other_pairing:     partners = frequencies = output = other; break;
      case other_partners:    partners = output = other; break;
      case other_frequencies: frequencies = other; break;
      case regrouped:         output = other; break;
      case backwards:         std::swap(first_sign, second_sign); break;
      case no_minus:          first_sign = 1; break;
      case from_zero:         first = 0; break;
      case from_one:          first = 1; break;
      case one_late:          ++first; break;
      case one_early:         --first; break;
      case one_position:      step = 0; break;
      case halved_exponent:   base = std::sqrt(base); break;
      case doubled_exponent:  base *= base; break;
      case negated_exponent:  base = 1 / base; break;
      case one_frequency:     base = 1; break;
      case degrees:           angle_unit = std::numbers::pi / 180; break;
      case overwritten:       overwrites = true; break;
    }
    // clang-format on
  }

  [[nodiscard]] Matrix run(const Matrix& x) const {
    const Index pairs = x.cols() / 2;
    const Vector w = rates(x.cols(), {.base = base});
    Vector of_column(x.cols());
    for (Index i = 0; i < pairs; ++i) {
      const auto [a, b] = pair_columns(i, pairs, frequencies);
      of_column(a) = of_column(b) = w(i);
    }

    Matrix y(x.rows(), x.cols());
    for (Index row = 0; row < x.rows(); ++row) {
      const Vector angle = angle_unit * (first + step * static_cast<double>(row)) * of_column;
      for (Index i = 0; i < pairs; ++i) {
        const auto [a, b] = pair_columns(i, pairs, partners);
        const auto [new_a, new_b] = pair_columns(i, pairs, output);
        y(row, new_a) =
            x(row, a) * std::cos(angle(a)) + first_sign * x(row, b) * std::sin(angle(a));
        const double partner = overwrites ? y(row, new_a) : x(row, a);
        y(row, new_b) = x(row, b) * std::cos(angle(b)) + second_sign * partner * std::sin(angle(b));
      }
    }
    return y;
  }
};

/// Every choice of at most one slip from each paragraph.
std::vector<Slips> combinations() {
  std::vector<Slips> all{{}};
  int slip = 0;
  for (const RopeSlip last : paragraph_ends) {
    const std::vector<Slips> earlier = all;
    for (; slip <= static_cast<int>(last); ++slip) {
      for (Slips slips : earlier) {
        slips.push_back(static_cast<RopeSlip>(slip));
        all.push_back(slips);
      }
    }
  }
  return all;
}

Slips simplest_slips(const Matrix& answer, const Matrix& x, const Program& right,
                     double tolerance) {
  const std::vector<Slips> all = combinations();
  for (std::size_t count = 1; count <= most_slips; ++count) {
    std::vector<Slips> found;
    for (const Slips& slips : all) {
      if (slips.size() != count) continue;
      Program program = right;
      for (const RopeSlip slip : slips) program.commit(slip);
      if (!first_wrong_cell(answer, program.run(x), tolerance)) found.push_back(slips);
    }
    if (!found.empty()) return found.size() == 1 ? found[0] : Slips{};
  }
  return {};
}

}  // namespace

RotationMarking mark_rotation(const Matrix& answer, const Matrix& x, double first, Pairing pairing,
                              double base, double tolerance) {
  require_between("the number of cells", x.size(), 1, most_cells);
  require_shape("the answer", answer, x.rows(), x.cols());
  require_finite("the answer", answer);
  const Matrix expected = rotate(x, consecutive_ids(x.rows(), first), {pairing, base});
  const auto wrong_cell = first_wrong_cell(answer, expected, tolerance);
  if (!wrong_cell) return {};
  const Layout layout = layout_of(pairing);
  return {wrong_cell, simplest_slips(answer, x, {layout, layout, layout, first, base}, tolerance)};
}

SlowPairs slow_pairs(Index d, double base, double context, double s) {
  const Vector lengths = wavelengths(d, {.base = base});
  const Index i = (lengths.array() <= context).count();
  require(i > 0 && i < lengths.size(), "the context must lie between two pairs' wavelengths");
  const double exponent = 2.0 * static_cast<double>(i) / static_cast<double>(d);
  const double last_exponent = 1 - 2.0 / static_cast<double>(d);
  return {.first = i,
          .wavelength = lengths(i),
          .wavelength_before = lengths(i - 1),
          .first_without_2_pi = (lengths.array() <= 2 * std::numbers::pi * context).count(),
          .base_factor = std::pow(s, 1 / exponent),
          .base_factor_for_last = std::pow(s, 1 / last_exponent),
          .inverted_base_factor = std::pow(s, exponent),
          .last_pair_slowed_by = std::pow(s, last_exponent / exponent)};
}

}  // namespace posenc::inspect
