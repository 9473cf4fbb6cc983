cmake_minimum_required(VERSION 3.16)
project(windows C CXX)
find_package(niso REQUIRED)
add_link_options(-static) # for MinGW's own libraries

add_executable(with_dll ${EXAMPLE})
target_link_libraries(with_dll niso::niso)

add_executable(with_archive ${EXAMPLE})
target_link_libraries(with_archive niso::static)

add_executable(in_cpp main.cpp)
target_compile_features(in_cpp PRIVATE cxx_std_17)
target_compile_options(in_cpp PRIVATE -Wall -Wextra -Werror)
target_link_libraries(in_cpp niso::niso)
