#include "posenc/inspect/rates/locate.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "posenc/inspect/positions.hpp"
#include "posenc/inspect/slips.hpp"
#include "posenc/require.hpp"

namespace posenc::inspect {
namespace {

Cache cache_of(const Description& description, Index axes) {
  const Matrix w = description.frequencies(axes);
  const Vector rates = w.colwise().sum();
  // What float32 costs a rate: a few roundings of a fast one, and more on a ramp.
  const Vector errors = (1e-5 * rates).cwiseMin(2e-7 * rates.maxCoeff());
  Cache cache{.columns = {}, .rates = {rates, errors}, .amplitude = description.amplitude()};
  if (axes > 1) cache.axes = axes_of_pairs(description.position.rope, rates.size());
  return cache;
}

/// False if no position in the range gives that row. A cell moves by at most A w per position.
bool may_hold(const Cache& cache, const io::Table& table, Index row, Range positions) {
  // The last columns are slow, and rule out the widest ranges.
  for (Index column = table.values.cols() - 1; column >= 0; --column) {
    const int i = cache.columns.pairs[column];
    const int sign = cache.columns.signs[column];
    const double w = cache.rates.values(i);
    const double leeway = w * positions.width() / 2 +
                          (cache.rates.errors(i) + cache.angle_error() * w) * positions.high;
    if (leeway > 2) continue;
    const double angle = positions.middle() * w;
    const double exact = cache.amplitude * (sign == 0 ? std::cos(angle) : sign * std::sin(angle));
    const double value = table.values(row, column);
    if (!(std::abs(value - exact) <= cache.tolerance(table, value) + cache.amplitude * leeway)) {
      return false;
    }
  }
  return true;
}

std::optional<double> position_of(const Cache& cache, const io::Table& table, Index row) {
  return least_position([&](Range range) { return may_hold(cache, table, row, range); },
                        cache.rates.errors.maxCoeff());
}

bool rebuilds(const Cache& cache, const io::Table& sample, const PositionIds& ids) {
  if (ids.size() > 0) return verify_cache(cache, sample, ids, 0).count == 0;
  for (Index row = sample.values.rows() - 1; row >= 0; --row) {
    if (!position_of(cache, sample, row)) return false;
  }
  return true;
}

}  // namespace

std::vector<Guess> guesses_for(const io::RopeConfig& rope, double length, Index axes) {
  using enum Aspect;
  Description meant = describe(rope, length);
  if (axes == 1) meant.position.rope.sections.clear();
  require(axes == 1 || axes == std::ssize(rope.sections),
          "the position IDs have several axes, and the config has no sections of M-RoPE for them");
  std::vector<Guess> guesses{{cache_of(meant, axes)}};
  for (const Slip& slip : slips_for(meant, {sections, base, exponent, scaling, gain})) {
    Guess guess{cache_of(slip.of(meant), axes)};
    const auto is_it = [&](const Guess& old) {
      return old.cache.rates.values == guess.cache.rates.values &&
             old.cache.amplitude == guess.cache.amplitude && old.cache.axes == guess.cache.axes;
    };
    // Only a slow pair can rule out many positions at once.
    const Vector& w = guess.cache.rates.values;
    if (!(w(w.size() - 1) < w(0) / 10) || std::ranges::any_of(guesses, is_it)) continue;
    if (slip.aspect == sections) {
      guess.slips = {rope.knows_sections
                         ? found(Weight::fault, "sections", rope.interleaves_sections)
                         : found(Weight::doubt, "unknown-sections")};
    }
    guesses.push_back(guess);
  }
  return guesses;
}

std::optional<Cache> arrange_cache(Cache guess, const io::Table& sample, const PositionIds& ids) {
  require_rates(guess.rates);
  if (guess.rates.size() < 2 || !sample.values.allFinite()) return std::nullopt;
  for (const Columns& columns : possible_columns(sample.values.cols(), guess.rates.size())) {
    guess.columns = columns;
    if (rebuilds(guess, sample, ids)) return guess;
  }
  return std::nullopt;
}

Vector locate_rows(const Cache& cache, const io::Table& block, double previous) {
  require_cache(cache, block);
  constexpr int most_searches = 64;
  Vector positions(block.values.rows());
  Index row = 0;
  for (int searches = 0; row < positions.size() && searches < most_searches; ++row) {
    const auto stands_at = [&](double p) { return p >= 0 && may_hold(cache, block, row, {p, p}); };
    if (stands_at(previous + 1)) {
      ++previous;
    } else if (!stands_at(previous)) {
      ++searches;
      const auto position = position_of(cache, block, row);
      if (!position) return {};
      previous = *position;
    }
    positions(row) = previous;
  }
  return positions.head(row);
}

Cache with_unseen_errors(Cache cache, const io::Table& sample, const PositionIds& ids) {
  require_cache(cache, sample, ids);
  Vector errors = Vector::Constant(cache.rates.size(), std::numbers::pi);
  for (Index row = 0; row < ids.rows(); ++row) {
    for (Index column = 0; column < sample.values.cols(); ++column) {
      const double value = sample.values(row, column);
      const double share = cache.tolerance(sample, value) / cache.amplitude;
      const double slope = std::sqrt(std::max(0.0, 1 - std::pow(value / cache.amplitude, 2)));
      const double angle = std::min(share / slope, std::sqrt(2 * share));
      const int i = cache.columns.pairs[column];
      errors(i) = std::min(errors(i), angle / std::abs(ids(row, cache.axis_of(i))));
    }
  }
  cache.rates.errors = cache.rates.errors.cwiseMax(errors);
  return cache;
}

Range longest_run(const Matrix& rows, Index item_rows) {
  require_between("the rows of an item", item_rows, 1, max_cells);
  Range longest{0, -1};
  std::optional<double> first;
  for (Index row = 0; row < rows.rows(); ++row) {
    const auto cells = rows.row(row).array();
    const auto place = static_cast<double>(row);
    if (row % item_rows == 0 || rows.row(row) == rows.row(row - 1)) first.reset();
    if ((cells == 0 || cells == cells.maxCoeff()).all()) first = place;
    if (first && place - *first > longest.width()) longest = {*first, place};
  }
  return longest;
}

}  // namespace posenc::inspect
