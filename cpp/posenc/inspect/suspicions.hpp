#pragma once

#include <string>
#include <vector>

#include "posenc/inspect/sinusoid.hpp"

namespace posenc::inspect {

/// An ordinary slip that would give this very table, which may also be what its author meant.
struct Suspicion {
  std::string id;
  std::string reason;
  Index width = 0;  ///< of the whole table, if this may be its left-hand columns
};

/// The slips that turn the base that was meant into the table's. Each is tried on the numbers.
std::vector<Suspicion> base_suspicions(const io::Table& table, const Sinusoid& sinusoid,
                                       double meant);

/// Those, and an amplitude that belongs to the token embeddings.
std::vector<Suspicion> suspicions_of(const io::Table& table, const Sinusoid& sinusoid,
                                     double meant);

}  // namespace posenc::inspect
