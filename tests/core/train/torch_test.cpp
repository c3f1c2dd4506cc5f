#include <map>

#include "posenc/train/trainer.hpp"
#include "support.hpp"

namespace posenc::test {
namespace {

using namespace train;

Settings to_settings(const Json& json) {
  const std::map<std::string, Task> tasks{
      {"back", Task::back}, {"first", Task::first}, {"order", Task::order}, {"bag", Task::bag}};
  const std::map<std::string, Scheme> schemes{{"none", Scheme::none},
                                              {"raw-index", Scheme::raw_index},
                                              {"sinusoidal", Scheme::sinusoidal},
                                              {"learned", Scheme::learned},
                                              {"rope", Scheme::rope},
                                              {"alibi", Scheme::alibi},
                                              {"t5", Scheme::t5}};
  return {.task = tasks.at(json.at("task")),
          .back = json.at("back"),
          .scheme = schemes.at(json.at("scheme")),
          .layout = json.at("layout") == "interleaved" ? Layout::interleaved : Layout::concatenated,
          .pairing = json.at("pairing") == "adjacent" ? Pairing::adjacent : Pairing::half_split,
          .slope_multiplier = json.at("slope_multiplier"),
          .causal = json.at("causal"),
          .layers = json.at("layers"),
          .length = json.at("length"),
          .d = json.at("d"),
          .heads = json.at("heads"),
          .steps = json.at("steps"),
          .seed = json.at("seed")};
}

void check_tensors(const Weights& found, const Json& expected, double tolerance) {
  std::vector<const kernels::Tensor*> tensors = found.tensors();
  if (found.position.size() == 0) tensors.pop_back();
  REQUIRE(tensors.size() == expected.size());
  for (std::size_t i = 0; i < tensors.size(); ++i) {
    CAPTURE(i);
    CHECK(gap(tensors[i]->cast<double>(), to_matrix(expected.at(i))) < tolerance);
  }
}

}  // namespace

TEST_CASE("Logits and gradients equal PyTorch's", "[train]") {
  const Json reference = read_json("train/torch.json");
  for (const Json& example : reference.at("cases")) {
    CAPTURE(example.at("settings"));
    const Settings settings = to_settings(example.at("settings"));
    const Weights weights = initial_weights(settings);
    Random random = random_stream(settings.seed, Draws::training);
    const Batch batch = draw_batch(settings, batch_size, random);

    Network network(settings, {.n = settings.length});
    const kernels::Tensor& logits = network.forward(weights, batch.tokens);
    const Matrix last_logits = to_matrix(example.at("last_logits"));
    CHECK(gap(logits.bottomRows(last_logits.rows()).cast<double>(), last_logits) < 3e-6);

    kernels::Tensor d_logits;
    cross_entropy(logits, batch.answers, d_logits);
    Weights gradients = zeros_like(weights);
    network.backward(weights, batch.tokens, d_logits, gradients);
    check_tensors(gradients, example.at("gradients"), 2e-6);
  }
}

TEST_CASE("Ten steps of training equal PyTorch's, whole or in slices", "[train]") {
  const Json reference = read_json("train/torch.json");
  bool sliced = false;
  for (const Json& example : reference.at("cases")) {
    CAPTURE(example.at("settings"));
    Trainer trainer(to_settings(example.at("settings")));
    while (!trainer.done()) {
      const std::optional<StepReport> report = trainer.advance();
      sliced = sliced || !report;
      if (!report) continue;
      const Index step = report->step - 1;
      CHECK_THAT(report->loss, WithinAbs(example.at("losses").at(step), 3e-6));
      CHECK_THAT(report->accuracy, WithinAbs(example.at("accuracies").at(step), 1e-6));
    }
    check_tensors(trainer.model().weights, example.at("weights"), 3e-6);
  }
  CHECK(sliced);
}

}  // namespace posenc::test
