#pragma once

#include <optional>
#include <vector>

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
  double first_position = 0;  ///< of row 0
};

/// The first rows, and then ever fewer up to the last: about 50 of 131072.
std::vector<int> rows_to_sample(Index rows);

/// None if the rows are no cache that starts at position 0.
/// @param sample those rows of the table
std::optional<Cache> estimate_cache(const io::Table& sample, const std::vector<int>& rows);

/// The cache of these rates and this amplitude that starts at a whole position from 1 to 2^20, if
/// the rows are one.
std::optional<Cache> locate_cache(const io::Table& sample, const std::vector<int>& rows,
                                  const Vector& rates, double amplitude);

/// @param block the rows of the table from `first` on
Misses verify_cache(const Cache& cache, const io::Table& block, Index first);

}  // namespace posenc::inspect
