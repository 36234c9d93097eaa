# Fused multiply-adds round differently from one processor to the next, so they stay off.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra)

# One library per folder of src/. USES lists all that the folder may depend on.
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
endfunction()
