//! Scenes with right answers from physics and geometry.

mod agents;
mod camera;
mod combat;
mod crouch_and_slide;
mod dash;
mod disturbances;
mod dynamics;
mod forces;
mod forgiveness;
mod ground;
mod heaps;
mod holds;
mod jump;
mod lock_on;
mod momentum;
mod motor;
mod move_sets;
mod moving_world;
mod nudge;
mod own_moves;
mod slip;
mod surfaces;
mod swim;
mod untidy;
mod vault;
mod wall_run;
mod wall_slide;

use surefoot_tests::Stage;
