#include "posenc/inspect/fit/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "posenc/inspect/fit/uneven.hpp"
#include "posenc/inspect/spread.hpp"

namespace posenc::inspect {
namespace {

/// Whole numbers first collide at 257 in bfloat16, and at 2049 in float16.
bool starts_where_16_bits_end(const BadCells& bad, const Convention& convention) {
  const auto row = static_cast<double>(bad.first_row);
  const auto is_limit = [](double position) { return position == 257 || position == 2049; };
  return bad.rows > 1 && !bad.all_zero &&
         (is_limit(row) || is_limit(convention.first_position + row * convention.position_step));
}

/// Only a reading of the whole table replaces another, and no 16-bit one replaces its like.
bool improves_on(const Proposal& proposal, const Estimate& earlier) {
  return proposal.is_uneven || (!proposal.is_partial && !io::is_16_bit(earlier.sinusoid.angles_in));
}

}  // namespace

Estimator::Estimator(const io::Table& table, double expected_base)
    : table_(&table), trials_(trials_for(table, expected_base)) {}

void Estimator::advance() {
  if (done()) return;
  if (!proposal_) {
    if (!trials_[next_trial_].prepare()) return;
    proposal_ = trials_[next_trial_++].propose();
    positions_read_ = 0;
    if (proposal_ && result_ && !improves_on(*proposal_, *result_)) proposal_.reset();
  } else if (proposal_->is_uneven && positions_read_ < table_->values.rows()) {
    read_positions(proposal_->sinusoid);
  } else {
    if (!survey_) survey_.emplace(*table_, proposal_->sinusoid);
    survey_->advance();
    judge(*proposal_, *survey_);
  }
}

void Estimator::read_positions(Sinusoid& sinusoid) {
  const Matrix& values = table_->values;
  const PositionReader position_of(*table_, sinusoid);
  const Index end = std::min(values.rows(), positions_read_ + cells_per_step / values.cols());
  sinusoid.positions.resize(values.rows());
  for (Index& row = positions_read_; row < end; ++row) sinusoid.positions(row) = position_of(row);
  sinusoid.convention.first_position = sinusoid.positions(0);
}

void Estimator::judge(const Proposal& proposal, const Survey& survey) {
  const std::optional<BadCells>& bad = survey.bad_cells();
  const bool may_err =
      proposal.sinusoid.angles_in == io::NumberType::float32 && !proposal.is_uneven;
  const bool is_refuted = bad && (!may_err || survey.drifts());
  if (!is_refuted && !survey.done()) return;

  const bool stands = !is_refuted && (bad || !proposal.is_partial);
  if (stands) result_ = Estimate{proposal.sinusoid, proposal.undecided, survey.max_error(), bad};
  const bool has_rival =
      proposal.is_weak || (bad && starts_where_16_bits_end(*bad, proposal.sinusoid.convention));
  if (stands && !has_rival) next_trial_ = trials_.size();
  survey_.reset();
  proposal_.reset();
}

std::optional<Estimate> estimate(const io::Table& table, double expected_base) {
  Estimator estimator(table, expected_base);
  while (!estimator.done()) estimator.advance();
  const std::optional<Estimate>& found = estimator.result();
  return found && !found->bad_cells ? found : std::nullopt;
}

}  // namespace posenc::inspect
