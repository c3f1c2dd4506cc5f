#include "posenc/model/search.hpp"

#include "support.hpp"

namespace posenc::test {

TEST_CASE("Student's tail is scipy.stats.t.sf", "[model]") {
  CHECK_THAT(model::student_tail(2, 1), WithinAbs(0.14758361765043326, 1e-12));
  CHECK_THAT(model::student_tail(2, 2), WithinAbs(0.09175170953613698, 1e-12));
  CHECK_THAT(model::student_tail(3.5, 11), WithinAbs(0.002485145256945552, 1e-12));
  CHECK_THAT(model::student_tail(4, 4000), WithinAbs(3.224365780898413e-05, 1e-12));
}

}  // namespace posenc::test
