#pragma once

#include <vector>

#include "posenc/kernels/rows.hpp"
#include "posenc/train/schemes.hpp"
#include "posenc/train/weights.hpp"

namespace posenc::train {

/// What every layer of one pass shares.
struct Context {
  const PositionHooks& hooks;
  const std::vector<kernels::Tensor>&
      biases;  ///< n x n for each head: the scheme's bias and the mask
};

/// x += concat_h(softmax(q_h k_h^T / sqrt(width) + bias_h) v_h) W_O, where q, k and v are
/// projections of LayerNorm(x). It keeps what the backward pass needs, and reuses its buffers.
class AttentionLayer {
 public:
  AttentionLayer(const Settings& settings, Index n);

  void forward(kernels::Tensor& x, const LayerWeights& weights, const Context& context);

  /// Turns d_x after the layer into d_x before it, and adds to `gradients` and `d_biases`.
  void backward(kernels::Tensor& d_x, const LayerWeights& weights, const Context& context,
                LayerWeights& gradients, std::vector<kernels::Tensor>& d_biases);

  /// The attention weights of the last forward pass.
  /// @returns n x n, query by key
  [[nodiscard]] const kernels::Tensor& map(Index sequence, Index head) const {
    return maps_[sequence * heads_ + head];
  }

 private:
  struct Head {
    kernels::View q, k, v;
  };

  /// One head's columns in one sequence's rows.
  kernels::View block(kernels::Tensor& tensor, Index sequence, Index head) const;
  Head split(kernels::Tensor& qkv, Index sequence, Index head) const;

  Index n_;
  Index heads_;
  Index width_;
  float scale_;

  kernels::LayerNorm norm_;
  kernels::Tensor qkv_;  ///< with q and k turned, and q scaled
  std::vector<kernels::Tensor> maps_;
  kernels::Tensor mixed_;  ///< the heads' outputs, side by side

  kernels::Tensor d_mixed_;
  kernels::Tensor d_scores_;
  kernels::Tensor d_qkv_;
  kernels::Tensor d_normed_;
};

}  // namespace posenc::train
