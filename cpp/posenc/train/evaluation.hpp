#pragma once

#include <optional>

#include "posenc/train/model.hpp"
#include "posenc/train/network.hpp"

namespace posenc::train {

/// Accuracies are from 0 to 1.
struct Score {
  /// Over every answer. None if a row is missing.
  std::optional<double> accuracy;
  /// Over the answers past the trained length. None if there are none, or if a row is missing.
  std::optional<double> beyond;
  /// NaN where the task has no answer or the table no row. Empty if the task is pooled.
  Vector by_position;
  /// How many of the last positions a learned table has no row for. The test stops before them.
  Index missing_rows{};
  /// The furthest that the alteration moved any logit.
  double logit_change{};
};

/// Tests a copy of a model on sequences that it has not seen, a slice at a time.
/// Up to the trained length, each sequence of `order` is followed by its mirror image, so a model
/// that cannot tell left from right scores exactly one half.
class Evaluation {
 public:
  /// @param sequences a multiple of batch_size
  Evaluation(const ToyModel& model, Index length, Index sequences,
             const Alteration& alteration = {});

  /// @returns the share of the work that is done: 1 at the end
  double advance();

  /// Precondition: the work is done.
  [[nodiscard]] Score score() const;

 private:
  struct Subject {
    Weights weights;
    Network network;

    const kernels::Tensor& logits(const Tokens& tokens) { return network.forward(weights, tokens); }
  };

  Batch draw_slice();
  [[nodiscard]] double accuracy_from(Index column) const;

  Settings settings_;
  Index length_;
  Index reach_{};  ///< the length without the missing rows
  Index sequences_;
  Random random_;
  std::optional<Subject> tested_;     ///< none if too few rows are left for an answer
  std::optional<Subject> unaltered_;  ///< none if nothing is altered

  Index drawn_ = 0;
  Tokens sequence_;  ///< the last one drawn
  Vector correct_;   ///< a count for each answer of a sequence
  Vector asked_;
  double logit_change_ = 0;
};

}  // namespace posenc::train
