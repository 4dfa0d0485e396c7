//! A server and two predicting clients over UDP on loopback, with delay and loss added here.
//!
//! Each client sends its unconfirmed inputs on every tick. The server plays each character by its own inputs, and sends
//! both to each client 20 times a second, as differences from the last pair that the client has acknowledged.

use std::collections::VecDeque;
use std::error::Error;
use std::net::{SocketAddr, UdpSocket};

use surefoot::intent::Blow;
use surefoot::math::Vec3;
use surefoot::wire::{ErrorFade, PackedIntent, Prediction, Snapshots, read_delta, write_delta};
use surefoot::{Button, Buttons, Character, Intent, Profile, Tick};
use surefoot_level::BakedLevel;
use surefoot_sim::course;
use surefoot_tests::bot::{Dice, Player};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const RATE: u32 = 60;
const TICKS_A_SNAPSHOT: u32 = 3;
/// Each way, a packet takes 50 to 100 ms, and one in ten is lost.
const LEAST_DELAY: u32 = 3;
const JITTER: u32 = 4;
const LOST_ONE_IN: u32 = 10;
/// The ticks behind the newest snapshot at which the other player is shown.
const SHOWN_LATE: f64 = 9.0;

/// Each player's character, with the tick of the last input that it has played.
type Everyone = [(Character, u32); 2];

/// What every peer has before the first packet.
struct Game {
    level: BakedLevel,
    profile: Profile,
    start: Everyone,
}

impl Game {
    fn step(&self, character: &mut Character, intent: &Intent) -> u64 {
        character.step(&self.profile, intent, &self.level, Tick::hz(RATE));
        character.hash()
    }
}

/// A socket on a poor connection.
struct Line {
    socket: UdpSocket,
    dice: Dice,
    /// Each with the tick at which it goes.
    delayed: VecDeque<(u32, Vec<u8>, SocketAddr)>,
}

impl Line {
    fn new(seed: u64) -> Outcome<Self> {
        let socket = UdpSocket::bind("127.0.0.1:0")?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, dice: Dice::new(seed), delayed: VecDeque::new() })
    }

    fn send(&mut self, now: u32, packet: Vec<u8>, to: SocketAddr) {
        if self.dice.below(LOST_ONE_IN) > 0 {
            self.delayed.push_back((now + LEAST_DELAY + self.dice.below(JITTER), packet, to));
        }
    }

    /// Lets go the packets that are due, and gives those that have come.
    fn poll(&mut self, now: u32) -> Outcome<Vec<(Vec<u8>, SocketAddr)>> {
        for (_, packet, to) in self.delayed.iter().filter(|(due, ..)| *due <= now) {
            self.socket.send_to(packet, to)?;
        }
        self.delayed.retain(|(due, ..)| *due > now);
        let mut buffer = [0; 2048];
        let receive = || {
            self.socket.recv_from(&mut buffer).ok().map(|(length, from)| (buffer[..length].to_vec(), from))
        };
        Ok(std::iter::from_fn(receive).collect())
    }
}

/// Both kinds of packet begin with two numbers.
fn header(packet: &[u8]) -> Option<([u32; 2], &[u8])> {
    let (first, rest) = packet.split_first_chunk()?;
    let (second, rest) = rest.split_first_chunk()?;
    Some(([*first, *second].map(u32::from_le_bytes), rest))
}

struct Server {
    line: Line,
    clients: [SocketAddr; 2],
    everyone: Everyone,
    sent: Snapshots<Everyone, 32>,
    acknowledged: [u32; 2],
    /// A blow for player 0 in its tick of this number, which no client can foresee.
    blow_at: Option<u32>,
    snapshot_sizes: Vec<usize>,
}

impl Server {
    fn tick(&mut self, game: &Game, now: u32) -> Outcome {
        for (packet, from) in self.line.poll(now)? {
            let Some(player) = self.clients.iter().position(|client| *client == from) else { continue };
            let Some(([acknowledged, first], inputs)) = header(&packet) else { continue };
            self.acknowledged[player] = self.acknowledged[player].max(acknowledged);
            let (character, played) = &mut self.everyone[player];
            // A real server also limits how far a client may run ahead, and plays filler for one that falls silent.
            for (bytes, tick) in inputs.as_chunks().0.iter().zip(first..) {
                if tick == *played + 1 {
                    let mut intent = PackedIntent::from_bytes(*bytes).intent();
                    intent.blow =
                        (player == 0 && self.blow_at == Some(tick)).then(|| Blow::new([3.0, 6.0, 0.0]));
                    game.step(character, &intent);
                    *played = tick;
                }
            }
        }
        if now.is_multiple_of(TICKS_A_SNAPSHOT) {
            self.sent.insert(now, self.everyone);
            for (client, acknowledged) in self.clients.into_iter().zip(self.acknowledged) {
                let (base, old) =
                    self.sent.get(acknowledged).map_or((0, &game.start), |old| (acknowledged, old));
                let mut buffer = [0; 2048];
                let delta = write_delta(old, &self.everyone, &mut buffer)?;
                self.snapshot_sizes.push(delta.len());
                self.line.send(now, [&now.to_le_bytes(), &base.to_le_bytes(), delta].concat(), client);
            }
        }
        Ok(())
    }
}

