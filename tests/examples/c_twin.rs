//! What the C and C++ examples play, in Rust: `c_twin FOLDER` writes the hashes that each must print, and the baked course
//! as a C file.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;

use surefoot::agent::AgentTuning;
use surefoot::camera::{CameraTuning, Look};
use surefoot::math::{Pose, Vec3};
use surefoot::root_motion::Key;
use surefoot::world::{ColliderId, Movement};
use surefoot::{Button, Buttons, Character, Intent, Tick, Tuning};
use surefoot_adapter::{Brief, Errand, NavPlanner, Operator, Performer, Repertoire, RootClip, Throng};
use surefoot_level::{Level, Mover};
use surefoot_nav::Mesh;
use surefoot_sim::{NavBaker, course, find_links};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn runner(level: Level<'_>) -> Outcome<String> {
    let mut tuning = Tuning::ADVENTURE;
    tuning.ground.speed = 6.0;
    let (profile, mut hero, mut buttons) = (tuning.build()?, Character::at(Vec3::ZERO), Buttons::NONE);
    let mut hashes = String::new();
    for tick in 0..600u16 {
        let mut lift = Mover::cuboid(ColliderId(0), [3.0, 0.5, 3.0]);
        lift.movement =
            Movement::at(Pose::at([0.0, f32::from(tick + 1) / 64.0 - 0.25, 0.0])).moving([0.0, 0.9375, 0.0]);
        buttons.set(Button::Jump, tick % 90 >= 70);
        let intent = Intent::toward(if tick < 60 { Vec3::ZERO } else { Vec3::X }).with_buttons(buttons);
        hero.step(&profile, &intent, &level.with_movers(&[lift]), Tick::hz(60));
        writeln!(hashes, "{:016x}", hero.hash())?;
    }
    Ok(hashes)
}

fn guards(level: Level<'_>, mesh: Mesh<'_>) -> Outcome<String> {
    let mut agent = AgentTuning::COMBAT;
    agent.route.traverse = true;
    let (body, agent, view) = (Tuning::ADVENTURE.build()?, agent.build()?, CameraTuning::FOLLOW.build()?);
    let mut run = RootClip::from_keys(&[Key::new(0.0, Vec3::ZERO, 0.0), Key::new(0.75, Vec3::Z * 3.0, 0.0)])?;
    run.mark(0.25, "footfall");
    let mut clips = Repertoire::default();
    clips.add_gait(run, 1);
    let roof = Vec3::new(37.0, 1.6, 0.0);
    let mut performers =
        [roof.into(), [28.0, 0.0, 12.0], [30.0, 0.0, 12.0], [32.0, 0.0, 12.0]].map(|spawn| {
            let mut performer = Performer::default();
            performer.teleport(spawn);
            performer
        });
    let (planner, tick) = (NavPlanner::new(mesh).walking_in(&level), Tick::hz(60));
    let (mut throng, mut operator, mut hashes) = (Throng::default(), Operator::default(), String::new());
    for _ in 0..900 {
        let crowd =
            throng.begin_tick(&mut (&mut performers[..], &body), &level, Vec3::Y, tick).ok_or("no crowd")?;
        for (index, performer) in performers.iter_mut().enumerate() {
            let neighbours = crowd.neighbours(index);
            let mut brief = Brief::new(&body);
            brief.neighbours = Some(&neighbours);
            if index > 0 {
                brief.errand = Some((&agent, Errand::Chase(roof)));
                brief.planner = Some(&planner);
                brief.repertoire = Some(&clips);
            }
            performer.step(&brief, Intent::IDLE, &level, tick);
        }
        let report = performers[0].report().ok_or("no report")?;
        operator.feel(report);
        let shot = operator.step(&view, 0.3, &report.subject(), Look::new(0.01, 0.0), &level, tick);
        let hash = performers.iter().fold(u64::from(shot.position.x.to_bits()), |hash, it| hash ^ it.hash());
        writeln!(hashes, "{hash:016x}")?;
    }
    Ok(hashes)
}

fn main() -> Outcome {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: c_twin FOLDER")?);
    let geometry = course::geometry();
    let level = geometry.bake()?;
    let walks = NavBaker::new(&Tuning::ADVENTURE.body).add_geometry(&geometry, |_| 0).bake()?;
    let navmesh = find_links(&walks.mesh(), &level, &Tuning::ADVENTURE, &|_| {})?;
    let mut source = String::from("#include \"host.h\"\n");
    for (name, bytes) in [("course_level", level.as_bytes()), ("course_navmesh", navmesh.as_bytes())] {
        let list = format!("{bytes:?}").replace(['[', ']'], "");
        writeln!(
            source,
            "const uint8_t {name}[] = {{{list}}};\nconst size_t {name}_length = sizeof {name};"
        )?;
    }
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join("course.c"), source)?;
    std::fs::write(folder.join("runner.txt"), runner(level.level())?)?;
    std::fs::write(folder.join("guards.txt"), guards(level.level(), navmesh.mesh())?)?;
    // That one checks itself, and prints nothing.
    Ok(std::fs::write(folder.join("checks.txt"), "")?)
}
