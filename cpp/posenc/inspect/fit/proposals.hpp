#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "posenc/inspect/fit/undecided.hpp"
#include "posenc/inspect/sinusoid.hpp"

namespace posenc::inspect {

/// A formula that explains a sample of a table, or a part of it.
struct Proposal {
  Sinusoid sinusoid;
  std::vector<Undecided> undecided;
  bool is_partial = false;  ///< it was fitted to a part, since the whole did not fit
  bool is_weak = false;     ///< it stands only if no later trial gives a reading
  bool is_uneven = false;   ///< each row has a position of its own, which is yet to be found
};

/// One attempt to find a formula.
struct Trial {
  std::function<std::optional<Proposal>()> propose;
  std::function<bool()> prepare = [] { return true; };  ///< is called first, until it returns true
};

/// In the order of preference: a sound reading comes before one with a slip in it. The table must
/// outlive them.
std::vector<Trial> trials_for(const io::Table& table, double expected_base);

}  // namespace posenc::inspect
