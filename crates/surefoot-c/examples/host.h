// What the examples need of their host. desktop.c has it for any desktop, and board/board.c for a bare Cortex-M4F.

#ifndef HOST_H
#define HOST_H

#include "surefoot.h"

#ifdef __cplusplus
extern "C" {
#endif

// The bundled course, as `surefoot bake` writes it.
extern const uint8_t course_level[], course_navmesh[];
extern const size_t course_level_length, course_navmesh_length;

void host_print_hash(uint64_t hash);
// Prints both texts, and ends the program.
void host_fail(const char *what, const char *why);
void *host_allocate(size_t bytes);
void host_release(void *memory);

#ifdef __cplusplus
}
#endif

// Each needs an `SfError error` in scope.
#define CHECK(call) ((call) == SF_STATUS_OK ? (void)0 : host_fail(#call, error.message))
#define EXPECT(condition) ((condition) ? (void)0 : host_fail(#condition, "does not hold"))

#endif
