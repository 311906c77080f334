/* OpenMP's pragmas are ignored, so a program runs on one thread. */
#ifndef PIXELSTEP_OMP_H
#define PIXELSTEP_OMP_H

#include <time.h>

static inline int omp_get_thread_num(void) { return 0; }
static inline int omp_get_num_threads(void) { return 1; }
static inline int omp_get_max_threads(void) { return 1; }
static inline int omp_get_num_procs(void) { return 1; }
static inline void omp_set_num_threads(int count) { (void)count; }
static inline void omp_set_dynamic(int is_enabled) { (void)is_enabled; }
static inline double omp_get_wtime(void) { return (double)clock() / CLOCKS_PER_SEC; }

#endif
