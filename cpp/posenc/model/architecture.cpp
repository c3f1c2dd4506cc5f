#include "posenc/model/architecture.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "posenc/io/config/config.hpp"
#include "posenc/io/config/settings.hpp"
#include "posenc/io/message.hpp"
#include "posenc/require.hpp"

namespace posenc::model {
namespace {

using io::refuse;
using io::Settings;

[[noreturn]] void refuse_setting(std::string_view setting) {
  refuse("the config sets " + std::string(setting) +
         ", which would change the numbers and is not supported");
}

void refuse_unsupported(const Settings& config, const Family& family) {
  for (const auto* key : {"quantization_config", "auto_map", "pruned_heads", "text_config"}) {
    if (config.section({key})) refuse_setting(key);
  }
  for (const auto* key : {"add_cross_attention", "use_sliding_window", "rope_interleaved"}) {
    if (config.flag({key}) == true) refuse_setting(key);
  }
  // Qwen2 states a window even when it is turned off.
  if (family.type != "qwen2" && config.has({"sliding_window"})) refuse_setting("sliding_window");
  if (config.flag({"is_causal"}) == !family.causal) refuse_setting("is_causal");
  if (!family.causal && config.flag({"is_decoder"}) == true) refuse_setting("is_decoder");
}

Index size_at(const Settings& config, Settings::Keys keys, std::optional<double> usual = {}) {
  const std::string name(*keys.begin());
  if (!usual && !config.has(keys)) refuse("the config needs " + name);
  const double size = config.positive(keys).value_or(usual.value_or(0));
  if (size < 1 || size > max_cells || size != std::floor(size)) {
    refuse("in the config, " + name + " must be a whole number from 1 to 2^24");
  }
  return static_cast<Index>(size);
}

void read_sizes(const Settings& config, Architecture& model) {
  const Family& family = *model.family;
  model.layers = size_at(config, {"num_hidden_layers", "n_layer"});
  model.width = size_at(config, {"hidden_size", "n_embd"});
  model.heads = size_at(config, {"num_attention_heads", "n_head"});
  model.key_heads = size_at(config, {"num_key_value_heads"}, model.heads);
  model.hidden_width = size_at(config, {"intermediate_size", "n_inner"}, 4 * model.width);
  model.vocabulary = size_at(config, {"vocab_size"});
  model.context_length =
      size_at(config, {"max_position_embeddings", "n_positions"}, family.defaults.context_length);
  if (!family.names.token_types.empty()) {
    model.token_types = size_at(config, {"type_vocab_size"}, 2);
  }

  require(config.has({"head_dim"}) || model.width % model.heads == 0,
          "in the config, hidden_size is not a multiple of num_attention_heads");
  model.head_width = size_at(config, {"head_dim"}, model.width / model.heads);
  require_size("num_attention_heads", model.heads, "head_dim", model.head_width);
  require(model.heads % model.key_heads == 0,
          "in the config, num_attention_heads is not a multiple of num_key_value_heads");
  if (family.fusion == Fusion::separate) return;
  if (model.key_heads != model.heads) refuse_setting("num_key_value_heads");
}

kernels::Activation activation_named(const std::string& name) {
  using enum kernels::Activation;
  if (name == "gelu" || name == "gelu_python") return gelu;
  if (name == "gelu_new" || name == "gelu_fast" || name == "gelu_pytorch_tanh") return gelu_tanh;
  if (name == "silu" || name == "swish") return silu;
  if (name == "relu") return relu;
  refuse_setting("the activation (hidden_act or activation_function) to " + io::cited(name));
}

void read_layer(const Settings& config, Architecture& model) {
  const Family& family = *model.family;
  const Defaults& usual = family.defaults;
  const bool is_gpt2 = family.type == "gpt2";
  const auto activation = config.text({is_gpt2 ? "activation_function" : "hidden_act"});
  model.activation = activation_named(activation.value_or(std::string(usual.activation)));
  const auto* layer_norm_key = is_gpt2 ? "layer_norm_epsilon" : "layer_norm_eps";
  const auto epsilon = config.positive({family.rms_norm ? "rms_norm_eps" : layer_norm_key});
  model.epsilon = static_cast<float>(epsilon.value_or(usual.epsilon));
  model.tied = config.flag({"tie_word_embeddings"}).value_or(usual.tied);

  const bool in_turn =
      family.wiring == Wiring::parallel && config.flag({"use_parallel_residual"}) == false;
  model.wiring = in_turn ? Wiring::pre_norm : family.wiring;
  if (is_gpt2) {
    model.scaled_by_width = config.flag({"scale_attn_weights"}).value_or(true);
    model.scaled_by_depth = config.flag({"scale_attn_by_inverse_layer_idx"}).value_or(false);
  }

  model.biases = family.biases;
  if (family.type == "qwen2") return;  // its biases are fixed, whatever its config says
  model.biases.qkv = config.flag({"attention_bias"}).value_or(family.biases.qkv);
  model.biases.output = model.biases.qkv;
  model.biases.feed_forward = config.flag({"mlp_bias"}).value_or(family.biases.feed_forward);
}

Position read_position(const Settings& settings, const io::Config& config,
                       const Architecture& model) {
  const bool has_table = !model.family->names.positions.empty();
  const auto stated = settings.text({"position_embedding_type"});
  if (stated && stated != (has_table ? "absolute" : "rotary")) {
    refuse_setting("position_embedding_type to " + io::cited(*stated));
  }
  if (settings.flag({"alibi"}) == true) refuse_setting("alibi");
  for (const std::string& key : config.not_understood) refuse_setting(io::cited(key));
  if (!config.layers.empty()) refuse_setting("layers of several kinds (layer_types)");
  if (has_table) {
    if (config.rope) refuse_setting("RoPE for a model with a learned table");
    return {.scheme = Scheme::learned};
  }
  if (!config.rope) refuse_setting("another scheme than RoPE");
  if (config.rope->still_pairs > 0) refuse_setting("the rope_type to proportional");
  if (!config.rope->sections.empty()) refuse_setting("mrope_section");
  if (config.rope->long_attention_factor) refuse_setting("long_mscale");
  // transformers turns a part of each head only in GPT-NeoX.
  if (model.family->type != "gpt_neox" && config.rope->rotated() != model.head_width) {
    refuse_setting("partial_rotary_factor");
  }
  return config.rope->position(Pairing::half_split);
}

/// Configs give one ID, or a list of them.
std::vector<int> read_end_tokens(const Settings& config, Index vocabulary) {
  std::vector<int> tokens;
  for (const double id : config.numbers({"eos_token_id"})) {
    if (id >= 0 && id < static_cast<double>(vocabulary)) tokens.push_back(static_cast<int>(id));
  }
  return tokens;
}

}  // namespace

Index Architecture::max_tokens() const {
  const bool has_table = position.scheme == Scheme::learned;
  return has_table ? std::min(context_length, max_text_tokens) : max_text_tokens;
}

float Architecture::score_scale(Index layer) const {
  const float by_width = scaled_by_width ? std::sqrt(static_cast<float>(head_width)) : 1;
  return 1 / (by_width * static_cast<float>(scaled_by_depth ? layer + 1 : 1));
}

Architecture read_architecture(std::string_view config_json) {
  const Settings settings = Settings::parse(config_json);
  require(settings.has({"model_type"}), "the config has no model_type, so its family is unknown");
  Architecture model{.family = &family_of(settings.text({"model_type"}).value_or(""))};
  refuse_unsupported(settings, *model.family);
  read_sizes(settings, model);
  read_layer(settings, model);
  model.end_tokens = read_end_tokens(settings, model.vocabulary);

  const io::Config config = io::read_config(config_json);
  model.position = read_position(settings, config, model);
  model.warnings = config.warnings;
  return model;
}

}  // namespace posenc::model
