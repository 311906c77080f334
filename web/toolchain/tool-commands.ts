// The command lines of Clang's front end and of the linker. The driver cannot start processes here,
// so these are what it would run.

export const runtimeDirectory = "/usr/pixelstep";

export const headerDirectories = [
  `${runtimeDirectory}/include`,
  `${runtimeDirectory}/include/SDL2`,
  "/usr/include/c++/v1",
  "/usr/include",
  "/usr/include/wasm32-wasip1",
];

/** The sizes of the guarded memory and of the stack, from engine/debugger/guest/abi.h. */
const stackRegionSize = 0x400000 + 0x800000;

export const baseCommand = [
  ...["clang", "-cc1", "-triple", "wasm32-unknown-wasip1", "-target-cpu", "generic"],
  ...["-mrelocation-model", "static", "-disable-free", "-fno-temp-file", "-discard-value-names"],
];

/** Code that GCC accepts, at most with a warning, must compile. */
const toleratedErrors = [
  ...["c++11-narrowing", "register", "writable-strings", "reserved-user-defined-literal"],
  ...["non-pod-varargs", "dynamic-exception-spec", "address-of-temporary", "invalid-constexpr"],
  ...["missing-template-arg-list-after-template-kw", "invalid-specialization"],
].map((name) => `-Wno-${name}`);

const toleratedCErrors = [
  ...["implicit-int", "int-conversion", "incompatible-pointer-types", "return-mismatch"],
  "incompatible-function-pointer-types",
].map((name) => `-Wno-error=${name}`);

export function getLanguageOptions(standard: string): string[] {
  const isCpp = standard.includes("++");
  const directories = headerDirectories.filter((path) => isCpp || !path.includes("c++"));
  const cppOptions = [
    ...["-fcxx-exceptions", "-fexceptions", "-fignore-exceptions", "-mconstructor-aliases"],
    ...["-fno-strict-return", "-D_LIBCPP_DISABLE_DEPRECATION_WARNINGS"],
    ...["-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE", ...toleratedErrors],
  ];
  return [
    ...[`-std=${standard}`, "-fgnuc-version=4.2.1", "-ffp-contract=off", "-resource-dir", "/usr"],
    ...directories.flatMap((directory) => ["-internal-isystem", directory]),
    ...["PROCESS_CLOCKS", "SIGNAL", "MMAN", "GETPID"].map((name) => `-D_WASI_EMULATED_${name}`),
    ...["-ferror-limit", "20", "-fno-caret-diagnostics", "-Wno-unknown-pragmas"],
    ...(isCpp ? ["-D_GNU_SOURCE", "-D_BSD_SOURCE", ...cppOptions] : toleratedCErrors),
  ];
}

const wrappedFunctions = [
  ...["malloc", "calloc", "realloc", "aligned_alloc", "posix_memalign", "free"],
  ...["abort", "__assert_fail", "rand", "srand", "random", "srandom"],
  ...["pthread_create", "pthread_join", "pthread_detach", "pthread_cond_wait"],
];

export function getLinkCommand(inputs: string[], exports: string[], output: string): string[] {
  const libraries = [
    ...["c++", "c++abi", "c-printscan-long-double", "c"],
    ...["process-clocks", "signal", "mman", "getpid"].map((name) => `wasi-emulated-${name}`),
  ];
  return [
    ...["wasm-ld", "-m", "wasm32", "-L/usr/lib/wasm32-wasip1", "-o", output, "--strip-all"],
    ...["--stack-first", "-z", `stack-size=${stackRegionSize}`, `--max-memory=${2 ** 30}`],
    ...["--compress-relocations", "--error-limit=0", "--export=fflush", "--export=__stack_pointer"],
    ...exports.map((name) => `--export-if-defined=${name}`),
    ...wrappedFunctions.map((name) => `--wrap=${name}`),
    "/usr/lib/wasm32-wasip1/crt1-command.o",
    ...inputs,
    `${runtimeDirectory}/runtime.o`,
    ...libraries.map((name) => `-l${name}`),
    "/usr/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a",
  ];
}
