#pragma once

#include <optional>

#include "posenc/train/loss.hpp"
#include "posenc/train/model.hpp"
#include "posenc/train/network.hpp"
#include "posenc/train/optimizer.hpp"

namespace posenc::train {

/// The loss and accuracy on a step's batch, before the step changed the weights.
struct StepReport {
  Index step{};  ///< from 1 to Settings::steps
  double loss{};
  double accuracy{};
};

/// Trains one model on fresh batches, a slice at a time.
class Trainer {
 public:
  explicit Trainer(const Settings& settings);

  /// Works through one slice of a batch; at the default size, that is all of it.
  /// @returns a report if the slice ended a step
  std::optional<StepReport> advance();

  [[nodiscard]] bool done() const { return step_ == model_.settings.steps; }
  [[nodiscard]] const ToyModel& model() const { return model_; }

 private:
  void accumulate_slice();
  StepReport finish_step();

  ToyModel model_;
  Network network_;
  Adam adam_;
  Random random_;
  Index slices_per_step_;

  Index step_ = 0;
  Index slice_ = 0;
  Fit fit_;
  Weights gradients_;
  kernels::Tensor d_logits_;
};

}  // namespace posenc::train
