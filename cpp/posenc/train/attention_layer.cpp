#include "posenc/train/attention_layer.hpp"

#include <cmath>

#include "posenc/kernels/attention.hpp"

namespace posenc::train {

AttentionLayer::AttentionLayer(const Settings& settings, Index n)
    : n_(n),
      heads_(settings.heads),
      width_(settings.head_width()),
      scale_(1 / std::sqrt(static_cast<float>(width_))) {}

kernels::View AttentionLayer::block(kernels::Tensor& tensor, Index sequence, Index head) const {
  return tensor.block(sequence * n_, head * width_, n_, width_);
}

AttentionLayer::Head AttentionLayer::split(kernels::Tensor& qkv, Index sequence, Index head) const {
  return {.q = block(qkv, sequence, head),
          .k = block(qkv, sequence, heads_ + head),
          .v = block(qkv, sequence, 2 * heads_ + head)};
}

void AttentionLayer::forward(kernels::Tensor& x, const LayerWeights& weights,
                             const Context& context) {
  const Index sequences = x.rows() / n_;
  qkv_.setZero(x.rows(), 3 * x.cols());
  kernels::add_product(norm_.forward(x), weights.qkv, qkv_);
  qkv_.leftCols(x.cols()) *= scale_;

  maps_.resize(sequences * heads_);
  mixed_.setZero(x.rows(), x.cols());
  for (Index s = 0; s < sequences; ++s) {
    for (Index h = 0; h < heads_; ++h) {
      auto [q, k, v] = split(qkv_, s, h);
      context.hooks.turn(q);
      context.hooks.turn(k);
      kernels::Tensor& attention = maps_[s * heads_ + h];
      attention = context.biases[h];
      kernels::add_attention(q, k, v, attention, block(mixed_, s, h));
    }
  }
  kernels::add_product(mixed_, weights.output, x);
}

void AttentionLayer::backward(kernels::Tensor& d_x, const LayerWeights& weights,
                              const Context& context, LayerWeights& gradients,
                              std::vector<kernels::Tensor>& d_biases) {
  kernels::add_column_dots(mixed_, d_x, gradients.output);
  d_mixed_.setZero(d_x.rows(), d_x.cols());
  kernels::add_row_dots(d_x, weights.output, d_mixed_);

  d_qkv_.setZero(qkv_.rows(), qkv_.cols());
  for (Index s = 0; s < d_x.rows() / n_; ++s) {
    for (Index h = 0; h < heads_; ++h) {
      const auto [q, k, v] = split(qkv_, s, h);
      auto [d_q, d_k, d_v] = split(d_qkv_, s, h);
      const kernels::View d_head = block(d_mixed_, s, h);
      kernels::add_column_dots(map(s, h), d_head, d_v);

      d_scores_.setZero(n_, n_);
      kernels::add_row_dots(d_head, v, d_scores_);
      kernels::softmax_backward(map(s, h), d_scores_);
      d_biases[h] += d_scores_;

      kernels::add_product(d_scores_, k, d_q);
      kernels::add_column_dots(d_scores_, q, d_k);
      context.hooks.turn_backward(d_q);
      context.hooks.turn_backward(d_k);
    }
  }
  d_qkv_.leftCols(d_x.cols()) *= scale_;

  kernels::add_column_dots(norm_.output(), d_qkv_, gradients.qkv);
  d_normed_.setZero(d_x.rows(), d_x.cols());
  kernels::add_row_dots(d_qkv_, weights.qkv, d_normed_);
  norm_.backward(d_normed_);
  d_x += d_normed_;
}

}  // namespace posenc::train
