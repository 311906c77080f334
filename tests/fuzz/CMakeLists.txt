# The readers, built natively with libFuzzer and the sanitizers. Run through `npm run fuzz`.
cmake_minimum_required(VERSION 4.4)
project(pixelstep_fuzz C CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(root ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/libraries.cmake)

set(sanitizer_flags -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  ${root}/engine/core/*.cpp ${root}/engine/formats/*.cpp ${root}/engine/params/*.cpp)
add_executable(fuzz main.cpp ${sources} ${root}/engine/scene/mesh.cpp ${root}/engine/scene/texture.cpp)
target_sources(fuzz PRIVATE ${root}/engine/debugger/bundle.cpp ${root}/engine/debugger/debug_info.cpp
  ${root}/engine/debugger/instrument/wasm_rewriter.cpp)
target_include_directories(fuzz PRIVATE ${root}/engine)
target_compile_definitions(fuzz PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(fuzz PRIVATE -include cstdint -O1 -gline-tables-only -fno-exceptions ${sanitizer_flags})
# On an empty PNG chunk, stb_image copies no bytes to a null pointer. That is harmless.
set_source_files_properties(${root}/engine/formats/image/image_reader.cpp
  PROPERTIES COMPILE_OPTIONS -fno-sanitize=nonnull-attribute)
target_link_options(fuzz PRIVATE ${sanitizer_flags})
target_link_libraries(fuzz PRIVATE stb fast_float libdeflate)
