# Run through `npm run build`, which installs the toolchain and writes build/generated first.
cmake_minimum_required(VERSION 4.4)
project(pixelstep C CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# No contraction and no fast-math: one link gives one image on every machine. Source locations
# are relative to the repository, because the code panel and inspect() show them. With atomics,
# the same objects link into modules with threads and without.
add_compile_options(-msimd128 -matomics -ffp-contract=off -fno-exceptions
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
add_link_options(-Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=512KB)

# For finding bugs: our assertions and ImGui's, bounds checks in the standard library, and UBSan.
if(CHECKED)
  add_compile_definitions(PIXELSTEP_CHECKED _LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE)
  add_compile_options(-fsanitize=undefined -fno-sanitize=vptr,function -fno-sanitize-recover=all)
  add_link_options(-fsanitize=undefined -sSTACK_OVERFLOW_CHECK=2 --profiling-funcs)
endif()

set(generated_directory ${PROJECT_SOURCE_DIR}/build/generated)
include(cmake/libraries.cmake)

add_library(project_code INTERFACE)
target_include_directories(project_code INTERFACE engine)
target_compile_options(project_code INTERFACE -Wall -Wextra -Werror -Wno-missing-field-initializers)

# Parsing the standard library is most of a file's compile time. A precompiled header is valid for
# one optimization level, so the first target of each level builds it and later ones reuse it.
function(configure_compilation target optimization)
  if(CHECKED)
    set(optimization -O1)  # UBSan compiles very slowly above it
  endif()
  target_compile_options(${target} PRIVATE ${optimization})
  get_property(owner GLOBAL PROPERTY precompiled_header_owner${optimization})
  if(owner)
    target_precompile_headers(${target} REUSE_FROM ${owner})
  else()
    target_precompile_headers(${target} PRIVATE cmake/standard_library.hpp)
    set_property(GLOBAL PROPERTY precompiled_header_owner${optimization} ${target})
  endif()
endfunction()

# One library from a directory of engine/. Per-pixel loops need -O3; the rest is smaller at -Oz.
function(add_layer name optimization)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS engine/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX lesson_list.cpp)
  add_library(${name} STATIC ${sources})
  configure_compilation(${name} ${optimization})
  target_link_libraries(${name} PUBLIC project_code ${ARGN})
endfunction()

add_layer(core -Oz)
add_layer(raster -O3 core)
add_layer(scene -O3 core)
target_include_directories(scene PRIVATE ${generated_directory})
add_layer(formats -O3 core scene stb fast_float libdeflate)
add_layer(render -O3 raster scene)

add_library(shaders STATIC shaders-none/shaders.cpp)
configure_compilation(shaders -O3)
target_include_directories(shaders PUBLIC .)
target_link_libraries(shaders PUBLIC render)

add_layer(pipeline -O3 shaders)
add_layer(bvh -O3 shaders)
add_layer(raytrace -O3 bvh)
add_layer(mistakes -O2 pipeline raytrace formats)
add_layer(diagnose -O2 mistakes)
add_layer(debugger -Os formats)
add_layer(params -Oz core)
add_layer(ui -Oz raster imgui)
add_layer(lessons -Oz params ui diagnose)
add_layer(player -Oz lessons)

# The files of the -Oz layers that have per-pixel loops.
set(per_pixel_sources
  lessons/compare/compare_lesson.cpp
  lessons/cube/cube_lesson.cpp
  lessons/lighting/lighting_lesson.cpp
  lessons/line/line_trace.cpp
  lessons/model/model_lesson.cpp
  lessons/pixels/fill_steps.cpp
  lessons/program/image_composer.cpp
  lessons/rays/render_loops.cpp
  lessons/sampling/sampling_lesson.cpp
  lessons/texture/texture_lesson.cpp
  lessons/common/triangle/rasterization_steps.cpp
  lessons/vectors/vectors_lesson.cpp
  ui/backend.cpp
  ui/rounded_box.cpp
  ui/shapes.cpp
)
list(TRANSFORM per_pixel_sources PREPEND engine/)
set_source_files_properties(${per_pixel_sources}
  PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

# A list of lessons, with their fonts and code listings. It determines what a module links.
function(add_lesson_list name)
  add_library(${name}_list OBJECT engine/player/lesson_list.cpp
    ${generated_directory}/${name}_fonts.cpp
    ${generated_directory}/${name}_listings.cpp)
  configure_compilation(${name}_list -Oz)
  target_include_directories(${name}_list PRIVATE ${generated_directory}/${name})
  target_link_libraries(${name}_list PUBLIC player)
endfunction()
add_lesson_list(lessons_2d)
add_lesson_list(lessons_pixels)
add_lesson_list(lessons_program)
add_lesson_list(lessons_all)
target_compile_definitions(lessons_all_list PRIVATE HAS_PLAYGROUND)

# An ES module with its wasm. The web side supplies the compiled wasm, in Node too.
function(add_module name optimization)
  add_executable(${name})
  set_target_properties(${name} PROPERTIES SUFFIX .js RUNTIME_OUTPUT_DIRECTORY modules)
  target_link_libraries(${name} PRIVATE ${ARGN} allocator embind)
  target_link_options(${name} PRIVATE ${optimization} --no-entry -sMODULARIZE -sEXPORT_ES6
    -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    -sINCOMING_MODULE_JS_API=instantiateWasm)
  if(name MATCHES "lessons_(2d|pixels)")
    # Together these save 8 KB of an embed's download. Only the interface calls math functions here.
    target_link_options(${name} PRIVATE -sJS_MATH -sMALLOC=emmalloc)
  else()
    # Comparing two images of the maximum size takes more than the default of 2 GB.
    target_link_options(${name} PRIVATE -sMAXIMUM_MEMORY=4GB)
  endif()
  if(name MATCHES _threads)
    # The libraries are the same; only the thread pool is compiled again.
    target_sources(${name} PRIVATE engine/core/thread_pool.cpp engine/bindings/thread_bindings.cpp)
    target_compile_options(${name} PRIVATE -O2 -pthread)
    target_link_options(${name} PRIVATE -pthread -Wno-pthreads-mem-growth -sINITIAL_MEMORY=4MB
      -sENVIRONMENT=web,worker,node -sEXPORTED_RUNTIME_METHODS=PThread -sPTHREAD_POOL_SIZE_STRICT=0)
  else()
    target_link_options(${name} PRIVATE -sENVIRONMENT=web -sINITIAL_HEAP=1MB --emit-tsd=${name}.d.ts)
  endif()
endfunction()

function(add_bindings name optimization pattern)
  file(GLOB sources CONFIGURE_DEPENDS engine/bindings/${pattern})
  add_library(${name} OBJECT ${sources})
  configure_compilation(${name} ${optimization})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()
add_bindings(allocator -Oz allocator.cpp core)
add_bindings(engine_bindings -O3 engine/*.cpp formats pipeline raytrace)
add_bindings(player_bindings -Oz player_bindings.cpp player)
add_bindings(program_bindings -Oz program_bindings.cpp player)
add_bindings(file_bindings -Oz file_bindings.cpp player)
add_bindings(catalog_bindings -Oz catalog_bindings.cpp player)
add_bindings(step_table_bindings -Oz step_table_bindings.cpp player)

add_module(lessons_2d -Oz player_bindings lessons_2d_list)
add_module(lessons_pixels -Oz player_bindings lessons_pixels_list)
add_module(lessons_program -Oz player_bindings program_bindings lessons_program_list)
foreach(variant "" _threads)
  add_module(engine${variant} -O3 engine_bindings)
  add_module(lessons_all${variant} -Oz player_bindings program_bindings file_bindings
    catalog_bindings step_table_bindings lessons_all_list)
endforeach()

add_bindings(debugger_bindings -Oz debugger/*.cpp debugger)
add_module(program_debugger -Os debugger_bindings)
target_link_options(program_debugger PRIVATE -sEXPORTED_RUNTIME_METHODS=HEAPU8)

file(GLOB test_sources CONFIGURE_DEPENDS tests/engine/*.cpp)
add_executable(engine_tests EXCLUDE_FROM_ALL ${test_sources})
set_target_properties(engine_tests PROPERTIES SUFFIX .cjs)
configure_compilation(engine_tests -O1)
target_link_options(engine_tests PRIVATE -O1 -sEXIT_RUNTIME -sNODERAWFS)
target_link_libraries(engine_tests PRIVATE lessons_all_list debugger doctest)
