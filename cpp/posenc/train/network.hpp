#pragma once

#include <memory>
#include <vector>

#include "posenc/train/attention_layer.hpp"
#include "posenc/train/tasks.hpp"

namespace posenc::train {

// Training is float32. A batch stacks its sequences: row s * n + p is position p of sequence s.

/// The forward and backward pass at fixed positions: embedding, attention layers, LayerNorm,
/// the mean over positions if the task is pooled, and the readout. The weights are the caller's.
class Network {
 public:
  Network(const Settings& settings, Positions positions);
  /// At any IDs, with any Position that has the scheme of the settings.
  Network(const Settings& settings, const Position& position, const PositionIds& ids);

  /// @param tokens whole sequences, end to end
  /// @returns logits: a row for each position (each sequence, if pooled) x vocabulary
  const kernels::Tensor& forward(const Weights& weights, const Tokens& tokens);

  /// Adds to `gradients`. The weights and tokens are those of the last forward pass.
  void backward(const Weights& weights, const Tokens& tokens, const kernels::Tensor& d_logits,
                Weights& gradients);

  [[nodiscard]] const std::vector<AttentionLayer>& layers() const { return layers_; }

 private:
  void embed(const Weights& weights, const Tokens& tokens);
  void embed_backward(const Tokens& tokens, Weights& gradients);
  void pool();
  void pool_backward();
  [[nodiscard]] const kernels::Tensor& features() const {
    return pooled_ ? means_ : norm_.output();
  }

  Index n_;
  bool pooled_;
  std::unique_ptr<PositionHooks> hooks_;
  kernels::Tensor mask_;
  std::vector<AttentionLayer> layers_;
  kernels::LayerNorm norm_;

  kernels::Tensor x_;  ///< the residual stream
  std::vector<kernels::Tensor> biases_;
  kernels::Tensor means_;
  kernels::Tensor logits_;

  kernels::Tensor d_x_;
  std::vector<kernels::Tensor> d_biases_;
  kernels::Tensor d_means_;
};

}  // namespace posenc::train
