#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "host.h"

void host_print_hash(uint64_t hash) {
    printf("%016" PRIx64 "\n", hash);
}

void host_fail(const char *what, const char *why) {
    fprintf(stderr, "%s: %s\n", what, why);
    exit(1);
}

void *host_allocate(size_t bytes) {
    return malloc(bytes);
}

void host_release(void *memory) {
    free(memory);
}
