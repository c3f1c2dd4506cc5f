#include "posenc/inspect/rotation/check.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "posenc/inspect/spread.hpp"
#include "posenc/require.hpp"

namespace posenc::inspect {
namespace {

using enum Weight;

constexpr Index widest = 1024;
constexpr Index sampled_rows = 12;
/// What float32 costs an angle for each position, if the fastest rate is 1.
constexpr double angle_error = 3.5e-7;
/// What cosines and sines cost that were cast to bfloat16.
constexpr double cast_slack = 0x1p-7;

/// Heads that lie side by side in the last axis get an axis of their own.
Rows rows_of(const RotationContext& context) {
  require(!context.shape.empty(), "a rotation needs at least one axis");
  Rows rows{{context.shape.begin(), context.shape.end() - 1}, context.shape.back(), context.ids};
  if (const auto& rope = context.rope) {
    const Index whole = rope->head_dim + rope->unrotated;
    Index head = rows.width % whole == 0 ? whole : rope->head_dim;
    if (rows.width == rope->rotated()) head = rows.width;
    require(rows.width % head == 0, "the last axis has " + std::to_string(rows.width) +
                                        " columns, and the config's heads have " +
                                        std::to_string(whole));
    if (rows.width > head) rows.sizes.push_back(rows.width / head);
    rows.width = head;
  }
  require_between("the width of a head", rows.width, 2, widest);
  return rows;
}

/// The axis that the angle follows. With IDs it is one of their length, even if no angle follows
/// it.
std::optional<Index> position_axis(const Rows& rows, Index batch, std::vector<Index> varying) {
  if (rows.ids.size() == 0) return varying.empty() ? std::nullopt : std::optional(varying.back());
  const Index tokens = rows.ids.rows();
  const auto fits = [&](Index axis) {
    const Index size = rows.sizes[axis];
    return size == tokens || (axis > 0 && rows.sizes[0] == batch && size * batch == tokens);
  };
  std::vector<Index> axes(rows.sizes.size());
  std::iota(axes.begin(), axes.end(), 0);
  axes.insert(axes.end(), varying.begin(), varying.end());
  std::erase_if(axes, std::not_fn(fits));
  require(!axes.empty() || tokens == 1,
          "no axis of the rotated array has one entry for each position ID. Bring IDs of the shape "
          "[n] or [batch, n], or for M-RoPE [3, batch, n] and the config");
  return axes.empty() ? std::nullopt : std::optional(axes.back());
}

double last_position(const Rows& rows, double first) {
  if (rows.ids.size() > 0) return rows.ids.maxCoeff();
  return first + static_cast<double>(rows.axis ? rows.sizes[*rows.axis] - 1 : 0);
}

Rates exact_rates(const Description& description) {
  const Vector w = description.frequencies().row(0).cwiseAbs();
  return {w, Vector::Zero(w.size())};
}

/// For each cell, a length that its pair does not pass after the turn.
Matrix pair_lengths(const Matrix& before, const std::optional<Description>& description) {
  const Matrix sizes = std::numbers::sqrt2 * before.cwiseAbs();
  if (!description) return sizes.rowwise().maxCoeff().replicate(1, sizes.cols());
  const Index pairs = rotated_width(description->position.rope, description->width) / 2;
  const auto columns = [&](Index i, Pairing pairing) {
    const auto [a, b] = pair_columns(i, pairs, layout_of(pairing));
    return std::array{description->unrotated + a, description->unrotated + b};
  };
  const Pairing own = description->position.rope.pairing;
  Matrix lengths = sizes;
  for (Index i = 0; i < pairs; ++i) {
    const auto [a, b] = columns(i, description->other_partners ? other(own) : own);
    for (const Index col : columns(i, description->other_output ? other(own) : own)) {
      lengths.col(col) = sizes.col(a).cwiseMax(sizes.col(b));
    }
  }
  return std::max(description->amplitude(), 1.0) * lengths;
}

/// Without the pairs at its end that stand still, past the first `pairs`.
Rates trimmed(const Rates& rates, Index pairs) {
  Index kept = rates.size();
  while (kept > pairs && rates.range(kept - 1).holds(0)) --kept;
  return {rates.values.head(kept), rates.errors.head(kept)};
}

}  // namespace

RotationCheck::RotationCheck(const io::Table& before, const io::Table& after,
                             const io::Table* expected, RotationContext context)
    : turning_{&before, &after, rows_of(context)},
      expected_(expected),
      context_(std::move(context)) {
  for (const io::Table* table : {&before, &after, expected}) {
    require(table == nullptr || table->values.size() == turning_.rows.count() * turning_.rows.width,
            "the arrays before and after the rotation must have one shape");
  }
  result_.sizes = turning_.rows.sizes;
  require(context_.ids.allFinite(), "a position ID is not a finite number");
  for (const auto step :
       {&RotationCheck::measure, &RotationCheck::try_slips, &RotationCheck::try_measured,
        &RotationCheck::try_16_bits, &RotationCheck::give_up}) {
    steps_.emplace_back([=, this] { (this->*step)(); });
  }
}

double RotationCheck::advance() {
  if (candidate_) {
    verify();
  } else if (!steps_.empty()) {
    const std::function<void()> next = std::move(steps_.front());
    steps_.pop_front();
    next();
  }
  return done() ? 1 : static_cast<double>(verified_) / static_cast<double>(turning_.rows.count());
}

Turning RotationCheck::as_measured() const {
  return {turning_.before, turning_.after, turning_.rows, slack_};
}

void RotationCheck::measure() {
  turn_ = measure_turn(turning_);
  if (!turn_) {
    slack_ = cast_slack;
    turn_ = measure_turn(as_measured());
  }
  std::vector<Index> varying = turn_ ? turn_->varying_axes : std::vector<Index>();
  if (const auto axis = turn_ ? std::nullopt : axis_from_zero(turning_)) varying = {*axis};
  turning_.rows.axis = position_axis(turning_.rows, context_.batch, varying);
  if (expected_ != nullptr) {
    take_expected(*expected_);
  } else if (context_.rope) {
    take_config(*context_.rope);
  }
}

void RotationCheck::take_expected(const io::Table& expected) {
  meant_ = measured({turning_.before, &expected, turning_.rows});
  Candidate same = meant_.value_or(Candidate{std::nullopt, turning_.rows});
  const double first = same.description ? same.description->first : 0;
  same.description.reset();
  same.slack = 2 * angle_error * last_position(same.rows, first) +
               Turning{turning_.before, &expected, {}}.error(1) + turning_.error(1) / 2;
  if (meant_) result_.expected_rates = meant_->rates;
  propose(same);
}

void RotationCheck::take_config(const io::RopeConfig& rope) {
  const Rows& rows = turning_.rows;
  const auto starting_at = [&](double first) {
    Description meant = describe(rope, context_.length.value_or(last_position(rows, first) + 1));
    meant.first = first;
    meant.width = std::min(rope.head_dim, rows.width);
    meant.unrotated = rows.width - meant.width;
    meant.other_output = turn_ && turn_->regrouped && rope.pairing == turn_->pairing;
    if (rows.ids.cols() <= 1) meant.position.rope.sections.clear();
    if (turn_ && !rope.knows_pairing) meant.position.rope.pairing = turn_->pairing;
    return meant;
  };
  Description meant = starting_at(rows.ids.size() > 0 ? rows.ids(0, 0) : 0);
  if (turn_ && rows.ids.size() == 0) {
    meant = starting_at(position_of(as_measured(), *turn_, 0, meant, angle_error).value_or(0));
  }
  meant_ = Candidate{meant, rows, exact_rates(meant)};
  result_.expected_rates = meant_->rates;
  Candidate agreeing = *meant_;
  agreeing.findings = doubts(agreeing);
  propose(agreeing);
}

/// What a config leaves open although every cell agrees with it.
Findings RotationCheck::doubts(const Candidate& agreeing) const {
  const Rows& rows = agreeing.rows;
  if (!turn_ || !context_.rope) return {found(doubt, "nothing-turned")};
  Findings findings;
  if (!context_.rope->knows_pairing) findings.push_back(found(doubt, "unknown-pairing"));
  // transformers does this to the queries and keys of latent attention alike.
  if (turn_->regrouped) {
    findings.push_back(found(context_.rope->unrotated > 0 ? note : doubt, "regrouped-output"));
  }
  const bool has_ids = rows.ids.size() > 0;
  if (!rows.axis && !has_ids) findings.push_back(found(doubt, "one-position-only"));
  if (!rows.axis) return findings;
  const Index size = rows.sizes[*rows.axis];
  const bool has_batch = rows.sizes.size() > 2;
  if (size > 1 &&
      std::count(rows.sizes.begin() + (has_batch ? 1 : 0), rows.sizes.end(), size) > 1) {
    findings.push_back(found(doubt, "axes-alike", *rows.axis, size));
  } else if (!has_ids && static_cast<double>(size) == context_.heads && rows.count() > size) {
    findings.push_back(found(doubt, "axis-of-heads", *rows.axis, size));
  }
  return findings;
}

void RotationCheck::try_slips() {
  if (!meant_ || !meant_->description) return;
  Candidate slipped = *meant_;
  const std::vector<Index> sample = spread_over(turning_.rows.count(), sampled_rows);
  const auto rebuilds = [&](const Description& description) {
    slipped.description = description;
    return !first_miss(slipped, sample);
  };
  if (rebuilds(*meant_->description)) return;  // its wrong cells are elsewhere
  std::vector<Aspect> excluded;
  if (turning_.rows.ids.size() == 0 && expected_ == nullptr) excluded = {Aspect::positions};
  if (context_.rope && !context_.rope->knows_sections) excluded.push_back(Aspect::sections);
  const auto [description, slips] = fewest_slips(*meant_->description, 2, rebuilds, excluded);
  if (slips.empty()) return;
  slipped.description = description;
  if (expected_ == nullptr) slipped.rates = exact_rates(description);
  slipped.findings = slips;
  propose(slipped);
}

std::optional<RotationCheck::Candidate> RotationCheck::measured(const Turning& given) const {
  const std::optional<Turn> turn = given.after == turning_.after ? turn_ : measure_turn(given);
  if (!turn) return std::nullopt;
  Turning turning = given;
  Rows& rows = turning.rows;
  rows.axis = position_axis(rows, context_.batch, turn->varying_axes);
  if (!turn->varying_axes.empty() && std::ranges::count(turn->varying_axes, rows.axis) == 0) {
    rows = {rows.sizes, rows.width, {}, turn->varying_axes.back()};
  }
  const std::optional<Speeds> speeds = measure_speeds(turning, *turn);
  if (!speeds) return std::nullopt;

  Description own = describe(Rope{.pairing = turn->pairing, .rotary_dim = turn->rotary_dim},
                             rows.width - turn->unrotated);
  own.position.own_rates = speeds->rates.values;
  own.unrotated = turn->unrotated;
  own.gain = turn->gain;
  own.other_output = turn->regrouped;
  own.angle_unit = speeds->backwards ? -1 : 1;
  if (rows.ids.cols() > 1) rows.ids = rows.ids.col(0).eval();
  const double error = speeds->rates.errors.maxCoeff() + angle_error;
  const auto first = rows.ids.size() > 0 ? std::optional(rows.ids(0, 0))
                                         : position_of(turning, *turn, 0, own, error);
  if (!first) return std::nullopt;
  own.first = *first;
  return Candidate{own, rows, speeds->rates};
}

Findings RotationCheck::differences(const Candidate& own, const Candidate& meant) const {
  if (!own.description || !meant.description) return {};
  const Description& a = *own.description;
  const Description& b = *meant.description;
  Findings findings;
  if (own.rows.axis != meant.rows.axis) {
    findings.push_back(
        found(fault, "wrong-axis", own.rows.axis.value_or(0), meant.rows.axis.value_or(0)));
  } else if (expected_ != nullptr && a.first != b.first) {
    findings.push_back(found(fault, "wrong-position", 0, a.first, b.first));
  }
  if (a.position.rope.pairing != b.position.rope.pairing) {
    findings.push_back(slips_for(b, {Aspect::pairing})[0].finding(b));
  }
  if (a.angle_unit != b.angle_unit) findings.push_back(slips_for(b, {Aspect::sign})[0].finding(b));
  if (a.other_output != b.other_output) findings.push_back(found(fault, "other-column-order"));
  if (a.unrotated != b.unrotated) {
    findings.push_back(found(fault, "wrong-columns", a.unrotated, b.unrotated));
  }
  if (std::abs(a.amplitude() - b.amplitude()) > as_measured().error(1) + 1e-5) {
    findings.push_back(found(fault, "wrong-gain", a.amplitude(), b.amplitude()));
  }
  if (own.rates.size() != meant.rates.size() || !differing_pairs(own.rates, meant.rates).empty()) {
    findings.push_back(found(fault, "other-rates"));
  }
  return findings;
}

void RotationCheck::try_measured() {
  std::optional<Candidate> own = measured(as_measured());
  if (own) own->slack = slack_;
  if (!own || !own->description) return;
  if (meant_) {
    own->rates = trimmed(own->rates, meant_->rates.size());
    own->findings = differences(*own, *meant_);
    if (own->findings.empty()) return;
  } else if (wrong_cell_) {
    own->findings = {*wrong_cell_};
  } else if (own->description->angle_unit < 0) {
    own->findings = {slips_for(*own->description, {Aspect::sign})[0].finding(*own->description)};
  }
  propose(*own);
}

/// Cosines and sines that were cast to 16 bits are no fault, and could hide one.
void RotationCheck::try_16_bits() {
  if (!meant_ || expected_ != nullptr) return;
  Candidate coarse = *meant_;
  coarse.slack = cast_slack;
  coarse.findings = {found(doubt, "only-16-bits")};
  propose(coarse);
}

void RotationCheck::give_up() {
  const Rows& rows = turning_.rows;
  const bool lacks_ids = rows.ids.size() == 0 && expected_ == nullptr;
  const Index wrong_row = wrong_cell_ ? static_cast<Index>(wrong_cell_->values[0]) : 0;
  Finding finding = wrong_cell_.value_or(found(doubt, turn_ ? "uneven-angles" : "no-rotation"));
  const bool is_turned = turn_ && keeps_lengths(as_measured(), *turn_, {wrong_row});
  if (lacks_ids && is_turned) {
    finding = found(doubt, "positions-needed");
  } else if (lacks_ids && wrong_cell_ && !rows.axis) {
    finding = found(fault, "lengths-change");
  } else if (rows.ids.cols() > 1 && context_.rope && !context_.rope->knows_sections) {
    finding = found(doubt, "unknown-sections");
  } else if (is_turned && wrong_cell_) {
    finding.id = "wrong-angle";
    finding = wrong_position(wrong_row).value_or(finding);
  }
  result_.findings = {finding};
}

/// Of a row that the meant rates give at another position.
std::optional<Finding> RotationCheck::wrong_position(Index row) const {
  if (!turn_ || !meant_ || !meant_->description || meant_->rows.ids.cols() > 1) return std::nullopt;
  const Description& meant = *meant_->description;
  const double error = angle_error + meant_->rates.errors.maxCoeff();
  const std::optional<double> own = position_of(as_measured(), *turn_, row, meant, error);
  const double right = meant_->rows.ids_of({row}, meant.first)(0, 0);
  if (!own || *own == right || turn_->pairing != meant.position.rope.pairing) return std::nullopt;
  return found(fault, "wrong-position", row, *own, right);
}

std::optional<Finding> RotationCheck::first_miss(const Candidate& candidate,
                                                 const std::vector<Index>& rows) const {
  const auto& description = candidate.description;
  const Matrix before = turning_.cells(*turning_.before, rows);
  const Matrix after = turning_.cells(*turning_.after, rows);
  const PositionIds ids = candidate.rows.ids_of(rows, description ? description->first : 0);
  const Matrix exact =
      description ? description->turn(before, ids) : turning_.cells(*expected_, rows);
  const double rate_error = description ? angle_error + candidate.rates.errors.maxCoeff() : 0;
  const Matrix lengths =
      pair_lengths(before, description || !meant_ ? description : meant_->description);
  for (Index k = 0; k < before.rows(); ++k) {
    const double share = candidate.slack + rate_error * ids.row(k).cwiseAbs().maxCoeff();
    for (Index col = 0; col < before.cols(); ++col) {
      const double tolerance = turning_.error(lengths(k, col)) + share * lengths(k, col);
      if (std::abs(after(k, col) - exact(k, col)) <= tolerance) continue;
      return found(fault, "wrong-cell", rows[k], col, after(k, col), exact(k, col));
    }
  }
  return std::nullopt;
}

/// What was meant is verified from its first row on, so that its first wrong cell is known.
void RotationCheck::propose(Candidate candidate) {
  const bool is_meant = !wrong_cell_ && (expected_ != nullptr || context_.rope);
  if (is_meant || !first_miss(candidate, spread_over(turning_.rows.count(), sampled_rows))) {
    candidate_ = std::move(candidate);
  }
}

void RotationCheck::verify() {
  if (!candidate_) return;
  const Index count = turning_.rows.count();
  std::vector<Index> rows(std::min(cells_per_step / turning_.rows.width, count - verified_));
  std::iota(rows.begin(), rows.end(), verified_);
  const std::optional<Finding> miss = first_miss(*candidate_, rows);
  verified_ += std::ssize(rows);
  if (!miss && verified_ < count) return;

  const Candidate tried = *candidate_;
  candidate_.reset();
  verified_ = 0;
  if (miss && !wrong_cell_ && (expected_ != nullptr || context_.rope)) wrong_cell_ = miss;
  if (miss) return;
  steps_.clear();
  result_.findings = tried.findings;
  const std::optional<Candidate> shown = tried.description ? tried : meant_;
  if (!shown || !shown->description) return;
  const Description& own = *shown->description;
  result_.pairing = own.position.rope.pairing;
  result_.rates = shown->rates;
  result_.axis = shown->rows.axis;
  result_.first = own.used(own.first);
  result_.last = own.used(last_position(shown->rows, own.first));
  result_.gain = own.amplitude();
  result_.unrotated = own.unrotated;
}

}  // namespace posenc::inspect
