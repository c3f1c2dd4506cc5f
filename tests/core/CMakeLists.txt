file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(core_tests ${sources})
target_include_directories(core_tests PRIVATE .)
target_link_libraries(core_tests PRIVATE posenc Catch2::Catch2WithMain nlohmann_json::nlohmann_json)
# Only this file is told the checkout's path, so that the others compile alike in any folder.
set_source_files_properties(support.cpp PROPERTIES
  COMPILE_DEFINITIONS REFERENCE_DIR="${PROJECT_SOURCE_DIR}/tests/reference")
target_compile_options(core_tests PRIVATE -O0)
target_precompile_headers(core_tests PRIVATE
  <Eigen/Core> <nlohmann/json.hpp> <catch2/catch_test_macros.hpp>)
add_test(NAME core COMMAND core_tests)
