#pragma once

#include <vector>

#include "posenc/kernels/tensor.hpp"
#include "posenc/train/settings.hpp"

namespace posenc::train {

struct LayerWeights {
  kernels::Tensor qkv;     ///< d x 3d: W_Q, W_K and W_V side by side, each of them head by head
  kernels::Tensor output;  ///< d x d: W_O
};

/// What training changes. Gradients and Adam's moments have the same shape, and this type.
struct Weights {
  kernels::Tensor embedding;  ///< vocabulary x d
  std::vector<LayerWeights> layers;
  kernels::Tensor readout;   ///< d x vocabulary
  kernels::Tensor position;  ///< what the scheme learns; empty if it learns nothing

  /// Every tensor, in the order above.
  std::vector<kernels::Tensor*> tensors();
  [[nodiscard]] std::vector<const kernels::Tensor*> tensors() const;

  void set_zero();
};

/// Embeddings are normal with deviation 0.5, and matrices uniform in +-1/sqrt(d).
/// The scheme draws last, so under one seed every scheme starts from the same other weights.
Weights initial_weights(const Settings& settings);

Weights zeros_like(Weights weights);

}  // namespace posenc::train
