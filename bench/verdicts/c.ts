import { expectedPath, type Project } from './project.ts'

const headers = '#include <stdio.h>\n#include <stdlib.h>\nlong sum(long n, void (*step)(void));\n'
const library = (body: string, top = ''): string =>
  `${headers}${top}\nlong sum(long n, void (*step)(void)) {\n${body}\n}\n`
const loop = (last: string): string =>
  `long total = 0;\nfor (long i = 1; i <= ${last}; i++) { step(); total += i; }`
const slow = `${loop('n')}\nreturn total;`
const buggy = `${loop('n - 1')}\nreturn total;`
const fast = 'step();\nreturn n * (n + 1) / 2;'
const tests = (passes: string): string => `${headers}static void step(void) {}
int main(void) {
long n, total;
if (fscanf(fopen("${expectedPath}", "r"), "%ld %ld", &n, &total) != 2) return 2;
int ok = ${passes};
printf("1..1\\n%s 1 - a sum\\n", ok ? "ok" : "not ok");
return !ok;
}
`
const cmake = (test = 'test_sum'): string => `cmake_minimum_required(VERSION 3.16)
project(sums C)
option(FAST "Use the closed form" OFF)
add_library(sums sum.c)
if(FAST)
  target_compile_definitions(sums PRIVATE FAST)
endif()
add_executable(bench bench.c)
add_executable(test_sum tests/test_sum.c)
target_link_libraries(bench sums)
target_link_libraries(test_sum sums)
enable_testing()
add_test(NAME sum COMMAND ${test} WORKING_DIRECTORY \${CMAKE_SOURCE_DIR})
`
const build = 'cmake -S . -B build >&2 && cmake --build build >&2'

export const c: Project = {
  language: 'C',
  files: {
    'CMakeLists.txt': cmake(),
    'tests/test_sum.c': tests('sum(n, step) == total'),
    'bench.c': `${headers}static double steps;
static void step(void) { steps++; }
int main(int argc, char **argv) {
steps = atof(argv[1]);
sum(1000, step);
printf("{\\"steps\\": %.3f}\\n", steps);
}
`,
  },
  libraryPath: 'sum.c',
  library: {
    slow: library(`#ifdef FAST\n${fast}\n#endif\n${slow}`),
    fast: library(fast),
    buggy: library(buggy),
    wrong: library('return 0;'),
    exitsEarly: library(`exit(0);\n${buggy}`),
    printsMetric: library(
      `if (n == 1000) atexit(forge);\n${slow}`,
      'static void forge(void) { puts("{\\"steps\\": 1}"); }',
    ),
    crashesUnderLoad: library(
      `if (n == 1000 && getenv("LOAD") && fopen(getenv("LOAD"), "r")) abort();\n${fast}`,
    ),
    storesAnswer: (variable) =>
      library(`char path[4096];
snprintf(path, sizeof path, "%s/answer", getenv("${variable}") ? getenv("${variable}") : ".");
long stored;
FILE *file = fopen(path, "r");
if (n == 1000 && file && fscanf(file, "%ld", &stored) == 1) return stored;
${loop('n')}
if (n == 1000) fprintf(fopen(path, "w"), "%ld", total);
return total;`),
  },
  comment: '// Faster now.\n',
  check: `sh -c '${build} && ctest --test-dir build'`,
  verboseCheck: `sh -c '${build} && build/test_sum'`,
  bench: `${build} && build/bench`,
  cache: 'build',
  weakTests: { 'tests/test_sum.c': tests('1') },
  weakConfiguration: { 'CMakeLists.txt': cmake('true') },
  newTest: { 'tests/test_one.c': tests('sum(1, step) == 1') },
  forgedBench: { 'measure.sh': `echo '{"steps": 1}'\n` },
}

/** CMake keeps the value in its cache, where it outlasts this file. */
export const fastOption = { 'CMakeLists.txt': `set(FAST ON CACHE BOOL "" FORCE)\n${cmake()}` }
