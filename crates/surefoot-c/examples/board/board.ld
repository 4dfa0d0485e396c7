/* The emulator loads each section where it is to run, so nothing is copied at the start. */
MEMORY {
    FLASH : ORIGIN = 0, LENGTH = 4M
    RAM : ORIGIN = 0x20000000, LENGTH = 4M
}
ENTRY(reset)
SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) } > FLASH
    .data : { *(.data .data.*) } > RAM
    .bss (NOLOAD) : { bss_start = .; *(.bss .bss.*) bss_end = .; } > RAM
    stack_top = ORIGIN(RAM) + LENGTH(RAM);
    /DISCARD/ : { *(.ARM.exidx* .note.*) }
}
