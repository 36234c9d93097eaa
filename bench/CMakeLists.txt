# Each NAME.cpp is a program, bench_NAME, that prints its figures. `./dev bench` runs them.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE boulevard_io boulevard_scene huge_pages)
  add_dependencies(benchmarks bench_${name})
endforeach()
