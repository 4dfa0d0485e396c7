//! The motor's scenes. They play on the `Stage` of whichever module includes them, so each engine runs them too.

mod frames;
mod platforms;
mod slopes;
mod steps;
mod walls;
