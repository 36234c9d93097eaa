# This folder is also a project of its own, for a Boulevard that has been installed.
cmake_minimum_required(VERSION 3.25)
project(BoulevardExamples LANGUAGES CXX)

if(NOT TARGET Boulevard::Boulevard)
  find_package(Boulevard 0.1 REQUIRED)
endif()

add_executable(crash crash.cpp)
target_link_libraries(crash PRIVATE Boulevard::Boulevard)
