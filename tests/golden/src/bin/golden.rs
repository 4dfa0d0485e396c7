//! Prints each golden hash on a line.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(target_os = "none")]
#[cortex_m_rt::entry]
fn main() -> ! {
    let played = surefoot_golden::play(&mut |hash| cortex_m_semihosting::hprintln!("{:016x}", hash));
    surefoot_golden::board::exit(played.is_some())
}

#[cfg(target_family = "wasm")]
fn main() {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn emit(hash: u64);
    }
    assert!(surefoot_golden::play(&mut |hash| emit(hash)).is_some());
}

#[cfg(not(any(target_os = "none", target_family = "wasm")))]
fn main() {
    assert!(surefoot_golden::play(&mut |hash| println!("{hash:016x}")).is_some());
}
