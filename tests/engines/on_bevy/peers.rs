//! A real session of two peers on loopback.

use std::collections::{BTreeMap, VecDeque};
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use avian3d::prelude::*;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_ggrs::ggrs::{Message, NonBlockingSocket, SessionState};
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LoadWorld, LocalInputs, LocalPlayers, RollbackFrameCount};
use bevy_surefoot::prelude::*;
use surefoot::Buttons;

use super::{load_from, our_assets, spawn, wait_for};
use crate::game::floor;

/// The stick along X and Z, and whether attack is held.
type Config = GgrsConfig<(i8, i8, bool)>;

/// How many of its own polls each message is held back for.
const DELAY: usize = 8;
/// The second player calls up a chaser in one frame, and does away with a guard in another.
const SUMMONS: i32 = 20;
const BANISHES: i32 = 50;
const FRAMES: i32 = 110;

struct Slow(UdpSocket, VecDeque<Vec<(SocketAddr, Message)>>);

impl NonBlockingSocket<SocketAddr> for Slow {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        self.0.send_to(&bincode::serialize(message).unwrap(), to).unwrap();
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut buffer, mut messages) = ([0; 4096], Vec::new());
        while let Ok((length, from)) = self.0.recv_from(&mut buffer) {
            messages.push((from, bincode::deserialize(&buffer[..length]).unwrap()));
        }
        self.1.push_back(messages);
        self.1.pop_front().unwrap()
    }
}

/// The players are 0 and 1, the guard is 2, the chaser 3, and 4 rides a raft.
#[derive(Component, Clone, Copy, PartialEq)]
struct Number(usize);

#[derive(Resource, Default)]
struct Record {
    /// The last play of each frame: each one's number, feet, and whether it was in an action.
    frames: BTreeMap<i32, Vec<(usize, Vec3, bool)>>,
    loaded: Vec<i32>,
    guards: Vec<Entity>,
}

fn read(mut commands: Commands, local: Res<LocalPlayers>, frame: Res<RollbackFrameCount>) {
    let (player, frame) = (local.0[0], frame.0);
    let turn = [1, 0, -1, 0][(frame as usize / 13 + player) % 4];
    // The first player comes to a stop just before the second's blow, so the second predicts it still running.
    let input = (turn, i8::from(frame < BANISHES - 2), player == 1 && [SUMMONS, BANISHES].contains(&frame));
    commands.insert_resource(LocalInputs::<Config>(HashMap::from_iter([(player, input)])));
}

fn apply(
    mut commands: Commands,
    (inputs, frame): (Res<PlayerInputs<Config>>, Res<RollbackFrameCount>),
    mut everyone: Query<(Entity, &Number, &mut Controls)>,
) {
    let is_summoning = inputs[1].0.2 && frame.0 < SUMMONS + 2;
    let is_banishing = inputs[1].0.2 && frame.0 > BANISHES;
    for (entity, number, mut controls) in &mut everyone {
        if let Some(&((x, z, attacks), _)) = inputs.get(number.0) {
            controls.movement = Vec3::new(x.into(), 0.0, z.into());
            controls.buttons = if attacks { Buttons::NONE.holding(Action::Attack) } else { Buttons::NONE };
        }
        if number.0 == 2 && is_summoning {
            let place = Transform::from_xyz(5.0, 0.0, -3.0);
            commands.spawn((Number(3), Agent::Chase(entity), Model::new("hero.glb"), place, Rollback));
        } else if number.0 == 2 && is_banishing {
            commands.entity(entity).despawn();
        }
    }
}

fn record(
    mut record: ResMut<Record>,
    frame: Res<RollbackFrameCount>,
    everyone: Query<(Entity, &Number, &Character)>,
) {
    let mut all: Vec<_> =
        everyone.iter().map(|(_, number, it)| (number.0, it.position(), it.is_acting())).collect();
    all.sort_by_key(|one| one.0);
    record.frames.insert(frame.0, all);
    record.guards.extend(everyone.iter().filter(|one| *one.1 == Number(2)).map(|one| one.0));
    record.guards.dedup();
}

