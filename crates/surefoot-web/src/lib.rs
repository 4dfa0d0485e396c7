//! Surefoot for web games. wasm-bindgen turns these types into JavaScript classes with TypeScript declarations.
//!
//! ```js
//! import init, { Character, Input, LevelBuilder, Tuning } from "./surefoot.js";
//!
//! await init();
//! const builder = new LevelBuilder();
//! builder.addBox(0, -0.5, 0, 40, 1, 40);
//! const [level, tuning, hero, input] = [builder.build(), new Tuning("platformer"), new Character(0, 0, 0), new Input()];
//! input.setStick(1, 0, 0);
//! input.setButton("jump", true);
//! hero.step(tuning, input, level, 1 / 60);
//! console.log(hero.mode, hero.position);
//! ```

#![forbid(unsafe_code)]
#![allow(clippy::missing_errors_doc, reason = "in JavaScript each is an exception that names its cause")]

mod camera;
mod character;
#[cfg(feature = "agents")]
mod crowd;
mod level;
#[cfg(feature = "playground")]
mod playground;
mod tuning;

pub use camera::Camera;
pub use character::{Character, Clock, Input};
#[cfg(feature = "agents")]
pub use crowd::{Crowd, NavMesh};
pub use level::{Level, LevelBuilder, Surface};
pub use tuning::Tuning;
