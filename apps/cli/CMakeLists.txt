add_library(huge_pages OBJECT ../huge_pages.cpp)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(boulevard ${sources})
target_include_directories(boulevard PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(boulevard PRIVATE boulevard_server boulevard_scene boulevard_bundle CLI11::CLI11 huge_pages)
set_target_properties(boulevard PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(boulevard PRIVATE -O0)
boulevard_unite(boulevard)
