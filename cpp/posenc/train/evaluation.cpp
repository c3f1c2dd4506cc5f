#include "posenc/train/evaluation.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "posenc/require.hpp"
#include "posenc/train/loss.hpp"

namespace posenc::train {

Evaluation::Evaluation(const ToyModel& model, Index length, Index sequences,
                       const Alteration& alteration)
    : settings_(model.settings),
      length_(length),
      sequences_(sequences),
      random_(random_stream(settings_.seed, Draws::testing)) {
  require_between("length", length, first_scored(settings_) + 1, max_test_length);
  require_between("sequences", sequences, batch_size, 4096);
  require(sequences % batch_size == 0, "sequences must be a multiple of " +
                                           std::to_string(batch_size) + ", not " +
                                           std::to_string(sequences));
  ToyModel subject = altered(model, alteration);
  reach_ = length - missing_rows(settings_, {length, alteration.offset});
  correct_ = asked_ = Vector::Zero(is_pooled(settings_.task) ? 1 : length);
  if (reach_ <= first_scored(settings_)) return;

  tested_ = {std::move(subject.weights), altered_network(subject.settings, reach_, alteration)};
  if (alteration.alters()) unaltered_ = {model.weights, Network(settings_, {.n = reach_})};
}

double Evaluation::advance() {
  if (!tested_ || drawn_ == sequences_) return 1;
  auto& tested = *tested_;
  const Batch slice = draw_slice();
  const kernels::Tensor& logits = tested.logits(slice.tokens);
  const Tokens predicted = predictions(logits);
  const Index answers_per_sequence = is_pooled(settings_.task) ? 1 : reach_;
  for (Index row = 0; row < logits.rows(); ++row) {
    if (slice.answers[row] == no_answer) continue;
    asked_(row % answers_per_sequence) += 1;
    correct_(row % answers_per_sequence) += predicted[row] == slice.answers[row] ? 1 : 0;
  }
  if (unaltered_) {
    const double change = (logits - unaltered_->logits(slice.tokens)).cwiseAbs().maxCoeff();
    logit_change_ = std::max(logit_change_, change);
  }
  return static_cast<double>(drawn_) / static_cast<double>(sequences_);
}

Batch Evaluation::draw_slice() {
  const bool mirrored = settings_.task == Task::order && reach_ <= settings_.length;
  const Index end = drawn_ + sequences_per_slice(settings_, reach_);
  Batch slice;
  for (; drawn_ < end; ++drawn_) {
    if (mirrored && drawn_ % 2 == 1) {
      std::ranges::reverse(sequence_);
    } else {
      sequence_ = draw_sequence(settings_, reach_, random_);
    }
    slice.add(settings_, sequence_);
  }
  return slice;
}

double Evaluation::accuracy_from(Index column) const {
  const Index count = asked_.size() - column;
  return correct_.tail(count).sum() / asked_.tail(count).sum();
}

Score Evaluation::score() const {
  require(!tested_ || drawn_ == sequences_, "the evaluation has not finished");
  const bool pooled = is_pooled(settings_.task);
  Score score;
  score.missing_rows = length_ - reach_;
  score.logit_change = logit_change_;
  if (!pooled) score.by_position = correct_.cwiseQuotient(asked_);  // 0/0 is the NaN
  if (score.missing_rows > 0) return score;

  score.accuracy = accuracy_from(0);
  if (length_ > settings_.length) score.beyond = accuracy_from(pooled ? 0 : settings_.length);
  return score;
}

}  // namespace posenc::train