fn peer(own: usize, socket: UdpSocket, other: SocketAddr) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, GgrsPlugin::<Config>::default()));
    load_from(&mut app, &our_assets());
    app.add_plugins((PhysicsPlugins::new(GgrsSchedule), SurefootPlugin::rollback()))
        .rollback_component_with_copy::<Number>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 60.0)))
        .insert_resource(SubstepCount(1))
        .init_resource::<Record>()
        .add_systems(ReadInputs, read)
        .add_systems(
            GgrsSchedule,
            (apply.before(SurefootSystems::Prepare), record.after(PhysicsSystems::Last)),
        )
        .add_systems(LoadWorld, |mut record: ResMut<Record>, frame: Res<RollbackFrameCount>| {
            record.loaded.push(frame.0)
        });
    app.finish();
    app.cleanup();
    // The peers' entities differ, and run in opposite orders.
    let spare: Vec<_> = (0..own * 40).map(|_| app.world_mut().spawn_empty().id()).collect();
    spare.into_iter().for_each(|entity| _ = app.world_mut().despawn(entity));
    spawn(&mut app, &[floor(default())]);
    let raft = (RigidBody::Kinematic, Collider::cuboid(2.0, 0.2, 2.0), LinearVelocity(Vec3::X));
    app.world_mut().spawn((raft, Transform::from_xyz(-9.0, 0.4, -9.0), Rollback));
    app.world_mut().spawn((Number(4), Character::default(), Transform::from_xyz(-9.0, 0.5, -9.0), Rollback));
    let mut spawn = |number: usize, x: f32, z: f32| {
        app.world_mut()
            .spawn((Number(number), Model::new("hero.glb"), Transform::from_xyz(x, 0.0, z), Rollback))
            .id()
    };
    let [first, _, guard] = [spawn(0, 3.0, 2.0), spawn(1, 4.0, 2.0), spawn(2, -2.0, 1.0)];
    app.world_mut().entity_mut(guard).insert(Agent::Chase(first));
    wait_for(&mut app, |world| world.get::<Animator>(guard).is_some());

    socket.set_nonblocking(true).unwrap();
    let session = SessionBuilder::<Config>::new()
        .with_max_prediction_window(14)
        .with_disconnect_timeout(Duration::from_secs(300));
    let session =
        session.add_player(PlayerType::Local, own).unwrap().add_player(PlayerType::Remote(other), 1 - own);
    let session = session.unwrap().start_p2p_session(Slow(socket, vec![Vec::new(); DELAY].into())).unwrap();
    app.insert_resource(Session::P2P(session));
    app
}

#[test]
fn two_peers_agree_after_rolling_back_to_frame_0_and_over_a_spawn_and_a_despawn() {
    let sockets = [0, 1].map(|_| UdpSocket::bind("127.0.0.1:0").unwrap());
    let addresses = sockets.each_ref().map(|socket| socket.local_addr().unwrap());
    let mut apps: Vec<_> =
        sockets.into_iter().enumerate().map(|(own, socket)| peer(own, socket, addresses[1 - own])).collect();
    // Both begin together. bevy_ggrs loses frame 0 if one runs a whole prediction window ahead.
    let is_running = |app: &mut App| {
        let Session::P2P(session) = app.world_mut().resource_mut::<Session<Config>>().into_inner() else {
            unreachable!()
        };
        session.poll_remote_clients();
        session.current_state() == SessionState::Running
    };
    assert!((0..100_000).any(|_| apps.iter_mut().map(is_running).filter(|is| *is).count() == 2));
    for _ in 0..2000 {
        apps.iter_mut().for_each(App::update);
        if apps.iter().all(|app| app.world().resource::<RollbackFrameCount>().0 > FRAMES + 10) {
            break;
        }
    }
    let [first, second] = [0, 1].map(|peer| apps[peer].world().resource::<Record>());
    for frame in 1..FRAMES {
        assert_eq!(first.frames[&frame], second.frames[&frame], "frame {frame}");
    }
    assert!(first.loaded.contains(&0) || second.loaded.contains(&0));
    assert!(second.guards.len() > 1, "no despawn was undone");
    assert!(first.frames[&1][0].1.distance(Vec3::new(3.0, 0.0, 2.0)) < 0.1);
    let midway = &first.frames[&(SUMMONS + 20)];
    assert!(midway.len() == 5 && midway[1].2 && midway[3].1.distance(Vec3::new(5.0, 0.0, -3.0)) > 0.1);
    assert_eq!(first.frames[&FRAMES].iter().map(|one| one.0).collect::<Vec<_>>(), [0, 1, 3, 4]);
    let ridden = first.frames[&FRAMES][3].1 - first.frames[&(FRAMES - 60)].last().unwrap().1;
    assert!(ridden.distance(Vec3::X) < 1e-3, "{ridden}");
}
