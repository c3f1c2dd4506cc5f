#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace posenc::inspect {

/// A check differs if it has a fault, cannot tell if it has a doubt, and else agrees.
enum class Weight : std::uint8_t { note, doubt, fault };

/// One thing that the numbers show. web/inspect has a message for each ID, which takes the values.
struct Finding {
  std::string id;
  Weight weight = Weight::note;
  std::vector<double> values = {};
};

using Findings = std::vector<Finding>;

Finding found(Weight weight, const char* id, auto... values) {
  return {id, weight, {static_cast<double>(values)...}};
}

}  // namespace posenc::inspect