struct Client {
    line: Line,
    player: usize,
    thumb: Player,
    buttons: Buttons,
    hero: Character,
    prediction: Prediction<64>,
    fade: ErrorFade,
    received: Snapshots<Everyone, 32>,
    /// The moment, in the server's ticks, at which the other player is shown.
    shown_at: f64,
    corrections: u32,
}

impl Client {
    fn receive(&mut self, game: &Game, packet: &[u8]) -> Option<()> {
        let ([tick, base], delta) = header(packet)?;
        let old = if base == 0 { &game.start } else { self.received.get(base)? };
        let everyone = read_delta(old, delta).ok()?;
        self.received.insert(tick, everyone);
        let (truth, played) = everyone[self.player];
        if self.prediction.confirm(played, truth.hash()) {
            let before = self.hero.position();
            self.hero = truth;
            self.prediction.replay(|_, intent| game.step(&mut self.hero, intent));
            self.fade.correct(before, self.hero.position(), 5.0);
            self.corrections += 1;
        }
        Some(())
    }

    /// Gives where to draw its own character, and the other's.
    fn tick(&mut self, game: &Game, now: u32, server: SocketAddr) -> Outcome<[Vec3; 2]> {
        for (packet, _) in self.line.poll(now)? {
            self.receive(game, &packet);
        }
        let (stick, jumps) = self.thumb.choose();
        self.buttons.set(Button::Jump, jumps);
        let input = PackedIntent::new(&Intent::toward(stick).with_buttons(self.buttons))?;
        self.prediction.predict(input, |intent| game.step(&mut self.hero, intent));

        let latest = self.received.latest().map_or(0, |(tick, _)| tick);
        let first = self.prediction.unconfirmed().next().map_or(0, |(tick, _)| tick);
        let mut packet = [latest, first].map(u32::to_le_bytes).concat();
        packet.extend(self.prediction.unconfirmed().flat_map(|(_, input)| input.to_bytes()));
        self.line.send(now, packet, server);

        self.fade.advance(0.08, Tick::hz(RATE));
        // The shown moment runs steadily, and only leans toward where it should be.
        self.shown_at += 1.0 + 0.02 * (f64::from(latest) - SHOWN_LATE - self.shown_at);
        let other = 1 - self.player;
        let between =
            self.received.around(self.shown_at, RATE).map(|both| both.map(|everyone| &everyone[other].0));
        let remote = between.map_or(game.start[other].0.position(), |between| between.body().position);
        Ok([self.hero.position() + self.fade.offset(), remote])
    }
}

/// Plays for 20 seconds of the game's time, and gives each client's corrections.
fn play(blow_at: Option<u32>) -> Outcome<[u32; 2]> {
    let start = [[0.0, 0.0, 4.0], [30.0, 0.0, 14.0]].map(|spawn| (Character::at(spawn), 0));
    let game = Game { level: course::geometry().bake()?, profile: course::TUNING.build()?, start };
    let client = |player: usize| -> Outcome<Client> {
        Ok(Client {
            line: Line::new(player as u64)?,
            player,
            thumb: Player::new(player as u64),
            buttons: Buttons::NONE,
            hero: start[player].0,
            prediction: Prediction::default(),
            fade: ErrorFade::default(),
            received: Snapshots::default(),
            shown_at: 0.0,
            corrections: 0,
        })
    };
    let mut clients = [client(0)?, client(1)?];
    let mut server = Server {
        line: Line::new(9)?,
        clients: [clients[0].line.socket.local_addr()?, clients[1].line.socket.local_addr()?],
        everyone: start,
        sent: Snapshots::default(),
        acknowledged: [0; 2],
        blow_at,
        snapshot_sizes: Vec::new(),
    };
    let address = server.line.socket.local_addr()?;
    let mut drawn = [[Vec3::ZERO; 2]; 2];
    for now in 1..=20 * RATE {
        server.tick(&game, now)?;
        for (client, drawn) in clients.iter_mut().zip(&mut drawn) {
            *drawn = client.tick(&game, now, address)?;
        }
    }
    if server.everyone.iter().any(|(_, played)| *played < 19 * RATE) {
        return Err("the inputs did not reach the server".into());
    }
    let corrections = clients.map(|client| client.corrections);
    let bytes = server.snapshot_sizes.iter().sum::<usize>() / (2 * server.snapshot_sizes.len());
    let behind = drawn[0][0].distance(drawn[1][1]);
    println!(
        "{corrections:?} corrections, {bytes} bytes a character, and player 1 sees player 0 {behind:.1} m behind"
    );
    Ok(corrections)
}

fn main() -> Outcome {
    assert_eq!(play(None)?, [0, 0], "with nothing unforeseen there is no correction");
    assert_eq!(play(Some(10 * RATE))?, [1, 0], "one unforeseen blow gives exactly one");
    Ok(())
}
