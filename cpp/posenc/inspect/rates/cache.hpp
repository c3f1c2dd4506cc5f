#pragma once

#include <optional>
#include <vector>

#include "posenc/encoding/ids.hpp"
#include "posenc/inspect/rates/columns.hpp"
#include "posenc/inspect/rates/misses.hpp"

/// A cache holds A cos(p w_i), A sin(p w_i) or both in row p. Its rates are measured pair by pair,
/// with no rule assumed, from a few rows. Every cell is then verified, a block at a time.
namespace posenc::inspect {

struct Cache {
  Columns columns;
  Rates rates = {};
  double amplitude = 1;
  double amplitude_error = 0;
  io::NumberType positions_in =
      io::NumberType::float32;  ///< the precisions that its errors point to
  io::NumberType angles_in = io::NumberType::float32;
  std::vector<int> axes = {};  ///< M-RoPE: that of the IDs which each pair follows

  [[nodiscard]] int axis_of(int pair) const { return axes.empty() ? 0 : axes[pair]; }
  /// A position is rounded, perhaps after a division, and so is its product with the rate.
  [[nodiscard]] double angle_error() const { return 2.5 * io::unit_roundoff(angles_in); }
  /// Of a cell whose angle is exact. A gain may be applied after a first rounding.
  [[nodiscard]] double tolerance(const io::Table& table, double value) const;
};

/// Refuses a cache that has no pair for a column of the table, or no ID for one of its rows.
void require_cache(const Cache& cache, const io::Table& table, const PositionIds& ids = {});

/// The first rows, and then ever fewer up to the last: about 50 of 131072.
std::vector<int> rows_to_sample(Index rows);

/// None if the rows are no cache that starts at position 0.
/// @param sample those rows of the table
std::optional<Cache> estimate_cache(const io::Table& sample, const std::vector<int>& rows);

/// @param block the rows of the table from `first` on
/// @param ids of those rows; if it is empty, row p stands at position p
Misses verify_cache(const Cache& cache, const io::Table& block, PositionIds ids, Index first);

}  // namespace posenc::inspect
