#include "posenc/inspect/marking.hpp"

#include <bit>
#include <cmath>
#include <stdexcept>

#include "posenc/encoding/sinusoidal.hpp"
#include "posenc/inspect/comparison.hpp"
#include "posenc/inspect/sinusoid.hpp"

namespace posenc::inspect {
namespace {

/// A set of slips: bit s stands for Slip(s).
using Slips = unsigned;

constexpr int slip_count = static_cast<int>(Slip::tenth_base) + 1;
constexpr int most_slips = 3;
constexpr Index most_cells_searched = Index{1} << 14;

void commit(Slip slip, Sinusoid& sinusoid, Index d) {
  Convention& own = sinusoid.convention;
  using enum Slip;
  // clang-format off
  switch (slip) {
    case transposed:         sinusoid.transposed = true; break;
    case other_layout:       own.layout = Layout(own.layout == Layout{}); break;
    case other_order:        own.order = Order(own.order == Order{}); break;
    case positions_from_one: own.first_position = 1; break;
    case zero_row:           own.zero_row = 0; break;
    case column_exponent:    sinusoid.lag = 0.5; break;
    case paper_base:         own.base = Convention{}.base; break;
    case other_denominator:  own.denominator_shift = own.denominator_shift == 0 ? 1 : 0; break;
    case doubled_exponent:   own.base *= own.base; break;
    case halved_exponent:    own.base = std::sqrt(own.base); break;
    case floored_exponent:   own.base = 1; break;
    case negated_exponent:   own.base = 1 / own.base; break;
    case pairs_from_one:     own.angle_scale *= std::pow(own.base, -1 / denominator(own, d)); break;
    case tenfold_base:       own.base *= 10; break;
    case tenth_base:         own.base /= 10; break;
  }
  // clang-format on
}

std::vector<Slip> members_of(Slips slips) {
  std::vector<Slip> members;
  for (int s = 0; s < slip_count; ++s) {
    if ((slips >> s & 1U) != 0) members.push_back(static_cast<Slip>(s));
  }
  return members;
}

bool is_plausible(Slips slips, double base) {
  const auto has = [&](Slip slip) { return (slips >> static_cast<int>(slip) & 1U) != 0; };
  if (has(Slip::paper_base) && (has(Slip::tenfold_base) || has(Slip::tenth_base))) return false;
  if (has(Slip::tenfold_base) && 10 * base == Convention{}.base) return false;  // the same slip
  return std::popcount(slips >> static_cast<int>(Slip::other_denominator)) <= 1;
}

struct Attempt {
  const Matrix& values;
  Index positions;
  Index d;
  const Convention& wanted;
  double tolerance;

  [[nodiscard]] bool is_rebuilt_by(Slips slips) const {
    Sinusoid sinusoid{wanted};
    for (const Slip slip : members_of(slips)) commit(slip, sinusoid, d);
    const bool has_shape = sinusoid.transposed ? values.rows() == d && values.cols() == positions
                                               : values.rows() == positions && values.cols() == d;
    if (!has_shape) return false;
    try {
      return !first_wrong_cell(values, rebuild(sinusoid, values.rows(), values.cols()), tolerance);
    } catch (const std::invalid_argument&) {
      return false;  // as when d/2 - 1 is 0
    }
  }

  [[nodiscard]] std::vector<Slip> simplest_slips() const {
    for (int count = 1; count <= most_slips; ++count) {
      std::vector<Slips> found;
      for (Slips slips = 1; slips < 1U << slip_count; ++slips) {
        if (std::popcount(slips) != count || !is_plausible(slips, wanted.base)) continue;
        if (is_rebuilt_by(slips)) found.push_back(slips);
      }
      if (!found.empty()) return members_of(found.size() == 1 ? found[0] : 0);
    }
    return {};
  }
};

}  // namespace

std::optional<WrongCell> first_wrong_cell(const Matrix& found, const Matrix& expected,
                                          double tolerance) {
  for (Index row = 0; row < found.rows(); ++row) {
    for (Index col = 0; col < found.cols(); ++col) {
      const WrongCell cell{row, col, found(row, col), expected(row, col)};
      if (std::abs(cell.found - cell.expected) > tolerance) return cell;
    }
  }
  return std::nullopt;
}

Marking mark(const io::Table& table, Index positions, Index d, const Convention& wanted) {
  const io::Table answer = io::make_table(sinusoidal(positions, d, wanted));
  const Attempt attempt{table.values, positions, d, wanted, tolerance_for(answer, table)};
  Marking marking;
  if (table.values.rows() == positions && table.values.cols() == d) {
    marking.wrong_cell = first_wrong_cell(table.values, answer.values, attempt.tolerance);
    if (!marking.wrong_cell) return marking;
  }
  if (table.values.size() <= most_cells_searched) marking.slips = attempt.simplest_slips();
  return marking;
}

}  // namespace posenc::inspect
