#include "posenc/inspect/rates/cache.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "posenc/inspect/rates/amplitude.hpp"
#include "posenc/inspect/rates/narrow.hpp"
#include "posenc/inspect/rates/rule.hpp"
#include "posenc/require.hpp"

namespace posenc::inspect {
namespace {

constexpr int first_rows = 8;

/// A position is rounded, perhaps after a division, and so is its product with the rate.
double angle_error(const Cache& cache) { return 2.5 * io::unit_roundoff(cache.angles_in); }

double position_of(const Cache& cache, Index row) {
  const double position = cache.first_position + static_cast<double>(row);
  return std::min(io::round_to(cache.positions_in, position), double{max_cells});
}

/// Of a cell whose angle is exact. A gain may be applied after a first rounding.
double tolerance(const Cache& cache, const io::Table& table, double value) {
  constexpr double float32_cosine_error = 5e-7;
  const double roundings = cache.amplitude == 1 ? 1.05 : 3;
  return roundings * cell_error(table, value) + float32_cosine_error * cache.amplitude +
         cache.amplitude_error * std::abs(value) / cache.amplitude;
}

/// A cache, and how badly the sample departs from it.
struct Attempt {
  Cache cache;
  std::vector<int> misses;  ///< by row of the sample

  [[nodiscard]] int total() const { return std::reduce(misses.begin(), misses.end()); }
};

/// By pair: its first cosine and its first sine, in each row after row 0.
std::vector<std::vector<Observation>> observe(const Cache& cache, const io::Table& sample,
                                              const std::vector<int>& rows) {
  const auto& [parts, pairing, layout, order, pairs, signs] = cache.columns;
  std::vector<std::vector<Observation>> cells(std::ranges::max(pairs) + 1);
  for (int row = 1; row < std::ssize(rows); ++row) {
    for (Index column = 0; column < sample.values.cols(); ++column) {
      std::vector<Observation>& own = cells[pairs[column]];
      const double phase = signs[column] * std::numbers::pi / 2;
      const auto is_copy = [&](const Observation& cell) {
        return cell.row == row && (cell.phase == 0) == (phase == 0);
      };
      if (std::any_of(own.end() - std::min<Index>(2, std::ssize(own)), own.end(), is_copy))
        continue;
      const double value = sample.values(row, column);
      const double error = std::isfinite(value) ? tolerance(cache, sample, value) : 0;
      own.push_back({row,
                     position_of(cache, rows[row]),
                     phase,
                     {(value - error) / cache.amplitude, (value + error) / cache.amplitude}});
    }
  }
  return cells;
}

/// One wrong cell can lead the search astray, so that every later one misses.
Narrowed narrow_despite_one(const std::vector<Observation>& cells, double error) {
  Narrowed best = narrow(cells, error);
  if (best.missed_rows.size() < 2) return best;
  const int first_miss = best.missed_rows.front();
  for (int row = first_miss; row >= std::max(1, first_miss - 3); --row) {
    Narrowed other = narrow(cells, error, row);
    other.missed_rows.push_back(row);
    if (other.missed_rows.size() < best.missed_rows.size()) best = other;
  }
  return best;
}

Attempt measure(const Cache& cache, const io::Table& sample, const std::vector<int>& rows) {
  auto cells = observe(cache, sample, rows);
  const Index pairs = std::ssize(cells);
  Attempt attempt{cache, std::vector<int>(rows.size())};
  Rates& rates = attempt.cache.rates = {Vector(pairs), Vector(pairs)};
  // The fast pairs come first and are the surest judges. A row that two of them miss is kept from
  // the slow ones, which it could mislead.
  for (Index i = 0; i < pairs; ++i) {
    std::erase_if(cells[i], [&](const Observation& cell) { return attempt.misses[cell.row] > 2; });
    const auto [range, missed_rows] = narrow_despite_one(cells[i], angle_error(cache));
    for (const int row : missed_rows) ++attempt.misses[row];
    rates.values(i) = range.middle();
    rates.errors(i) = range.width() / 2;
  }
  if (io::is_16_bit(cache.angles_in)) rates = widened(rates, cache.angles_in);
  return attempt;
}

/// The same cache with 16-bit positions or angles, if that accounts for every miss.
std::optional<Cache> in_16_bits(const Attempt& exact, const io::Table& sample,
                                const std::vector<int>& rows) {
  // Rounded angles show within a few turns. An error that starts later has another cause.
  constexpr double latest_angle = 64;
  const auto first_miss = std::ranges::find_if(exact.misses, [](int count) { return count > 0; });
  const bool starts_early =
      rows[first_miss - exact.misses.begin()] * exact.cache.rates.values(0) <= latest_angle;
  const auto missed_rows = std::ranges::count_if(exact.misses, [](int count) { return count > 0; });

  for (const auto rounded : {&Cache::positions_in, &Cache::angles_in}) {
    if (rounded == &Cache::angles_in && (!starts_early || missed_rows < 2)) break;
    for (const io::NumberType type : {io::NumberType::float16, io::NumberType::bfloat16}) {
      Cache cache = exact.cache;
      cache.*rounded = type;
      const Attempt attempt = measure(cache, sample, rows);
      if (attempt.total() == 0) return attempt.cache;
    }
  }
  return std::nullopt;
}

/// Its first rows must follow the formula, and its rates must be known and not all alike.
bool is_convincing(const Cache& cache, const std::vector<int>& misses) {
  const auto early = std::span(misses).first(std::min<std::size_t>(first_rows + 1, misses.size()));
  const auto missed_rows = std::ranges::count_if(early, [](int count) { return count > 0; });
  if (missed_rows > (std::ssize(early) > 4 ? 1 : 0)) return false;
  const Rates& rates = cache.rates;
  const Index last = rates.size() - 1;
  if (rates.errors(0) > rates.values(0) / 4 || rates.range(1).holds(0)) return false;
  if (cache.columns.parts == Parts::both) return rates.values.maxCoeff() > rates.values.minCoeff();
  // A lone part is no cache unless its rates fall.
  Index rises = 0;
  for (Index i = 0; i < last; ++i) rises += rates.range(i + 1).low > rates.range(i).high ? 1 : 0;
  return rises <= last / 8 && rates.range(last).high < rates.range(0).low;
}

/// A cos(p w - phase), in one column.
double cell_at(const Cache& cache, Index column, double position) {
  const double angle = position * cache.rates.values(cache.columns.pairs[column]);
  const int sign = cache.columns.signs[column];
  return cache.amplitude * (sign == 0 ? std::cos(angle) : sign * std::sin(angle));
}

/// False if no position in the range gives that row. A cell moves by at most A w per position.
bool may_hold(const Cache& cache, const io::Table& sample, Index row, Range positions) {
  // The last columns are slow, and rule out the widest ranges.
  for (Index column = sample.values.cols() - 1; column >= 0; --column) {
    const int i = cache.columns.pairs[column];
    const double w = cache.rates.values(i);
    const double leeway = w * positions.width() / 2 +
                          (cache.rates.errors(i) + angle_error(cache) * w) * positions.high;
    const double value = sample.values(row, column);
    const double gap = std::abs(value - cell_at(cache, column, positions.middle()));
    if (gap > tolerance(cache, sample, value) + cache.amplitude * leeway) return false;
  }
  return true;
}

/// The least first position that gives every row of the sample, by halving its range.
std::optional<double> first_position_of(const Cache& cache, const io::Table& sample,
                                        const std::vector<int>& rows) {
  // Past this, float32 angles no longer tell a position from its neighbour.
  constexpr double latest = 0x1p20;
  constexpr int most_steps = 1 << 14;
  std::vector<Range> open{{1, latest}};
  for (int step = 0; step < most_steps && !open.empty(); ++step) {
    const auto [low, high] = open.back();
    open.pop_back();
    bool holds = true;
    for (Index row = 0; holds && row < (low == high ? std::ssize(rows) : 1); ++row) {
      holds = may_hold(cache, sample, row, {low + rows[row], high + rows[row]});
    }
    if (!holds) continue;
    if (low == high) return low;
    const double middle = std::floor((low + high) / 2);
    open.push_back({middle + 1, high});
    open.push_back({low, middle});
  }
  return std::nullopt;
}

/// How far each rate could be off before a cell of the sample shows it.
Vector unseen_errors(const Cache& cache, const io::Table& sample, const std::vector<int>& rows) {
  Vector errors = Vector::Constant(cache.rates.size(), std::numbers::pi);
  for (Index row = 0; row < std::ssize(rows); ++row) {
    for (Index column = 0; column < sample.values.cols(); ++column) {
      const double value = sample.values(row, column);
      const double share = tolerance(cache, sample, value) / cache.amplitude;
      const double slope = std::sqrt(std::max(0.0, 1 - std::pow(value / cache.amplitude, 2)));
      const double angle = std::min(share / slope, std::sqrt(2 * share));
      double& error = errors(cache.columns.pairs[column]);
      error = std::min(error, angle / position_of(cache, rows[row]));
    }
  }
  return errors;
}

}  // namespace

std::vector<int> rows_to_sample(Index rows) {
  require_between("rows", rows, 1, max_cells);
  std::vector<int> sample;
  // Odd rows are the first that 16 bits cannot hold.
  for (int row = 0; row < rows - 2; row = row < first_rows ? row + 1 : (row + row / 4) | 1) {
    sample.push_back(row);
  }
  for (Index row = std::max<Index>(0, rows - 2); row < rows; ++row) {
    sample.push_back(static_cast<int>(row));
  }
  return sample;
}

std::optional<Cache> estimate_cache(const io::Table& sample, const std::vector<int>& rows) {
  require(std::ssize(rows) == sample.values.rows(), "there must be one index for each row");
  if (rows.size() < 3 || sample.values.cols() < 2) return std::nullopt;
  if (!sample.values.topRows(2).allFinite()) return std::nullopt;
  const std::optional<Columns> columns = columns_of(sample.values);
  if (!columns) return std::nullopt;
  const Index pairs = std::ranges::max(columns->pairs) + 1;
  if (pairs < 2 || pairs > max_pairs) return std::nullopt;

  std::vector<Attempt> attempts;
  for (const auto [amplitude, error] : likely_amplitudes(columns->parts, sample, rows)) {
    const Cache cache{.columns = *columns, .amplitude = amplitude, .amplitude_error = error};
    attempts.push_back(measure(cache, sample, rows));
    if (attempts.back().total() == 0) break;
  }
  const Attempt best = std::ranges::min(attempts, {}, &Attempt::total);
  if (best.total() >= 3) {
    for (const Attempt& exact : attempts) {
      const std::optional<Cache> rounded = in_16_bits(exact, sample, rows);
      if (rounded && is_convincing(*rounded, {})) return rounded;
    }
  }
  return is_convincing(best.cache, best.misses) ? std::optional(best.cache) : std::nullopt;
}

std::optional<Cache> locate_cache(const io::Table& sample, const std::vector<int>& rows,
                                  const Vector& rates, double amplitude) {
  require(!rows.empty() && std::ssize(rows) == sample.values.rows(),
          "there must be one index for each row");
  if (rates.size() < 2 || rates.size() > max_pairs || !(amplitude > 0)) return std::nullopt;
  if (!sample.values.allFinite() || !rates.allFinite()) return std::nullopt;
  // What float32 costs a rate: a few roundings of a fast one, and more on a ramp.
  const Vector errors = (1e-5 * rates).cwiseMin(2e-7 * rates.maxCoeff());
  for (const Columns& columns : possible_columns(sample.values.cols(), rates.size())) {
    Cache cache{.columns = columns, .rates = {rates, errors}, .amplitude = amplitude};
    const std::optional<double> first = first_position_of(cache, sample, rows);
    if (!first) continue;
    cache.first_position = *first;
    cache.rates.errors = errors.cwiseMax(unseen_errors(cache, sample, rows));
    return cache;
  }
  return std::nullopt;
}

Misses verify_cache(const Cache& cache, const io::Table& block, Index first) {
  const auto& [values, errors] = cache.rates;
  const auto& [parts, pairing, layout, order, pairs, signs] = cache.columns;
  require_rates(cache.rates);
  require(std::ssize(pairs) == block.values.cols() && signs.size() == pairs.size() &&
              std::ranges::all_of(pairs, [&](int i) { return i >= 0 && i < cache.rates.size(); }),
          "the cache must name a pair for each column");

  const PositionIds ids = Vector::NullaryExpr(
      block.values.rows(), [&](Index row) { return position_of(cache, first + row); });
  const auto [cosines, sines] = rotation_for(ids, values.transpose(), cache.amplitude);
  const Vector doubts = errors + angle_error(cache) * (values + errors);
  Misses misses;
  for (Index row = 0; row < ids.rows(); ++row) {
    for (Index column = 0; column < block.values.cols(); ++column) {
      const int i = pairs[column];
      const bool is_sine = signs[column] != 0;
      const double exact = is_sine ? signs[column] * sines(row, i) : cosines(row, i);
      // An angle that is off by d moves a cell by at most |slope| d + A d^2 / 2.
      const double d = ids(row, 0) * doubts(i);
      const double slope = std::abs(is_sine ? cosines(row, i) : sines(row, i));
      const double value = block.values(row, column);
      const double own = std::isfinite(value) ? tolerance(cache, block, value) : 0;
      misses.judge(first + row, column, value, exact, own + (slope + cache.amplitude * d / 2) * d);
    }
  }
  return misses;
}

}  // namespace posenc::inspect
