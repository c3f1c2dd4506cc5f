#include "support.hpp"

#include <fstream>
#include <iterator>
#include <limits>

namespace posenc::test {

std::string reference_path(const std::string& path) { return REFERENCE_DIR "/" + path; }

std::string read_bytes(const std::string& path) {
  std::ifstream file(reference_path(path), std::ios::binary);
  REQUIRE(file);
  return {std::istreambuf_iterator<char>(file), {}};
}

Json read_json(const std::string& path) { return Json::parse(read_bytes(path)); }

Vector to_vector(const Json& values) {
  const auto numbers = values.get<std::vector<double>>();
  return Vector::Map(numbers.data(), std::ssize(numbers));
}

Matrix to_matrix(const Json& rows) {
  Matrix matrix(rows.size(), rows.at(0).size());
  for (Index i = 0; i < matrix.rows(); ++i) matrix.row(i) = to_vector(rows.at(i));
  return matrix;
}

double gap(const Matrix& a, const Matrix& b) {
  if (a.rows() != b.rows() || a.cols() != b.cols() || a.hasNaN() || b.hasNaN()) {
    return std::numeric_limits<double>::infinity();
  }
  return (a - b).cwiseAbs().maxCoeff();
}

}  // namespace posenc::test
