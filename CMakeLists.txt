cmake_minimum_required(VERSION 3.25)
project(posenc VERSION 0.1.0 LANGUAGES CXX)

option(POSENC_TESTS "Build the Catch2 tests" OFF)
option(POSENC_FUZZ "Link the fuzzer; the fuzz preset sets the flags that it needs" OFF)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include(cmake/dependencies.cmake)

if(PROJECT_IS_TOP_LEVEL AND NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
endif()
if(EMSCRIPTEN)
  # Eigen has no WASM kernels of its own; Emscripten maps its SSE ones to SIMD128.
  add_compile_options(-msimd128 -msse4.2 -mbulk-memory -fwasm-exceptions)
  if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 4)
    # The newer format of exceptions needs Safari 18.4.
    add_compile_options(-sWASM_LEGACY_EXCEPTIONS=1)
    add_link_options(-sWASM_LEGACY_EXCEPTIONS=1)
  endif()
endif()

add_subdirectory(cpp/posenc)
if(EMSCRIPTEN)
  add_subdirectory(cpp/bindings)
elseif(POSENC_TESTS)
  enable_testing()
  add_subdirectory(tests/core)
endif()
if(POSENC_TESTS OR POSENC_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
