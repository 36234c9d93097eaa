# Gives the cuda layer its kernels if there is an nvcc: on the PATH, in CUDACXX or in CMAKE_CUDA_COMPILER.
option(BOULEVARD_CUDA "Build --device cuda if nvcc is found" ON)
if(BOULEVARD_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
endif()
if(NOT BOULEVARD_CUDA OR NOT CMAKE_CUDA_COMPILER)
  return()
endif()

# For this machine's GPU; with none, for an H100 and whatever is newer.
if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND nvidia-smi --list-gpus RESULT_VARIABLE no_gpu OUTPUT_QUIET ERROR_QUIET)
  if(no_gpu)
    set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "The GPUs to compile for")
  else()
    set(CMAKE_CUDA_ARCHITECTURES native CACHE STRING "The GPUs to compile for")
  endif()
endif()
enable_language(CUDA)

# The oldest that the kernels are known to build with.
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13.0)
  message(WARNING "nvcc ${CMAKE_CUDA_COMPILER_VERSION} is older than 13.0, so --device cuda is left out")
  return()
endif()

# CMake knows this flag only from 3.25.2 on.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/cuda/*.cu)
add_library(boulevard_kernels OBJECT ${sources})
target_include_directories(boulevard_kernels PRIVATE ${PROJECT_SOURCE_DIR}/src)
# These replace the flags that the C++ sources get. -fmad=false keeps the CPU's bits. The diagnostics made errors
# are calls from device code to host code, and the one suppressed is about a Span of const converting to itself.
# The PTX stays readable, for scripts/check_kernels.sh.
set_property(
  TARGET boulevard_kernels PROPERTY COMPILE_OPTIONS -fmad=false --expt-relaxed-constexpr
  -Werror=cross-execution-space-call "--diag-error=20011,20013,20014,20015" --diag-suppress=554
  --no-compress -Xcompiler=-ffp-contract=off)

find_library(CUDART_LIBRARY cudart_static HINTS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
target_sources(boulevard_cuda PRIVATE $<TARGET_OBJECTS:boulevard_kernels>)
target_compile_definitions(boulevard_cuda PRIVATE BOULEVARD_HAS_CUDA)
target_link_libraries(boulevard_cuda PRIVATE ${CUDART_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS} rt)
