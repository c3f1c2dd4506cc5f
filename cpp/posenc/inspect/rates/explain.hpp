#pragma once

#include <optional>

#include "posenc/inspect/finding.hpp"
#include "posenc/inspect/rates/rule.hpp"

namespace posenc::inspect {

/// The rule that gives these rates and differs least from the expected one: that rule itself, or
/// one with another width, one other setting, a known slip, or another base besides. None if no
/// such rule gives them.
std::optional<Rule> nearest_rule(const Rates& rates, const Rule& expected);

/// The slips that turn the base that was meant into the rule's.
Findings base_slips(const Rule& rule, double meant);

/// Whether the rule's linear factor is just the step from one pair to the next.
bool counts_pairs_from_one(const Rule& rule);

}  // namespace posenc::inspect
