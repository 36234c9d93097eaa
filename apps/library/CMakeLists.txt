file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(boulevard_library SHARED ${sources})
add_library(Boulevard::Boulevard ALIAS boulevard_library)
target_include_directories(boulevard_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_compile_features(boulevard_library PUBLIC cxx_std_20)
target_link_libraries(boulevard_library PRIVATE boulevard_embed boulevard_scene)
# The script also hides the standard templates that the engine has instantiated.
target_link_options(boulevard_library PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# A later library keeps old programs' sources working, but its structs may have grown, so they are compiled again.
set_target_properties(
  boulevard_library PROPERTIES OUTPUT_NAME boulevard EXPORT_NAME Boulevard DEFINE_SYMBOL BOULEVARD_BUILDS_LIBRARY
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
boulevard_unite(boulevard_library)
