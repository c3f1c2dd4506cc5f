#include "posenc/train/network.hpp"

#include "posenc/kernels/attention.hpp"

namespace posenc::train {

Network::Network(const Settings& settings, Positions positions)
    : Network(settings, position_of(settings), positions.ids()) {}

Network::Network(const Settings& settings, const Position& position, const PositionIds& ids)
    : n_(ids.rows()),
      pooled_(is_pooled(settings.task)),
      hooks_(make_hooks(position, ids, settings)),
      mask_(kernels::attention_mask(n_, n_, settings.causal)),
      layers_(settings.layers, AttentionLayer(settings, n_)),
      biases_(settings.heads),
      d_biases_(settings.heads) {}

const kernels::Tensor& Network::forward(const Weights& weights, const Tokens& tokens) {
  embed(weights, tokens);
  for (Index head = 0; head < std::ssize(biases_); ++head) {
    biases_[head] = mask_;
    hooks_->add_bias(head, biases_[head], weights.position);
  }
  for (Index layer = 0; layer < std::ssize(layers_); ++layer) {
    layers_[layer].forward(x_, weights.layers[layer], {*hooks_, biases_});
  }
  norm_.forward(x_);
  if (pooled_) pool();
  logits_.setZero(features().rows(), vocabulary);
  kernels::add_product(features(), weights.readout, logits_);
  return logits_;
}

void Network::backward(const Weights& weights, const Tokens& tokens,
                       const kernels::Tensor& d_logits, Weights& gradients) {
  kernels::add_column_dots(features(), d_logits, gradients.readout);
  kernels::Tensor& d_features = pooled_ ? d_means_ : d_x_;
  d_features.setZero(d_logits.rows(), x_.cols());
  kernels::add_row_dots(d_logits, weights.readout, d_features);
  if (pooled_) pool_backward();
  norm_.backward(d_x_);

  for (kernels::Tensor& d_bias : d_biases_) d_bias.setZero(n_, n_);
  for (Index layer = std::ssize(layers_) - 1; layer >= 0; --layer) {
    layers_[layer].backward(d_x_, weights.layers[layer], {*hooks_, biases_},
                            gradients.layers[layer], d_biases_);
  }
  for (Index head = 0; head < std::ssize(d_biases_); ++head) {
    hooks_->bias_backward(head, d_biases_[head], gradients.position);
  }
  embed_backward(tokens, gradients);
}

void Network::embed(const Weights& weights, const Tokens& tokens) {
  x_.resize(std::ssize(tokens), weights.embedding.cols());
  for (Index row = 0; row < x_.rows(); ++row) x_.row(row) = weights.embedding.row(tokens[row]);
  for (Index start = 0; start < x_.rows(); start += n_) {
    kernels::View sequence = x_.middleRows(start, n_);
    hooks_->encode(sequence, weights.position);
  }
}

void Network::embed_backward(const Tokens& tokens, Weights& gradients) {
  for (Index start = 0; start < d_x_.rows(); start += n_) {
    kernels::View sequence = d_x_.middleRows(start, n_);
    hooks_->encode_backward(sequence, gradients.position);
  }
  for (Index row = 0; row < d_x_.rows(); ++row) {
    gradients.embedding.row(tokens[row]) += d_x_.row(row);
  }
}

void Network::pool() {
  means_.resize(x_.rows() / n_, x_.cols());
  for (Index s = 0; s < means_.rows(); ++s) {
    means_.row(s) = norm_.output().middleRows(s * n_, n_).colwise().mean();
  }
}

void Network::pool_backward() {
  d_x_.resizeLike(x_);
  for (Index row = 0; row < d_x_.rows(); ++row) {
    d_x_.row(row) = d_means_.row(row / n_) / static_cast<float>(n_);
  }
}

}  // namespace posenc::train
