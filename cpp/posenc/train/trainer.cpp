#include "posenc/train/trainer.hpp"

#include "posenc/require.hpp"

namespace posenc::train {

Trainer::Trainer(const Settings& settings)
    : model_{validated(settings), initial_weights(settings)},
      network_(settings, {.n = settings.length}),
      adam_(model_.weights),
      random_(random_stream(settings.seed, Draws::training)),
      slices_per_step_(batch_size / sequences_per_slice(settings, settings.length)),
      gradients_(zeros_like(model_.weights)) {}

std::optional<StepReport> Trainer::advance() {
  require(!done(), "training has finished");
  accumulate_slice();
  if (++slice_ < slices_per_step_) return std::nullopt;
  return finish_step();
}

/// The slices hold equally many answers, so the batch's mean is the mean of theirs.
void Trainer::accumulate_slice() {
  const Batch slice = draw_batch(model_.settings, batch_size / slices_per_step_, random_);
  const kernels::Tensor& logits = network_.forward(model_.weights, slice.tokens);
  const Fit fit = cross_entropy(logits, slice.answers, d_logits_);
  const float share = 1 / static_cast<float>(slices_per_step_);
  fit_.loss += share * fit.loss;
  fit_.accuracy += share * fit.accuracy;
  d_logits_ *= share;
  network_.backward(model_.weights, slice.tokens, d_logits_, gradients_);
}

StepReport Trainer::finish_step() {
  clip(gradients_);
  adam_.update(model_.weights, gradients_, learning_rate(step_, model_.settings.steps));
  const StepReport report{++step_, fit_.loss, fit_.accuracy};
  gradients_.set_zero();
  fit_ = {};
  slice_ = 0;
  return report;
}

}  // namespace posenc::train
