#include "posenc/train/loss.hpp"
#include "posenc/train/network.hpp"
#include "support.hpp"

namespace posenc::test {
namespace {

using namespace train;

/// (loss(w + h) - loss(w - h)) / 2h for each entry. Float32 needs a large h.
Matrix central_differences(kernels::Tensor& tensor, const auto& loss) {
  constexpr float h = 4e-3F;
  Matrix slopes(tensor.rows(), tensor.cols());
  for (Index cell = 0; cell < tensor.size(); ++cell) {
    const float value = tensor(cell);
    tensor(cell) = value + h;
    const double above = loss();
    tensor(cell) = value - h;
    const double below = loss();
    tensor(cell) = value;
    slopes(cell) = (above - below) / (2 * h);
  }
  return slopes;
}

}  // namespace

TEST_CASE("Every gradient equals its finite difference", "[train]") {
  Settings settings = GENERATE(
      Settings{.scheme = Scheme::none}, Settings{.scheme = Scheme::raw_index},
      Settings{.scheme = Scheme::sinusoidal, .layout = Layout::interleaved},
      Settings{.scheme = Scheme::sinusoidal, .layout = Layout::concatenated},
      Settings{.scheme = Scheme::learned},
      Settings{.scheme = Scheme::rope, .pairing = Pairing::adjacent},
      Settings{.scheme = Scheme::rope, .pairing = Pairing::half_split},
      Settings{.scheme = Scheme::alibi, .slope_multiplier = 4}, Settings{.scheme = Scheme::t5});
  settings.task = GENERATE(Task::back, Task::order);
  settings.causal = GENERATE(false, true);
  settings.layers = settings.causal ? 2 : 1;
  settings.back = 1;
  settings.length = 5;
  settings.d = 8;
  settings.heads = 2;
  CAPTURE(settings.scheme, settings.layout, settings.pairing, settings.task, settings.causal);

  Random random(1);
  Weights weights = initial_weights(settings);
  // Sharper attention than at the start, so that the scores' gradients stand clear of rounding.
  for (LayerWeights& layer : weights.layers) layer.qkv *= 2;
  const Batch batch = draw_batch(settings, 2, random);
  Network network(settings, {.n = settings.length});
  kernels::Tensor d_logits;
  const auto loss = [&] {
    return cross_entropy(network.forward(weights, batch.tokens), batch.answers, d_logits).loss;
  };

  Weights gradients = zeros_like(weights);
  loss();
  network.backward(weights, batch.tokens, d_logits, gradients);
  for (std::size_t i = 0; i < weights.tensors().size(); ++i) {
    CAPTURE(i);
    const Matrix expected = central_differences(*weights.tensors()[i], loss);
    const Matrix found = gradients.tensors()[i]->cast<double>();
    CHECK((found - expected).norm() <= 0.005 * expected.norm());
  }
}

}  // namespace posenc::test
