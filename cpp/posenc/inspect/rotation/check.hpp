#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "posenc/inspect/finding.hpp"
#include "posenc/inspect/rotation/measure.hpp"
#include "posenc/inspect/slips.hpp"

namespace posenc::inspect {

/// What is known of a rotation besides its numbers.
struct RotationContext {
  std::vector<Index> shape;
  PositionIds ids = {};  ///< tokens x axes, or empty
  Index batch = 1;       ///< among how many rows the IDs are shared out
  std::optional<io::RopeConfig> rope = std::nullopt;
  std::optional<double> length = std::nullopt;
  std::optional<double> heads = std::nullopt;
};

struct RotationResult {
  Findings findings;
  std::optional<Pairing> pairing;  ///< these are none unless they rebuild every cell
  std::optional<Rates> rates;
  std::optional<Index> axis;  ///< none if the rows share one position
  double first = 0;
  double last = 0;
  double gain = 1;
  Index unrotated = 0;
  std::optional<Rates> expected_rates;
  std::vector<Index> sizes;  ///< of the axes along which the rows are counted
};

/// Tells how queries or keys were turned, and compares that with a config or with the output that
/// was expected. A description is tried on a sample, and stands only if it rebuilds every cell.
class RotationCheck {
 public:
  /// The tables must be finite, and outlive the check.
  /// @param expected may be null
  RotationCheck(const io::Table& before, const io::Table& after, const io::Table* expected,
                RotationContext context);
  RotationCheck(const RotationCheck&) = delete;
  RotationCheck& operator=(const RotationCheck&) = delete;
  RotationCheck(RotationCheck&&) = delete;
  RotationCheck& operator=(RotationCheck&&) = delete;
  ~RotationCheck() = default;

  /// @returns the share done, which falls when one description is given up for another
  double advance();
  [[nodiscard]] bool done() const { return steps_.empty() && !candidate_; }
  [[nodiscard]] RotationResult result() const { return result_; }

 private:
  struct Candidate {
    std::optional<Description> description;  ///< none stands for the expected output itself
    Rows rows;
    Rates rates = {};
    Findings findings = {};
    double slack = 0;  ///< a further error of each cell, as a share of its pair's length
  };

  void measure();
  void take_expected(const io::Table& expected);
  void take_config(const io::RopeConfig& rope);
  void try_slips();
  void try_measured();
  void try_16_bits();
  void give_up();

  [[nodiscard]] std::optional<Finding> wrong_position(Index row) const;
  [[nodiscard]] Turning as_measured() const;
  [[nodiscard]] std::optional<Candidate> measured(const Turning& turning) const;
  [[nodiscard]] Findings differences(const Candidate& own, const Candidate& meant) const;
  [[nodiscard]] Findings doubts(const Candidate& agreeing) const;
  [[nodiscard]] std::optional<Finding> first_miss(const Candidate& candidate,
                                                  const std::vector<Index>& rows) const;
  void propose(Candidate candidate);
  void verify();

  Turning turning_;
  const io::Table* expected_;
  RotationContext context_;
  std::optional<Turn> turn_;
  double slack_ = 0;  ///< that it took to measure the turn
  std::optional<Candidate> meant_;
  std::optional<Finding> wrong_cell_;  ///< the first, by what was meant

  std::deque<std::function<void()>> steps_;
  std::optional<Candidate> candidate_;  ///< it fits the sample
  Index verified_ = 0;                  ///< so many of its rows
  RotationResult result_;
};

}  // namespace posenc::inspect
