//! Two processes play together through ggrs, over UDP on loopback with delay and loss, and end on equal hashes.
//!
//! Run it with `cargo run --example rollback`. It starts the second process itself.

use std::collections::VecDeque;
use std::error::Error;
use std::net::{SocketAddr, UdpSocket};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use ggrs::{
    Config, GgrsError, GgrsRequest, Message, NonBlockingSocket, PlayerType, SessionBuilder, SessionState,
};
use surefoot::math::Vec3;
use surefoot::state::hash;
use surefoot::steering::{Crowd, Member, Slot};
use surefoot::{Button, Buttons, Character, Intent, Profile, Tick};
use surefoot_level::BakedLevel;
use surefoot_sim::course;

type Fallible<T> = Result<T, Box<dyn Error>>;

const FRAMES: i32 = 300;

/// A world direction, since the camera runs on frame time and is no part of the shared state, and the buttons.
type Input = ([i8; 2], [u8; 10]);

struct Session;

impl Config for Session {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// The frame and the players. They are `Copy`, so saving and loading is assignment.
    type State = (i32, [Character; 2]);
    type Address = SocketAddr;
}

struct Game {
    level: BakedLevel,
    profile: Profile,
    state: <Session as Config>::State,
    /// After `FRAMES`, as last simulated.
    hash: u64,
    rollbacks: u32,
}

impl Game {
    fn new() -> Fallible<Self> {
        let players = [course::SPAWN, course::SPAWN + Vec3::Z].map(Character::at);
        Ok(Self {
            level: course::geometry().bake()?,
            profile: course::TUNING.build()?,
            state: (0, players),
            hash: 0,
            rollbacks: 0,
        })
    }

    fn handle(&mut self, request: GgrsRequest<Session>) -> Fallible<()> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.state), Some(hash(&self.state).into()))
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                (self.state, self.rollbacks) = (cell.load().ok_or("nothing was saved")?, self.rollbacks + 1)
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let (members, tick) =
                    ([0, 1].map(|id| Member::of(id, &self.state.1[id as usize].feedback())), Tick::hz(60));
                let (mut slots, mut cells) = ([Slot::default(); 2], [0; 2]);
                let crowd = Crowd::new(&members, Vec3::Y, 5.0, &mut slots, &mut cells)?;
                for (index, (player, (([x, z], buttons), _))) in
                    self.state.1.iter_mut().zip(inputs).enumerate()
                {
                    let intent = Intent::toward(Vec3::new(x.into(), 0.0, z.into()) / 127.0)
                        .with_buttons(Buttons::from_bytes(buttons));
                    player.step(
                        &self.profile,
                        &intent.within(crowd.neighbours(index).fences(tick)),
                        &self.level,
                        tick,
                    );
                }
                self.state.0 += 1;
                self.hash = if self.state.0 == FRAMES { hash(&self.state) } else { self.hash };
            }
        }
        Ok(())
    }
}

/// Stands in for a gamepad.
fn play(player: usize, frame: i32, buttons: &mut Buttons) -> Input {
    let dice = hash(&[player as i32, frame / 13, 7]).to_le_bytes();
    for (button, roll) in [Button::Jump, Button::Sprint, Button::Crouch, Button::Dash].into_iter().zip(dice) {
        buttons.set(button, roll < 70);
    }
    ([(dice[6] / 2) as i8, dice[7] as i8], buttons.to_bytes())
}

/// Holds each packet for 60 ms, and loses every tenth.
struct BadLine {
    socket: UdpSocket,
    delayed: VecDeque<(Instant, Vec<u8>, SocketAddr)>,
    sent: u32,
}

