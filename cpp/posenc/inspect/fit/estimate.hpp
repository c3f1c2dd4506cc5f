#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "posenc/inspect/fit/proposals.hpp"
#include "posenc/inspect/fit/survey.hpp"

namespace posenc::inspect {

struct Estimate {
  Sinusoid sinusoid;
  std::vector<Undecided> undecided;
  double max_error = 0;
  std::optional<BadCells> bad_cells = std::nullopt;
};

/// Takes one proposal after another, and holds each against every cell, in short steps.
class Estimator {
 public:
  /// The table must outlive the estimator.
  Estimator(const io::Table& table, double expected_base);

  void advance();
  [[nodiscard]] bool done() const { return !proposal_ && next_trial_ == trials_.size(); }
  /// Of the proposal in hand.
  [[nodiscard]] double share() const { return survey_ ? survey_->share() : 0; }
  [[nodiscard]] const std::optional<Estimate>& result() const { return result_; }

 private:
  void read_positions(Sinusoid& sinusoid);
  void judge(const Proposal& proposal, const Survey& survey);

  const io::Table* table_;
  std::vector<Trial> trials_;
  std::size_t next_trial_ = 0;
  std::optional<Proposal> proposal_;
  Index positions_read_ = 0;
  std::optional<Survey> survey_;
  std::optional<Estimate> result_;
};

/// The sinusoid that explains every cell to within its rounding, if there is one. A sound reading
/// is always preferred to one with a slip in it.
std::optional<Estimate> estimate(const io::Table& table, double expected_base);

}  // namespace posenc::inspect
