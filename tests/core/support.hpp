#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>
#include <string>

#include "posenc/matrix.hpp"

namespace posenc::test {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;
using Json = nlohmann::json;

/// Paths are relative to tests/reference.
std::string reference_path(const std::string& path);
std::string read_bytes(const std::string& path);
Json read_json(const std::string& path);

Matrix to_matrix(const Json& rows);
Vector to_vector(const Json& values);

/// The largest absolute difference; infinite if the shapes differ or either holds NaN.
double gap(const Matrix& a, const Matrix& b);

}  // namespace posenc::test
