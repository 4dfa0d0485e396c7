//! Scenes with right answers from physics and geometry.

mod agents;
mod camera;
mod combat;
mod crouch_and_slide;
mod dash;
mod disturbances;
mod dynamics;
mod forces;
mod ground;
mod holds;
mod jump;
mod motor;
mod move_sets;
mod moving_world;
mod nudge;
mod own_moves;
mod surfaces;
mod swim;
mod wall_run;

use surefoot_tests::Stage;
