# Fused multiply-adds round differently from one processor to the next, so they stay off.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra)

# Compiles a target's sources together, as BOULEVARD_UNITY says, so that common headers are parsed less often.
function(boulevard_unite target)
  if(NOT BOULEVARD_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  # Highway includes a *_simd.cpp file once for each instruction set, so it has to stand alone.
  list(FILTER sources EXCLUDE REGEX "_simd\\.cpp$")
  foreach(source IN LISTS sources)
    set(group ${target})
    if(BOULEVARD_UNITY STREQUAL "folder")
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# One library per folder of src/. USES lists all that the folder may depend on, and the lint holds its includes
# to that.
function(boulevard_layer name)
  cmake_parse_arguments(LAYER "" "" "USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  if(NOT sources)
    add_library(boulevard_${name} INTERFACE)
    target_link_libraries(boulevard_${name} INTERFACE ${LAYER_USES})
    return()
  endif()
  add_library(boulevard_${name} STATIC ${sources})
  target_include_directories(boulevard_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(boulevard_${name} PUBLIC ${LAYER_USES})
  target_precompile_headers(boulevard_${name} REUSE_FROM precompiled_library)
  boulevard_unite(boulevard_${name})
endfunction()
