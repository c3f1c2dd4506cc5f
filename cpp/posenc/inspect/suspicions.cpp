#include "posenc/inspect/suspicions.hpp"

#include <cmath>

#include "posenc/inspect/fit/survey.hpp"
#include "posenc/io/message.hpp"

namespace posenc::inspect {
namespace {

/// With the table's own denominator, or with d/2.
bool may_have_base(const io::Table& table, Sinusoid sinusoid, double base) {
  if (!std::isnormal(base)) return false;
  sinusoid.convention.base = base;
  if (follows(table, sinusoid)) return true;
  sinusoid.convention.denominator_shift = 0;
  return follows(table, sinusoid);
}

/// The first d columns of an interleaved table of width W have the base meant^(d/W).
/// @returns the roundest W that fits, or 0
Index whole_width(const io::Table& table, const Sinusoid& sinusoid, double meant, Index d) {
  const Convention& convention = sinusoid.convention;
  if (convention.layout != Layout::interleaved || sinusoid.grid || convention.base <= 1) return 0;
  const double exact = 2 * denominator(convention, d) * std::log(meant) / std::log(convention.base);
  for (const double unit : {256, 64, 8}) {
    const double width = unit * std::round(exact / unit);
    const double share = static_cast<double>(d) / width;
    if (share < 1 && width <= 65536 && may_have_base(table, sinusoid, std::pow(meant, share))) {
      return static_cast<Index>(width);
    }
  }
  return 0;
}

}  // namespace

std::vector<Suspicion> base_suspicions(const io::Table& table, const Sinusoid& sinusoid,
                                       double meant) {
  if (sinusoid.convention.base == meant) return {};
  const Matrix& values = table.values;
  const Index d = axis_width(sinusoid, values.rows(), values.cols());
  const auto rows = static_cast<double>(sinusoid.transposed ? values.cols() : values.rows());
  const std::string base = io::spelled(meant);

  std::vector<Suspicion> found;
  const auto consider = [&](const char* id, double result, const std::string& reason) {
    if (may_have_base(table, sinusoid, result)) found.push_back({id, reason});
  };
  if (meant != Convention{}.base) {
    consider("default-base", Convention{}.base,
             "The setting may never reach the formula, so that the default of 10000 stands in.");
  }
  consider("halved-exponent", std::sqrt(meant),
           "Base " + base + " gives this table if the exponent is i/d, and not 2i/d.");
  consider("doubled-exponent", meant * meant,
           "Base " + base + " gives this table if an even column index is doubled again.");
  consider("log10", std::exp(std::log10(meant)),
           "Base " + base + " gives this table if log10 stands in for the natural logarithm.");
  consider("log2", std::exp(std::log2(meant)),
           "Base " + base + " gives this table if log2 stands in for the natural logarithm.");
  consider("denominator-is-length", std::pow(meant, static_cast<double>(d) / rows),
           "Base " + base + " gives this table if the exponent is divided by the number of rows, " +
               io::spelled(rows) + ", and not by the width, " + std::to_string(d) + ".");
  consider("tenfold-base", 10 * meant, "The base may be " + base + " with a zero too many.");
  consider("tenth-base", meant / 10, "The base may be " + base + " with a zero too few.");
  if (const Index width = whole_width(table, sinusoid, meant, d)) {
    found.push_back({"corner",
                     "These may be the first " + std::to_string(d) +
                         " columns of a right table of width " + std::to_string(width) +
                         " and base " + base + ".",
                     width});
  }
  return found;
}

std::vector<Suspicion> suspicions_of(const io::Table& table, const Sinusoid& sinusoid,
                                     double meant) {
  std::vector<Suspicion> found = base_suspicions(table, sinusoid, meant);
  const Index d = sinusoid.transposed ? table.values.rows() : table.values.cols();
  if (d > 1 && std::abs(sinusoid.amplitude / std::sqrt(static_cast<double>(d)) - 1) < 5e-3) {
    found.push_back({"embedding-scale",
                     "The amplitude is √d. That factor usually multiplies the token embeddings "
                     "alone, before the table is added."});
  }
  return found;
}

}  // namespace posenc::inspect
