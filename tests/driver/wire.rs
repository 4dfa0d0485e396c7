//! A performer on the wire.

use glam::Vec3;
use surefoot::agent::AgentTuning;
use surefoot::wire::Snapshots;
use surefoot::world::Floor;
use surefoot::{Intent, Tick, Tuning};
use surefoot_adapter::{Brief, ClipId, Errand, Performer, Repertoire};
use surefoot_tests::assert_near;
use surefoot_tests::patrol_yard::straight_clip;

/// Every tick of a guard with clips, who chases a point that goes round, and who salutes on the way.
fn chase() -> (Vec<Performer>, Repertoire) {
    let mut clips = Repertoire::default();
    clips.add_gait(straight_clip(3.0, 1.0), 1);
    clips.add_action("salute", straight_clip(0.0, 0.6));
    let (body, agent) = (Tuning::ADVENTURE.build().unwrap(), AgentTuning::HUMANOID.build().unwrap());
    let mut guard = Performer::default();
    let step = |tick: u16| {
        let mut brief = Brief::new(&body);
        brief.repertoire = Some(&clips);
        brief.errand = Some((&agent, Errand::Chase(Vec3::X.rotate_y(f32::from(tick) * 0.003) * 30.0)));
        if tick == 200 {
            guard.perform("salute", None);
        }
        guard.step(&brief, Intent::IDLE, &Floor::default(), Tick::hz(60));
        guard.clone()
    };
    ((0..300).map(step).collect(), clips)
}

#[test]
fn a_performer_is_rebuilt_from_a_difference_and_a_bad_one_changes_nothing() {
    let (states, _) = chase();
    let mut copy = Performer::default();
    for (nth, new) in states.iter().enumerate().step_by(7) {
        let old = &states[nth / 2];
        let packet = new.write_delta(old, &mut [0; 2048]).unwrap().to_vec();
        let before = copy.clone();
        for at in 0..packet.len() {
            let mut damaged = packet.clone();
            damaged[at] ^= 4;
            assert!(copy.read_delta(old, &damaged).is_err() && copy.read_delta(old, &packet[..at]).is_err());
        }
        assert_eq!(copy, before);
        copy.read_delta(old, &packet).unwrap();
        assert_eq!(copy, *new);
    }
    assert_eq!(copy, serde_json::from_str(&serde_json::to_string(&copy).unwrap()).unwrap());
}

#[test]
fn a_remote_performers_clips_run_on_between_snapshots() {
    let (states, clips) = chase();
    let mut snapshots = Snapshots::<Performer, 100>::default();
    for tick in (0..300).step_by(3) {
        snapshots.insert(tick, Performer::decode(&states[tick as usize].encode()).unwrap());
    }
    for (ticks, clip) in [(100..130, ClipId::Gait(0)), (204..228, ClipId::Action(0))] {
        for tick in ticks {
            let between = snapshots.around(f64::from(tick), 60).unwrap();
            let [shown, truth] =
                [(between.later, between.lag()), (&states[tick as usize], 0.0)].map(|(performer, lag)| {
                    performer.iter_layers(&clips, lag).find(|it| it.clip_id == clip).unwrap()
                });
            assert_near!(shown.time, truth.time, 2e-3, "{tick}");
            assert_near!(shown.weight, truth.weight, 0.02, "{tick}");
        }
    }
}
