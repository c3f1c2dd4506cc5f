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

double as_used(const Cache& cache, double position) {
  return std::min(io::round_to(cache.positions_in, position), 0x1p53);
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
      const double error = std::isfinite(value) ? cache.tolerance(sample, value) : 0;
      own.push_back({row,
                     std::min(as_used(cache, rows[row]), double{max_cells}),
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
    const auto [range, missed_rows] = narrow_despite_one(cells[i], cache.angle_error());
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

}  // namespace

double Cache::tolerance(const io::Table& table, double value) const {
  constexpr double float32_cosine_error = 5e-7;
  const double roundings = amplitude == 1 ? 1.05 : 3;
  return roundings * cell_error(table, value) + float32_cosine_error * amplitude +
         amplitude_error * std::abs(value) / amplitude;
}

void require_cache(const Cache& cache, const io::Table& table, const PositionIds& ids) {
  require_rates(cache.rates);
  const auto all_below = [](const std::vector<int>& indices, Index end) {
    return std::ranges::all_of(indices, [end](int i) { return i >= 0 && i < end; });
  };
  const auto& [parts, pairing, layout, order, pairs, signs] = cache.columns;
  require(std::ssize(pairs) == table.values.cols() && signs.size() == pairs.size() &&
              all_below(pairs, cache.rates.size()),
          "the cache must name a pair for each column");
  const bool has_axes = cache.axes.empty() || std::ssize(cache.axes) == cache.rates.size();
  require(ids.size() == 0 ||
              (ids.rows() == table.values.rows() && has_axes && all_below(cache.axes, ids.cols())),
          "there must be one position ID for each row, and one axis for each pair");
}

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

Misses verify_cache(const Cache& cache, const io::Table& block, PositionIds ids, Index first) {
  if (ids.size() == 0) ids = consecutive_ids(block.values.rows(), static_cast<double>(first));
  require_cache(cache, block, ids);
  const auto& [values, errors] = cache.rates;
  const auto& [parts, pairing, layout, order, pairs, signs] = cache.columns;
  for (double& id : ids.reshaped()) id = as_used(cache, id);
  Matrix w = Matrix::Zero(ids.cols(), values.size());
  for (int i = 0; i < values.size(); ++i) w(cache.axis_of(i), i) = values(i);
  const auto [cosines, sines] = rotation_for(ids, w, cache.amplitude);
  const Vector doubts = errors + cache.angle_error() * (values + errors);
  Misses misses;
  for (Index row = 0; row < ids.rows(); ++row) {
    for (Index column = 0; column < block.values.cols(); ++column) {
      const int i = pairs[column];
      const bool is_sine = signs[column] != 0;
      const double exact = is_sine ? signs[column] * sines(row, i) : cosines(row, i);
      // An angle that is off by d moves a cell by at most |slope| d + A d^2 / 2.
      const double d = std::abs(ids(row, cache.axis_of(i))) * doubts(i);
      const double slope = std::abs(is_sine ? cosines(row, i) : sines(row, i));
      const double value = block.values(row, column);
      const double own = std::isfinite(value) ? cache.tolerance(block, value) : 0;
      misses.judge(first + row, column, value, exact, own + (slope + cache.amplitude * d / 2) * d);
    }
  }
  return misses;
}

}  // namespace posenc::inspect
