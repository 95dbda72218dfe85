cmake_minimum_required(VERSION 3.20)
project(haplotypes LANGUAGES CXX)

find_package(pngr 0.1 REQUIRED)
add_executable(haplotypes haplotypes.cpp)
target_link_libraries(haplotypes PRIVATE pngr::pngr)
