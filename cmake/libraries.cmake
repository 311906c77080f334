# Third-party libraries. tools/setup.mjs names local copies where it can; the rest is downloaded.
include(FetchContent)

# SOURCE_SUBDIR names no existing directory, so that the libraries' own build scripts are not run.
function(fetch_library name repository revision)
  FetchContent_Declare(${name} URL https://github.com/${repository}/archive/${revision}.tar.gz
    SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
  set(${name}_SOURCE_DIR ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

function(add_header_library name directory)
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${directory})
endfunction()

fetch_library(doctest doctest/doctest v2.5.2)
add_header_library(doctest ${doctest_SOURCE_DIR})
target_compile_definitions(doctest INTERFACE
  DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS DOCTEST_CONFIG_NO_POSIX_SIGNALS)

fetch_library(fast_float fastfloat/fast_float v8.1.0)
add_header_library(fast_float ${fast_float_SOURCE_DIR}/include)

fetch_library(stb nothings/stb fede005)
add_header_library(stb ${stb_SOURCE_DIR})

fetch_library(libdeflate ebiggers/libdeflate v1.27)
set(libdeflate_sources adler32.c crc32.c deflate_compress.c utils.c zlib_compress.c
  arm/cpu_features.c x86/cpu_features.c)
list(TRANSFORM libdeflate_sources PREPEND ${libdeflate_SOURCE_DIR}/lib/)
add_library(libdeflate STATIC ${libdeflate_sources})
target_compile_options(libdeflate PRIVATE -O3)
target_include_directories(libdeflate SYSTEM PUBLIC ${libdeflate_SOURCE_DIR})

fetch_library(imgui ocornut/imgui v1.92.2b)
set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp)
list(TRANSFORM imgui_sources PREPEND ${imgui_SOURCE_DIR}/)
add_library(imgui STATIC ${imgui_sources})
target_compile_options(imgui PRIVATE -Oz)
target_include_directories(imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR})
target_compile_definitions(imgui PUBLIC $<$<NOT:$<BOOL:${CHECKED}>>:NDEBUG> ImDrawIdx=unsigned
  IMGUI_DISABLE_OBSOLETE_FUNCTIONS IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS
  IMGUI_DISABLE_FILE_FUNCTIONS IMGUI_DISABLE_DEFAULT_SHELL_FUNCTIONS IMGUI_DISABLE_DEFAULT_FONT)

# ImGui's recovery from unbalanced calls links in its tables and tooltips: 15 KB, gzipped, of code
# that never runs here. The empty functions that replace it are in engine/ui/ui.cpp.
target_link_options(imgui INTERFACE
  -Wl,--wrap=_ZN5ImGui30ErrorRecoveryTryToRecoverStateEPK23ImGuiErrorRecoveryState
  -Wl,--wrap=_ZN5ImGui36ErrorRecoveryTryToRecoverWindowStateEPK23ImGuiErrorRecoveryState)
