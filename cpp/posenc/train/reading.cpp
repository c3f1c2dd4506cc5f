#include "posenc/train/reading.hpp"

#include "posenc/require.hpp"
#include "posenc/train/loss.hpp"
#include "posenc/train/network.hpp"

namespace posenc::train {

Readout read(const ToyModel& model, const Tokens& sequence, const Alteration& alteration) {
  require_between("the number of tokens", std::ssize(sequence), 1, max_length);
  for (const int token : sequence) require_between("a token", token, 0, vocabulary - 1);
  const auto [settings, weights] = altered(model, alteration);
  Network network = altered_network(settings, std::ssize(sequence), alteration);
  kernels::Tensor output = network.forward(weights, sequence);

  Readout reading;
  reading.answers = answers(settings, sequence);
  reading.predictions = predictions(output);
  kernels::softmax_rows(output);
  reading.probabilities = output.cast<double>();
  for (const AttentionLayer& layer : network.layers()) {
    std::vector<Matrix>& maps = reading.attention.emplace_back();
    for (Index head = 0; head < settings.heads; ++head) {
      maps.emplace_back(layer.map(0, head).cast<double>());
    }
  }
  return reading;
}

Tokens sample_sequence(const Settings& settings, Index length, Seed seed) {
  require_between("length", length, first_scored(validated(settings)) + 1, max_length);
  Random random = random_stream(seed, Draws::testing);
  return draw_sequence(settings, length, random);
}

}  // namespace posenc::train
