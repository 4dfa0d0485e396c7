//! Scenes with right answers from physics and geometry.

mod agents;
mod camera;
mod combat;
mod crouch_and_slide;
mod dash;
mod frames;
mod ground;
mod holds;
mod jump;
mod own_moves;
mod platforms;
mod slopes;
mod steps;
mod swim;
mod wall_run;
mod walls;