impl NonBlockingSocket<SocketAddr> for BadLine {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        self.sent += 1;
        let bytes = bincode::serialize(message).ok().filter(|_| !self.sent.is_multiple_of(10));
        self.delayed.extend(bytes.map(|bytes| (Instant::now() + Duration::from_millis(60), bytes, *address)));
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        while let Some((_, bytes, address)) = self.delayed.pop_front_if(|packet| packet.0 < Instant::now()) {
            // A packet that cannot be sent is one more that is lost.
            let _ = self.socket.send_to(&bytes, address);
        }
        let mut buffer = [0; 4096];
        let packets = std::iter::from_fn(|| {
            self.socket.recv_from(&mut buffer).ok().map(|(length, from)| (from, buffer[..length].to_vec()))
        });
        packets.filter_map(|(from, bytes)| Some((from, bincode::deserialize(&bytes).ok()?))).collect()
    }
}

fn peer(player: usize, socket: UdpSocket, other: SocketAddr) -> Fallible<Game> {
    socket.set_nonblocking(true)?;
    let builder = SessionBuilder::<Session>::new().with_disconnect_timeout(Duration::from_secs(30));
    let builder =
        builder.add_player(PlayerType::Local, player)?.add_player(PlayerType::Remote(other), 1 - player)?;
    let mut session = builder.start_p2p_session(BadLine { socket, delayed: VecDeque::new(), sent: 0 })?;
    let (mut game, mut buttons, start, mut confirmed) =
        (Game::new()?, Buttons::NONE, Instant::now(), None::<Instant>);
    // It stays on the line a little longer, for the other side's last confirmations.
    while confirmed.is_none_or(|confirmed| confirmed.elapsed() < Duration::from_secs(1)) {
        if start.elapsed() > Duration::from_secs(90) {
            return Err("the other player does not answer".into());
        }
        std::thread::sleep(Duration::from_millis(8));
        session.poll_remote_clients();
        if session.current_state() == SessionState::Running {
            // Frames that were confirmed before this advance have been simulated for good after it.
            confirmed = confirmed.or((session.confirmed_frame() > FRAMES).then(Instant::now));
            session.add_local_input(player, play(player, session.current_frame(), &mut buttons))?;
            match session.advance_frame() {
                Err(GgrsError::PredictionThreshold) => {}
                requests => requests?.into_iter().try_for_each(|request| game.handle(request))?,
            }
        }
    }
    Ok(game)
}

fn main() -> Fallible<()> {
    let socket = UdpSocket::bind("127.0.0.1:0")?;
    if let Some(port) = std::env::args().nth(1) {
        let first = SocketAddr::from(([127, 0, 0, 1], port.parse()?));
        socket.send_to(&[], first)?;
        print!("{:016x}", peer(1, socket, first)?.hash);
        return Ok(());
    }
    let second = Command::new(std::env::current_exe()?)
        .arg(socket.local_addr()?.port().to_string())
        .stdout(Stdio::piped())
        .spawn()?;
    socket.set_read_timeout(Some(Duration::from_secs(30)))?;
    let other = socket.recv_from(&mut [0; 4096])?.1;
    let game = peer(0, socket, other)?;
    let (ours, theirs) =
        (format!("{:016x}", game.hash), String::from_utf8(second.wait_with_output()?.stdout)?);
    println!(
        "After {FRAMES} frames and {} rollbacks here, the hashes are {ours} and {theirs}",
        game.rollbacks
    );
    if ours == theirs && game.rollbacks > 0 { Ok(()) } else { Err("the players disagree".into()) }
}

#[test]
fn the_sync_test_passes() {
    let mut session =
        SessionBuilder::<Session>::new().with_check_distance(7).start_synctest_session().unwrap();
    let (mut game, mut buttons) = (Game::new().unwrap(), [Buttons::NONE; 2]);
    for frame in 0..2000 {
        (0..2).for_each(|player| {
            session.add_local_input(player, play(player, frame, &mut buttons[player])).unwrap()
        });
        session.advance_frame().unwrap().into_iter().for_each(|request| game.handle(request).unwrap());
    }
    assert!(game.rollbacks > 1900 && game.state.1[0].position().length() > 5.0);
}
