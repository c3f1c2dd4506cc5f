#include "posenc/model/switches.hpp"

#include <algorithm>
#include <string>

#include "posenc/io/message.hpp"
#include "posenc/require.hpp"

namespace posenc::model {
namespace {

using io::refuse;
using std::to_string;

/// The first switch that only RoPE has, by its name; empty if none is set.
std::string rope_switch(const Switches& switches) {
  if (switches.pairing) return "the pairing";
  if (switches.base) return "the base";
  if (switches.rotary_dim) return "the rotated width";
  if (switches.scaling.value_or(ScalingType::none) != ScalingType::none) return "the scaling";
  if (switches.factor) return "the factor";
  return switches.angles == AngleType::exact ? "" : "the type of the angles";
}

void refuse_idle(const Architecture& model, const Switches& switches) {
  std::string idle = rope_switch(switches);
  if (!idle.empty() && model.position.scheme != Scheme::rope) {
    refuse(idle + " is a setting of RoPE, and this model has a learned table of positions");
  }
  require(!switches.last_visible || !model.family->causal,
          "the last visible token can be set only in an encoder: a decoder sees no later token");
  if (switches.position) return;
  if (switches.start != 0) idle = "the start";
  if (switches.position_ids) idle = "a list of position IDs";
  if (!idle.empty()) refuse(idle + " has no effect while position is off");
}

Position switched(const Architecture& model, const Switches& switches) {
  if (!switches.position) return {};
  Position position = model.position;
  if (position.scheme != Scheme::rope) return position;

  Rope& rope = position.rope;
  rope.pairing = switches.pairing.value_or(rope.pairing);
  rope.base = switches.base.value_or(rope.base);
  require(rope.base > 1, "the base must be above 1");
  if (switches.rotary_dim) rope.rotary_dim = switches.rotary_dim;
  rope.rotary_dim = rotated_width(rope, model.head_width);

  const bool is_scaled = switches.scaling.value_or(ScalingType::none) != ScalingType::none;
  require(!is_scaled || switches.factor, "a scaling needs its factor");
  require(is_scaled || !switches.factor, "a factor has no effect without a scaling");
  require(switches.factor.value_or(1) >= 1, "the factor must be 1 or more");
  if (switches.scaling) {
    rope.scaling = usual_scaling(*switches.scaling, switches.factor.value_or(1),
                                 static_cast<double>(model.context_length));
  }
  return position;
}

void require_fit(const Architecture& model, Index tokens) {
  require(tokens > 0, "the text has no tokens");
  if (tokens <= model.max_tokens()) return;
  const bool is_table = model.max_tokens() < max_text_tokens;
  refuse("the text has " + to_string(tokens) + " tokens, which is past the limit of " +
         to_string(model.max_tokens()) +
         (is_table ? ": the model's learned table has no more rows" : ""));
}

void require_length(const std::string& name, Index length, Index tokens, Index more) {
  if (length >= tokens && length <= tokens + more) return;
  refuse("there must be one " + name + " for each of the " + to_string(tokens) +
         " tokens, and there are " + to_string(length));
}

Vector ids_for(const Switches& switches, Index size) {
  require_between("the start", switches.start, 0, 1'000'000'000);
  const Vector given = switches.position_ids.value_or(Vector::Zero(1));
  require(given.allFinite(), "a position ID is not a finite number");
  Vector ids(size);
  for (Index i = 0; i < size; ++i) ids(i) = i < given.size() ? given(i) : ids(i - 1) + 1;
  return ids.array() + static_cast<double>(switches.start);
}

/// How many of the IDs a learned table can serve. It must serve those of the text.
Index served_by_table(const Vector& ids, Index tokens, Index rows) {
  const auto past = std::ranges::find_if(ids, [&](double id) { return id >= double(rows); });
  const Index served = past - ids.begin();
  if (served < tokens) {
    refuse("the text reaches position " + io::spelled(ids.head(tokens).maxCoeff()) +
           ", and the last row of the model's learned table is for position " +
           to_string(rows - 1));
  }
  table_rows(ids.head(served), rows);
  return served;
}

Index visible_at(const std::vector<int>& list, Index token) {
  const Index index = list[std::min(token, std::ssize(list) - 1)];
  require_between("the index of a visible token", index, 0, std::ssize(list) - 1);
  return index;
}

std::vector<kernels::KeyRange> ranges_for(const Switches& switches, Index size, bool causal) {
  std::vector<kernels::KeyRange> seen(size);
  for (Index i = 0; i < size; ++i) {
    seen[i] = {0, causal ? i + 1 : size};
    if (switches.first_visible) seen[i].first = std::min(i, visible_at(*switches.first_visible, i));
    if (switches.last_visible) seen[i].end = std::max(i, visible_at(*switches.last_visible, i)) + 1;
  }
  return seen;
}

}  // namespace

Placement place(const Architecture& model, const Switches& switches, Index tokens, Index more) {
  refuse_idle(model, switches);
  require_fit(model, tokens);
  if (const auto& ids = switches.position_ids) {
    require_length("position ID", ids->size(), tokens, more);
  }
  for (const auto& list : {switches.first_visible, switches.last_visible}) {
    if (list) require_length("index of a visible token", std::ssize(*list), tokens, more);
  }

  const Position position = switched(model, switches);
  Index size = std::min(tokens + more, model.max_tokens());
  const Vector ids = ids_for(switches, size);
  if (position.scheme == Scheme::learned) size = served_by_table(ids, tokens, model.context_length);
  return {.position = position,
          .angles = switches.angles,
          .given = tokens,
          .ids = ids.head(size),
          .seen = ranges_for(switches, size, model.family->causal)};
}

}  // namespace posenc::model
