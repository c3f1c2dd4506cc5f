#pragma once

#include <optional>
#include <vector>

#include "posenc/inspect/finding.hpp"
#include "posenc/inspect/rates/cache.hpp"
#include "posenc/io/config/config.hpp"

/// A cache whose rows do not stand at 0, 1, 2, ... does not show its rates. So rates are tried, and
/// each row is given the position at which they rebuild it.
namespace posenc::inspect {

struct Guess {
  Cache cache;          ///< without its columns
  Findings slips = {};  ///< those that its rates and amplitude do not show
};

/// What a config asks for, and then what each slip makes of that.
/// @param length of the sequence
/// @param axes of the IDs
std::vector<Guess> guesses_for(const io::RopeConfig& rope, double length, Index axes);

/// The guess, in the layout that rebuilds every row of the sample.
/// @param ids one for each row; if there are none, any whole positions will do
std::optional<Cache> arrange_cache(Cache guess, const io::Table& sample, const PositionIds& ids);

/// The positions of a block's first rows: as many as take a few milliseconds to find. It is empty
/// if some row has none.
/// @param previous the position of the row before the block
Vector locate_rows(const Cache& cache, const io::Table& block, double previous);

/// The cache, with the errors in its rates that no cell of the sample would show.
Cache with_unseen_errors(Cache cache, const io::Table& sample, const PositionIds& ids);

/// The first and the last of the longest run of rows that seem to count on from position 0.
/// @param item_rows no run goes on into the next item of a batch
Range longest_run(const Matrix& rows, Index item_rows);

}  // namespace posenc::inspect
