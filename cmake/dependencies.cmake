# Each dependency is an installed package if there is one, and a download otherwise.
include(FetchContent)

# Eigen is headers only, so a cross build may take it from outside its sysroot.
find_package(Eigen3 5 CONFIG QUIET NO_CMAKE_FIND_ROOT_PATH)
if(NOT TARGET Eigen3::Eigen)
  FetchContent_Declare(eigen
    URL https://gitlab.com/libeigen/eigen/-/archive/5.0.1/eigen-5.0.1.tar.gz
    SOURCE_SUBDIR headers-only)
  FetchContent_MakeAvailable(eigen)
  add_library(Eigen3::Eigen INTERFACE IMPORTED GLOBAL)
  target_include_directories(Eigen3::Eigen INTERFACE ${eigen_SOURCE_DIR})
endif()

FetchContent_Declare(nlohmann_json
  URL https://github.com/nlohmann/json/releases/download/v3.12.0/json.tar.xz
  FIND_PACKAGE_ARGS 3.11 CONFIG NO_CMAKE_FIND_ROOT_PATH)
FetchContent_Declare(FastFloat
  URL https://github.com/fastfloat/fast_float/archive/refs/tags/v8.0.2.tar.gz
  FIND_PACKAGE_ARGS CONFIG NO_CMAKE_FIND_ROOT_PATH)
FetchContent_MakeAvailable(nlohmann_json FastFloat)

if(POSENC_TESTS)
  FetchContent_Declare(Catch2
    URL https://github.com/catchorg/Catch2/archive/refs/tags/v3.8.1.tar.gz
    FIND_PACKAGE_ARGS 3)
  FetchContent_MakeAvailable(Catch2)
endif()
