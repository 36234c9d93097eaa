execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_core NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(_core PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(_core PRIVATE boulevard_embed)
boulevard_unite(_core)

# A wheel holds this component and no other, and a plain install leaves it out.
set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY boulevard DESTINATION . ${in_wheel} PATTERN __pycache__ EXCLUDE)
install(FILES _boulevard_command.py DESTINATION . ${in_wheel})
install(TARGETS _core DESTINATION boulevard ${in_wheel})
install(TARGETS boulevard DESTINATION boulevard/bin ${in_wheel})
