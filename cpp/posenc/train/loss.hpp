#pragma once

#include "posenc/kernels/tensor.hpp"
#include "posenc/train/tasks.hpp"

namespace posenc::train {

/// Means over the rows that have an answer.
struct Fit {
  double loss{};
  double accuracy{};
};

/// The token with the largest logit in each row.
Tokens predictions(const kernels::Tensor& logits);

/// The loss is the mean of -ln softmax(logits)[answer]. Its gradient, left in `d_logits`, is
/// (softmax(logits) - one_hot(answer)) / the number of answers.
/// @param answers one for each row; at least one is not no_answer
Fit cross_entropy(const kernels::Tensor& logits, const Tokens& answers, kernels::Tensor& d_logits);

}  // namespace posenc::train
