include(embed.cmake)
# scripts/page.sh or cmake/page.cmake fills this folder.
boulevard_embed(${PROJECT_BINARY_DIR}/page ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
add_library(embedded_page OBJECT ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
target_include_directories(embedded_page PRIVATE ${PROJECT_SOURCE_DIR}/apps)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(boulevard_server STATIC ${sources} $<TARGET_OBJECTS:embedded_page>)
target_include_directories(boulevard_server PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(boulevard_server PUBLIC boulevard_io PRIVATE Boost::headers)
# It only hands buffers on, and Beast is slow to optimise.
target_compile_options(boulevard_server PRIVATE -O0)
