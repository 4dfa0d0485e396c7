# `cargo xtask c` builds and runs these. It sets SUREFOOT_LIBRARY to the static or the shared library, and GENERATED to a
# folder with the bytes of the baked course and the manual's program.
cmake_minimum_required(VERSION 3.16)
project(surefoot_examples C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
# A multiply and an add that are fused on one platform would give its intents other bits.
add_compile_options(-O1 -g -Wall -Wextra -Wpedantic -Werror -ffp-contract=off)

if(CMAKE_CROSSCOMPILING)
    set(HOST board/board.c)
else()
    set(HOST desktop.c)
    # Rust's standard library needs these.
    set(SYSTEM_LIBRARIES pthread m ${CMAKE_DL_LIBS})
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()

add_library(host OBJECT ${HOST} ${GENERATED}/course.c)
target_include_directories(host PUBLIC . ../include)
foreach(source runner.c guards.cpp checks.c ${GENERATED}/manual.c)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} host ${SUREFOOT_LIBRARY} ${SYSTEM_LIBRARIES})
endforeach()
