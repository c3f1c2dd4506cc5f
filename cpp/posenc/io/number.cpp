#include "posenc/io/number.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <limits>

namespace posenc::io {
namespace {

bool means_not_finite(std::string_view text) {
  constexpr std::array<std::string_view, 10> words{"nan", "inf", "infinity", "null",  "none",
                                                   "na",  "n/a", "#n/a",     "#num!", "#div/0!"};
  const auto lower = [](unsigned char c) { return static_cast<char>(std::tolower(c)); };
  return std::ranges::any_of(
      words, [&](std::string_view word) { return std::ranges::equal(text, word, {}, lower); });
}

/// Far past a double's range, and far short of an int's.
constexpr double max_exponent = 9999;

/// @param text a decimal number
int last_place_of(std::string_view text, std::size_t point) {
  const std::size_t end = std::min({text.find('e'), text.find('E'), text.size()});
  double exponent = 0;
  if (end < text.size()) {
    text.remove_prefix(end + (text[end + 1] == '+' ? 2 : 1));
    fast_float::from_chars(text.data(), text.data() + text.size(), exponent);
  }
  const double decimals = point < end ? static_cast<double>(end - point - 1) : 0;
  return static_cast<int>(std::clamp(exponent - decimals, -max_exponent, max_exponent));
}

}  // namespace

std::optional<Printed> parse_number(std::string_view text) {
  using fast_float::chars_format;
  const std::size_t point = std::min(text.find('.'), text.find(','));
  const fast_float::parse_options options(
      chars_format::general | chars_format::no_infnan | chars_format::allow_leading_plus,
      point < text.size() ? text[point] : '.');
  double value = 0;
  const auto [read, error] =
      fast_float::from_chars_advanced(text.data(), text.data() + text.size(), value, options);
  if (read == text.data() + text.size() && error != std::errc::invalid_argument) {
    return Printed{value, last_place_of(text, point)};
  }
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (!means_not_finite(text)) return std::nullopt;
  return Printed{std::numeric_limits<double>::quiet_NaN()};
}

std::string_view trimmed(std::string_view text) {
  const auto is_padding = [](char c) { return c == ' ' || c == '\t' || c == '"' || c == '\''; };
  while (!text.empty() && is_padding(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_padding(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace posenc::io
