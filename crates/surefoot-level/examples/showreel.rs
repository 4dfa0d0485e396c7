//! Plays a short course with scripted input, and prints it as the moving picture in the README.
//!
//! `cargo run --example showreel > docs/showreel.svg`

use std::error::Error;

use surefoot::math::Vec3;
use surefoot::world::Tags;
use surefoot::{Button, Character, Intent, Tick, Tuning};
use surefoot_level::LevelBuilder;

const RATE: u32 = 30;
const END: f32 = 31.0;
/// Blocks as seen from the side: left, right, bottom and top, in metres.
const BLOCKS: [[f32; 4]; 9] = [
    [-1.0, 8.0, -0.5, 0.0],
    [3.0, 3.6, 0.0, 0.25],
    [3.6, 4.2, 0.0, 0.5],
    [4.2, 4.8, 0.0, 0.75],
    [4.8, 8.0, 0.0, 1.0],
    [10.5, 15.0, -0.5, 1.0],
    [15.0, 17.5, -0.5, 4.4],
    [17.5, 33.0, -0.5, 0.0],
    [24.5, 27.0, 1.15, 4.4],
];
/// Buttons, each with the stretch of the course over which it is held.
const SCRIPT: [(Button, f32, f32); 4] = [
    (Button::Jump, 7.6, 10.0),
    (Button::Jump, 13.2, 15.0),
    (Button::Sprint, 18.0, END),
    (Button::Crouch, 23.5, 27.0),
];

/// The character after each tick.
fn play() -> Result<Vec<Character>, Box<dyn Error>> {
    let mut builder = LevelBuilder::new();
    for [left, right, bottom, top] in BLOCKS {
        builder.add_box(
            [0.5 * (left + right), 0.5 * (bottom + top), 0.0],
            [right - left, top - bottom, 4.0],
            Tags::LEDGE,
        );
    }
    let level = builder.build()?;
    let mut tuning = Tuning::ADVENTURE;
    tuning.slide.enabled = true;
    let profile = tuning.build()?;
    let mut hero = Character::at(Vec3::ZERO);
    let mut frames = Vec::new();
    while hero.position().x < END && frames.len() < 20 * RATE as usize {
        let held = SCRIPT.iter().filter(|(_, from, to)| (*from..*to).contains(&hero.position().x));
        let intent = held.fold(Intent::toward(Vec3::X), |intent, (button, ..)| intent.holding(*button));
        hero.step(&profile, &intent, &level, Tick::hz(RATE));
        frames.push(hero);
    }
    Ok(frames)
}

fn main() -> Result<(), Box<dyn Error>> {
    let frames = play()?;
    let seconds = frames.len() as f32 / RATE as f32;
    // SVG's y points down.
    let animate = |attribute: &str, value: &dyn Fn(&Character) -> f32| {
        let values: Vec<_> = frames.iter().map(|hero| format!("{:.2}", value(hero))).collect();
        format!(
            r#"<animate attributeName="{attribute}" dur="{seconds}s" repeatCount="indefinite" values="{}"/>"#,
            values.join(";")
        )
    };
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -7 34 7.5" width="816" height="180">"#);
    println!(r##"<rect x="-1" y="-7" width="34" height="7.5" fill="#eef3f8"/>"##);
    for [left, right, bottom, top] in BLOCKS {
        println!(r##"<path d="M{left} {}H{right}V{}H{left}z" fill="#5c6b7a"/>"##, -top, -bottom);
    }
    let trail: Vec<_> =
        frames.iter().map(|hero| format!("{:.2},{:.2}", hero.position().x, -hero.position().y)).collect();
    println!(
        r##"<polyline points="{}" fill="none" stroke="#f28e00" stroke-width="0.06"/>"##,
        trail.join(" ")
    );
    println!(r##"<rect x="-0.4" y="-1.8" width="0.8" height="1.8" rx="0.4" fill="#1f5fd0">"##);
    println!("{}", animate("x", &|hero| hero.position().x - hero.body().radius()));
    println!("{}", animate("y", &|hero| -hero.position().y - hero.body().height()));
    println!("{}</rect>", animate("height", &|hero| hero.body().height()));
    let mut modes: Vec<_> = frames.iter().map(Character::mode_name).collect();
    modes.sort_unstable();
    modes.dedup();
    for mode in modes {
        let shown = animate("opacity", &|hero| f32::from(hero.mode_name() == mode));
        println!(
            r#"<text x="0" y="-5.6" font-family="sans-serif" font-size="0.9" opacity="0">{mode}{shown}</text>"#
        );
    }
    println!("</svg>");
    Ok(())
}

#[test]
fn the_script_gets_to_the_end_by_every_move_that_the_readme_names() {
    let frames = play().unwrap();
    assert!(frames.last().unwrap().position().x >= END);
    for mode in ["run", "jump", "mantle", "slide"] {
        assert!(frames.iter().any(|hero| hero.mode_name() == mode), "{mode}");
    }
}
