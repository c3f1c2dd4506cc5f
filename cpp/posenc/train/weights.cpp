#include "posenc/train/weights.hpp"

#include <cmath>

#include "posenc/train/schemes.hpp"

namespace posenc::train {
namespace {

kernels::Tensor random_embeddings(Random& random, Index rows, Index d) {
  return (0.5 * random.normal(rows, d)).cast<float>();
}

kernels::Tensor random_matrix(Random& random, Index inputs, Index outputs) {
  kernels::Tensor matrix(inputs, outputs);
  for (float& value : matrix.reshaped<Eigen::RowMajor>()) {
    value = static_cast<float>((2 * random.uniform() - 1) / std::sqrt(inputs));
  }
  return matrix;
}

template <typename Pointer>
std::vector<Pointer> list_tensors(auto& weights) {
  std::vector<Pointer> all{&weights.embedding};
  for (auto& layer : weights.layers) all.insert(all.end(), {&layer.qkv, &layer.output});
  all.insert(all.end(), {&weights.readout, &weights.position});
  return all;
}

}  // namespace

std::vector<kernels::Tensor*> Weights::tensors() { return list_tensors<kernels::Tensor*>(*this); }

std::vector<const kernels::Tensor*> Weights::tensors() const {
  return list_tensors<const kernels::Tensor*>(*this);
}

void Weights::set_zero() {
  for (kernels::Tensor* tensor : tensors()) tensor->setZero();
}

Weights initial_weights(const Settings& settings) {
  Random random = random_stream(settings.seed, Draws::weights);
  const Index d = settings.d;
  Weights weights;
  weights.embedding = random_embeddings(random, vocabulary, d);
  weights.layers.resize(settings.layers);
  for (LayerWeights& layer : weights.layers) {
    layer.qkv = random_matrix(random, d, 3 * d);
    layer.output = random_matrix(random, d, d);
  }
  weights.readout = random_matrix(random, d, vocabulary);
  if (settings.scheme == Scheme::learned) {
    weights.position = random_embeddings(random, settings.length, d);
  } else if (settings.scheme == Scheme::t5) {
    weights.position = kernels::Tensor::Zero(settings.heads, t5_bucket_count);
  }
  return weights;
}

Weights zeros_like(Weights weights) {
  weights.set_zero();
  return weights;
}

}  // namespace posenc::train
