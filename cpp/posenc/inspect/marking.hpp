#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "posenc/encoding/convention.hpp"
#include "posenc/io/table.hpp"

namespace posenc::inspect {

/// One way to depart from the formula that was asked for.
enum class Slip : std::uint8_t {
  transposed,
  other_layout,
  other_order,
  positions_from_one,
  zero_row,
  column_exponent,  ///< column j has the exponent j/d, and not that of its pair
  paper_base,       ///< 10000, whatever was asked
  // Each of the rest changes the frequencies, so at most one of them is alleged.
  other_denominator,
  doubled_exponent,
  halved_exponent,
  floored_exponent,
  negated_exponent,
  pairs_from_one,
  tenfold_base,
  tenth_base,
};

struct WrongCell {
  Index row = 0;
  Index col = 0;
  double found = 0;
  double expected = 0;
};

/// Row by row, in two matrices of one shape.
std::optional<WrongCell> first_wrong_cell(const Matrix& found, const Matrix& expected,
                                          double tolerance);

struct Marking {
  /// The first, row by row, that its rounding does not excuse. None if the shapes differ.
  std::optional<WrongCell> wrong_cell;
  /// The fewest slips, three at most, that rebuild every cell. None if as few others do so too.
  std::vector<Slip> slips;
};

/// Compares a reader's table with sinusoidal(positions, d, wanted). A small table with few digits
/// fits many formulas, so nothing is fitted: only the known slips are tried.
Marking mark(const io::Table& table, Index positions, Index d, const Convention& wanted);

}  // namespace posenc::inspect
