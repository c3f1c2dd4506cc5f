#pragma once

#include <optional>
#include <string_view>

namespace posenc::io {

/// A number as it was printed.
struct Printed {
  double value = 0;
  int last_place = 0;  ///< the power of ten of its last digit: -4 for 0.8415, -5 for 8.4147e-01
};

/// A decimal number with a point or a comma, in any locale. The words for a missing or infinite
/// value give NaN.
std::optional<Printed> parse_number(std::string_view text);

/// Without the spaces and quotes around it.
std::string_view trimmed(std::string_view text);

}  // namespace posenc::io
