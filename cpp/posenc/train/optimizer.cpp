#include "posenc/train/optimizer.hpp"

#include <algorithm>
#include <cmath>

namespace posenc::train {

double learning_rate(Index step, Index steps) {
  const double warm_up = static_cast<double>(step + 1) / 20;
  const double decay = static_cast<double>(steps - step) / (0.3 * static_cast<double>(steps));
  return 0.005 * std::min(1.0, warm_up) * std::min(1.0, decay);
}

void clip(Weights& gradients) {
  const std::vector<kernels::Tensor*> tensors = gradients.tensors();
  float squared_norm = 0;
  for (const kernels::Tensor* tensor : tensors) squared_norm += tensor->squaredNorm();
  if (squared_norm <= 1) return;
  for (kernels::Tensor* tensor : tensors) *tensor /= std::sqrt(squared_norm);
}

void Adam::update(Weights& weights, const Weights& gradients, double rate) {
  constexpr float beta_1 = 0.9F;
  constexpr float beta_2 = 0.99F;
  constexpr float epsilon = 1e-8F;
  ++updates_;
  const auto step = static_cast<float>(rate / (1 - std::pow(beta_1, updates_)));
  const auto correction = static_cast<float>(1 / (1 - std::pow(beta_2, updates_)));

  const auto all_w = weights.tensors();
  const auto all_g = gradients.tensors();
  const auto all_m = mean_.tensors();
  const auto all_v = square_.tensors();
  for (std::size_t i = 0; i < all_w.size(); ++i) {
    const auto g = all_g[i]->array();
    auto m = all_m[i]->array();
    auto v = all_v[i]->array();
    m = beta_1 * m + (1 - beta_1) * g;
    v = beta_2 * v + (1 - beta_2) * g.square();
    all_w[i]->array() -= step * m / ((correction * v).sqrt() + epsilon);
  }
}

}  // namespace posenc::train
