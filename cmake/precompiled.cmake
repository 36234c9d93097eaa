# Parsing the standard library and GoogleTest is a third of a small source's compile time, so it is done once.
# A compiler cache does better still, and does not work with precompiled headers.
if(CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

# boulevard_precompile(NAME [HEADERS ...] [USES ...] [OPTIONS ...]) makes precompiled_NAME. A target that takes
# it through REUSE_FROM must be optimised alike and use the same libraries.
function(boulevard_precompile name)
  cmake_parse_arguments(SET "" "" "HEADERS;USES;OPTIONS" ${ARGN})
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(precompiled_${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
  target_precompile_headers(
    precompiled_${name} PRIVATE <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <optional>
    <set> <string> <unordered_map> <vector> <fmt/core.h> ${SET_HEADERS})
  target_link_libraries(precompiled_${name} PRIVATE ${BOULEVARD_BASE_LIBRARIES} ${SET_USES})
  target_compile_options(precompiled_${name} PRIVATE ${SET_OPTIONS})
endfunction()

boulevard_precompile(library)

set(BOULEVARD_UNOPTIMISED_LAYERS "" CACHE STRING "Layers that would take longer to optimise than to test")
if(BOULEVARD_UNOPTIMISED_LAYERS)
  boulevard_precompile(unoptimised OPTIONS -O0)
endif()
