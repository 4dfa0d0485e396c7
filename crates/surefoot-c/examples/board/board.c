// QEMU's mps2-an386, with no C library. It talks to the emulator by semihosting.

#include "../host.h"

enum { WRITE_TEXT = 0x04, EXIT = 0x18, SUCCESS = 0x20026, FAILURE = 0x20024 };

extern char bss_start[], bss_end[], stack_top[];
int main(void);

static void ask_emulator(uint32_t operation, const void *argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

// Surefoot calls this if it panics or runs out of memory.
void abort(void) {
    for (;;) ask_emulator(EXIT, (const void *)FAILURE);
}

void host_print_hash(uint64_t hash) {
    char line[18] = {[16] = '\n'};
    for (int digit = 15; digit >= 0; digit--, hash >>= 4) line[digit] = "0123456789abcdef"[hash & 15];
    ask_emulator(WRITE_TEXT, line);
}

void host_fail(const char *what, const char *why) {
    ask_emulator(WRITE_TEXT, what);
    ask_emulator(WRITE_TEXT, why);
    abort();
}

// The examples are short, so memory is never used again.
void *host_allocate(size_t bytes) {
    static uint64_t heap[1 << 18];
    static size_t used;
    size_t first = used;
    used += (bytes + 7) / 8;
    return used <= sizeof heap / sizeof *heap ? heap + first : 0;
}

void host_release(void *memory) {
    (void)memory;
}

void reset(void) {
    // The floating-point unit is off until its two coprocessors are given access.
    *(volatile uint32_t *)0xe000ed88 |= 0xfu << 20;
    __asm__ volatile("dsb\nisb");
    for (volatile char *byte = bss_start; byte < bss_end; byte++) *byte = 0;
    ask_emulator(EXIT, (const void *)(main() == 0 ? SUCCESS : FAILURE));
}

// The first stack pointer, and the handlers of a reset, of the interrupt that cannot be masked and of a hard fault.
__attribute__((section(".vectors"), used)) static const struct {
    const char *stack;
    void (*handlers[3])(void);
} vectors = {stack_top, {reset, abort, abort}};
