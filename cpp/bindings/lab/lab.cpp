#include <memory>

#include "bindings/shared/guard.hpp"
#include "bindings/shared/scheme.hpp"
#include "posenc/train/baselines.hpp"
#include "posenc/train/evaluation.hpp"
#include "posenc/train/reading.hpp"
#include "posenc/train/spread.hpp"
#include "posenc/train/trainer.hpp"

namespace posenc::bindings {

using namespace train;

template <>
inline constexpr auto names<Task> =
    std::to_array<std::string_view>({"back", "first", "order", "bag"});
template <>
inline constexpr auto names<Swap> =
    std::to_array<std::string_view>({"none", "swapped", "repaired"});
template <>
inline constexpr auto names<ScalingType> = std::to_array<std::string_view>(
    {"none", "linear", "dynamic", "llama3", "yarn", "longrope", "ntk"});

namespace {

Settings default_settings() { return {}; }

std::unique_ptr<Trainer> start_training(const Settings& settings) {
  return std::make_unique<Trainer>(settings);
}

std::unique_ptr<Evaluation> start_evaluation(const Trainer& trainer, Index length, Index sequences,
                                             const Alteration& alteration) {
  return std::make_unique<Evaluation>(trainer.model(), length, sequences, alteration);
}

Readout read_sequence(const Trainer& trainer, const Tokens& tokens, const Alteration& alteration) {
  return read(trainer.model(), tokens, alteration);
}

}  // namespace

EMSCRIPTEN_BINDINGS(lab) {
  using namespace emscripten;

  register_enum<Task>();
  register_enum<Scheme>();
  register_enum<Swap>();
  register_enum<ScalingType>();
  register_optional<double>();
  register_type<std::vector<double>>("number[]");
  expose<+[] { return vocabulary; }>("vocabulary()");
  expose<+[] { return no_answer; }>("noAnswer()");

  value_object<Settings>("Settings")
      .field("task", &Settings::task)
      .field("back", &Settings::back)
      .field("scheme", &Settings::scheme)
      .field("layout", &Settings::layout)
      .field("pairing", &Settings::pairing)
      .field("slopeMultiplier", &Settings::slope_multiplier)
      .field("causal", &Settings::causal)
      .field("layers", &Settings::layers)
      .field("length", &Settings::length)
      .field("d", &Settings::d)
      .field("heads", &Settings::heads)
      .field("steps", &Settings::steps)
      .field("seed", &Settings::seed)
      .field("base", &Settings::base)
      .field("frequencies", &Settings::frequencies);
  expose<&default_settings>("defaultSettings()");

  value_object<Baselines>("Baselines")
      .field("chance", &Baselines::chance)
      .field("orderBlind", &Baselines::order_blind)
      .field("prefixOnly", &Baselines::prefix_only);
  expose<&baselines>("baselines(settings, length)");
  expose<&sample_sequence>("sampleSequence(settings, length, seed)");

  value_object<StepReport>("StepReport")
      .field("step", &StepReport::step)
      .field("loss", &StepReport::loss)
      .field("accuracy", &StepReport::accuracy);
  register_optional<StepReport>();
  class_<Trainer>("Trainer")
      .function("advance", guarded<&Trainer::advance>)
      .function("done", &Trainer::done);
  expose<&start_training>("startTraining(settings)");

  value_object<Alteration>("Alteration")
      .field("swap", &Alteration::swap)
      .field("offset", &Alteration::offset)
      .field("scaling", &Alteration::scaling)
      .field("factor", &Alteration::factor);
  value_object<Score>("Score")
      .field("accuracy", &Score::accuracy)
      .field("beyond", &Score::beyond)
      .field("byPosition", &Score::by_position)
      .field("missingRows", &Score::missing_rows)
      .field("logitChange", &Score::logit_change);
  class_<Evaluation>("Evaluation")
      .function("advance", guarded<&Evaluation::advance>)
      .function("score", guarded<&Evaluation::score>);
  expose<&start_evaluation>("startEvaluation(trainer, length, sequences, alteration)");

  value_object<Spread>("Spread")
      .field("mean", &Spread::mean)
      .field("deviation", &Spread::deviation)
      .field("lowest", &Spread::lowest)
      .field("highest", &Spread::highest);
  expose<&spread>("spread(values)");

  register_type<std::vector<Matrix>>("{ rows: number; cols: number; data: Float64Array }[]");
  register_type<std::vector<std::vector<Matrix>>>(
      "{ rows: number; cols: number; data: Float64Array }[][]");
  value_object<Readout>("Readout")
      .field("attention", &Readout::attention)
      .field("probabilities", &Readout::probabilities)
      .field("predictions", &Readout::predictions)
      .field("answers", &Readout::answers);
  expose<&read_sequence>("read(trainer, tokens, alteration)");
}

}  // namespace posenc::bindings
