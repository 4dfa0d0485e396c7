//! The least firmware that steps a character in a baked level. It prints the bytes of stack that it used.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;

use surefoot::{Button, Character, Intent, Profile, Tick, Tuning};
use surefoot_level::Level;

#[inline(never)]
fn walk(profile: &Profile, level: &Level<'_>) {
    for lane in 0..6u8 {
        let mut hero = Character::at([0.0, 0.0, 10.0 * f32::from(lane)]);
        for tick in 0..300 {
            let mut intent = Intent::toward([1.0, 0.0, 0.02]);
            intent.buttons.set(Button::Jump, tick % 90 > 15);
            black_box(hero.step(profile, black_box(&intent), level, Tick::hz(60)));
        }
    }
}

fn set_up() -> Option<(Profile, Level<'static>)> {
    black_box(&Tuning::PARKOUR).build().ok().zip(Level::from_bytes(black_box(surefoot_golden::YARD)).ok())
}

#[cfg(target_os = "none")]
#[cortex_m_rt::entry]
fn main() -> ! {
    let Some((profile, level)) = set_up() else { surefoot_golden::board::exit(false) };
    let top = cortex_m::register::msp::read() as usize;
    walk(&profile, &level);
    // SAFETY: these words are the unused end of this program's stack, which the runtime has painted.
    let is_used = |address: &usize| unsafe { core::ptr::read_volatile(*address as *const u32) } != cortex_m_rt::STACK_PAINT_VALUE;
    let deepest = (top - 0x8000..top).step_by(4).find(is_used).unwrap_or(top);
    cortex_m_semihosting::hprintln!(
        "{} {} {}",
        top - deepest,
        size_of::<Character>(),
        surefoot_golden::YARD.len()
    );
    surefoot_golden::board::exit(true)
}

#[cfg(not(target_os = "none"))]
fn main() {
    set_up().into_iter().for_each(|(profile, level)| walk(&profile, &level));
}
