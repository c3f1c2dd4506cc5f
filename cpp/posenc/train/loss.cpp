#include "posenc/train/loss.hpp"

#include <algorithm>
#include <cmath>

#include "posenc/kernels/rows.hpp"

namespace posenc::train {

Tokens predictions(const kernels::Tensor& logits) {
  Tokens best(logits.rows());
  for (Index row = 0; row < logits.rows(); ++row) logits.row(row).maxCoeff(&best[row]);
  return best;
}

Fit cross_entropy(const kernels::Tensor& logits, const Tokens& answers, kernels::Tensor& d_logits) {
  const auto count = std::ssize(answers) - std::ranges::count(answers, no_answer);
  const double share = 1 / static_cast<double>(count);
  const Tokens predicted = predictions(logits);
  d_logits = logits;
  kernels::softmax_rows(d_logits);

  Fit sum;
  for (Index row = 0; row < logits.rows(); ++row) {
    const int answer = answers[row];
    const int best = predicted[row];
    if (answer == no_answer) {
      d_logits.row(row).setZero();
      continue;
    }
    // Taken from the best token's probability, as the answer's own can round to 0.
    sum.loss += logits(row, best) - logits(row, answer) - std::log(d_logits(row, best));
    sum.accuracy += best == answer ? 1 : 0;
    d_logits(row, answer) -= 1;
  }
  d_logits *= static_cast<float>(share);
  return {sum.loss * share, sum.accuracy / static_cast<double>(count)};
}

}  // namespace posenc::train
