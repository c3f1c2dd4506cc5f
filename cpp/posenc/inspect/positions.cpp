#include "posenc/inspect/positions.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "posenc/inspect/slips.hpp"
#include "posenc/require.hpp"

namespace posenc::inspect {
namespace {

using enum Weight;

/// Only its positions count.
Description starting_at(double first) {
  Description description = describe(Rope{}, 2);
  description.first = first;
  return description;
}

/// The slip of precision that makes these out of consecutive positions, if there is one.
Findings rounded_run(const Vector& positions, Index item_rows) {
  const auto slack = std::lround(std::abs(positions(0)) / 256);
  for (auto offset = -slack; offset <= slack; ++offset) {
    const Description meant = starting_at(positions(0) + static_cast<double>(offset));
    for (const Slip& slip : slips_for(meant, {Aspect::precision})) {
      const Description slipped = slip.of(meant);
      Index row = 0;
      while (row < positions.size() &&
             positions(row) == slipped.used(meant.first + static_cast<double>(row % item_rows))) {
        ++row;
      }
      if (row == positions.size()) return {slip.finding(meant)};
    }
  }
  return {};
}

/// The first row, and its axis, at which a description does not give the positions.
std::optional<std::pair<Index, Index>> first_other(const Vector& positions, const PositionIds& ids,
                                                   const Description& description) {
  for (Index row = 0; row < std::max(positions.size(), ids.rows()); ++row) {
    for (Index axis = 0; axis < ids.cols(); ++axis) {
      const double expected = description.used(ids(row % ids.rows(), axis));
      if (positions(row % positions.size()) != expected) return std::pair{row, axis};
    }
  }
  return std::nullopt;
}

/// What the IDs of one row do, from word to word.
struct Count {
  std::optional<Finding> break_in = std::nullopt;  ///< the first ID that does not follow on
  std::optional<Finding> start = std::nullopt;     ///< the first word's ID, if it is another
  bool is_index = true;                            ///< every ID is the place of its token
};

const char* break_between(double earlier, double later) {
  if (later == 0 && earlier > 0) return "ids-restart";
  return later == earlier ? "ids-stand-still" : "ids-jump";
}

Count count_row(const Matrix& ids, const Matrix& mask, Index row) {
  const Index past = mask.cols() - ids.cols();
  Count count;
  double text = 0;
  double words = 0;  // of this text, so far
  std::optional<double> earlier;
  for (Index place = 0; place < mask.cols(); ++place) {
    const double own = mask(row % mask.rows(), place);
    if (own == 0) continue;
    if (std::exchange(text, own) != own) {
      words = 0;
      earlier.reset();
    }
    if (place >= past) {
      const double id = ids(row, place - past);
      count.is_index = count.is_index && id == static_cast<double>(place);
      if (!earlier && id != words && !count.start) count.start = found(note, "", row, id, words);
      if (earlier && id != *earlier + 1 && !count.break_in) {
        const char* kind = break_between(*earlier, id);
        count.break_in = found(fault, kind, row, place - past, id, *earlier + 1);
      }
      earlier = id;
    }
    ++words;
  }
  return count;
}

/// New tokens must go on from the cached ones, which no shift has moved.
Finding on_offsets(std::vector<double> starts) {
  bool is_early = false;
  for (std::size_t k = 0; k < starts.size(); k += 3)
    is_early = is_early || starts[k + 1] < starts[k + 2];
  return {is_early ? "offset-missing" : "other-offset", is_early ? fault : doubt,
          std::move(starts)};
}

/// @param starts each row that has one, its first ID and the right one, all in one list
Finding on_starts(std::vector<double> starts, bool counts_padding, IdUse use) {
  if (use == IdUse::offsets) return {"harmless-shift", note, std::move(starts)};
  if (use == IdUse::places && counts_padding) return {"padding-counted", fault, std::move(starts)};
  return {use == IdUse::places ? "other-start" : "start-without-scheme", doubt, std::move(starts)};
}

}  // namespace

std::optional<double> least_position(const std::function<bool(Range)>& may_hold,
                                     double rate_error) {
  // Past 2^20, float32 angles no longer tell a position from its neighbour.
  std::vector<Range> open{{0, std::floor(std::min(0x1p20, 0.25 / rate_error))}};
  constexpr int most_steps = 1 << 14;
  for (int step = 0; step < most_steps && !open.empty(); ++step) {
    const Range range = open.back();
    open.pop_back();
    if (!may_hold(range)) continue;
    if (range.width() == 0) return range.low;
    const double middle = std::floor(range.middle());
    open.push_back({middle + 1, range.high});
    open.push_back({range.low, middle});
  }
  return std::nullopt;
}

bool are_consecutive(const Vector& positions, Index item_rows) {
  require_between("the rows of an item", item_rows, 1, max_cells);
  for (Index row = 0; row < positions.size(); ++row) {
    if (positions(row) != positions(0) + static_cast<double>(row % item_rows)) return false;
  }
  return true;
}

Findings judge_positions(const Vector& positions, const PositionIds& ids, Index item_rows) {
  require_finite("the positions", positions);
  if (ids.size() == 0) {
    if (are_consecutive(positions, item_rows)) return {};
    const Findings rounded = rounded_run(positions, item_rows);
    return rounded.empty() ? Findings{found(doubt, "unconfirmed-positions")} : rounded;
  }
  require(positions.size() % ids.rows() == 0 || ids.rows() % positions.size() == 0,
          "there are " + std::to_string(ids.rows()) + " position IDs for " +
              std::to_string(positions.size()) + " rows. Bring one ID for each row");
  const Description meant = starting_at(ids(0, 0));
  const auto wrong = first_other(positions, ids, meant);
  if (!wrong) return {};
  for (const Slip& slip : slips_for(meant, {Aspect::positions, Aspect::precision})) {
    if (!first_other(positions, ids, slip.of(meant))) return {slip.finding(meant)};
  }
  const auto [row, axis] = *wrong;
  return {found(fault, "wrong-position", row, positions(row % positions.size()),
                ids(row % ids.rows(), axis))};
}

Findings judge_ids(const Matrix& ids, const Matrix& given, Index axes, IdUse use) {
  require_finite("the list of position IDs", ids);
  const bool has_mask = given.size() > 0;
  const Matrix mask = has_mask ? given : Matrix::Ones(1, ids.cols());
  require(mask.allFinite() && mask.minCoeff() >= 0,
          "the mask must hold 0 for padding and 1 for a word, as a tokenizer gives it");
  const bool is_shared = ids.rows() == 1;
  require(mask.cols() >= ids.cols() && (is_shared || !has_mask || ids.rows() == axes * mask.rows()),
          "the mask must have one row for each row of the IDs, and be no shorter than they are");
  if (use == IdUse::nothing) return {found(doubt, "ids-unused")};

  const Matrix rows = is_shared ? ids.replicate(mask.rows(), 1) : ids;
  const Index batch = rows.rows() / axes;
  if (rows != rows.topRows(batch).replicate(axes, 1)) return {found(doubt, "ids-of-images")};
  Findings findings;
  std::vector<double> starts;
  bool counts_padding = has_mask;
  for (Index row = 0; row < batch; ++row) {
    auto [break_in, start, is_index] = count_row(rows, mask, row);
    counts_padding = counts_padding && is_index;
    if (start) starts.insert(starts.end(), start->values.begin(), start->values.end());
    if (!break_in) continue;
    if (!has_mask || break_in->id == "ids-restart") break_in->weight = doubt;
    if (findings.empty()) findings.push_back(*break_in);
    if (findings[0].weight < break_in->weight) findings[0] = *break_in;
  }
  if (starts.empty()) return findings;
  const bool follows_cache = mask.cols() > ids.cols() && !counts_padding;
  findings.push_back(follows_cache ? on_offsets(starts) : on_starts(starts, counts_padding, use));
  return findings;
}

}  // namespace posenc::inspect
