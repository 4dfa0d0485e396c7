//! What the clips of a stock pack are for, by their names.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::{ActionOptions, ClipRole, Transition, WarpLimits};
use crate::names::spaced;

/// Words that say nothing of what a clip shows. Numbers and single letters, as in `Running_A`, say nothing either.
const NOISE: &str = "anim animation armature com cycle in inplace ip loop mixamo motion place rm root take";

/// Each line is a word, and then other ways to say it.
const SPELLINGS: &str = "
    idle idling stand standing breathing
    walk walking
    run running jog jogging
    sprint sprinting
    ahead forward forwards fwd front
    back backward backwards bwd
    left lt
    right rt
    jump jumping jumps
    fall falling air midair airborne inair
    land landing
    start begin takeoff anticipation
    stop stopping
    turn turning
    crouch crouched crouching duck sneak sneaking
    slide sliding
    dash dashing dodge dodging
    roll rolling
    hang hanging
    climb climbing ladder
    swim swimming
    tread treading
    vault vaulting
    glide gliding
    hit hurt stun stunned damage stagger flinch hitreact
    attack attacking slash chop stab punch punching jab bite melee
    heavy strong power kick kicking";

/// A clip with one of these words is never matched.
const BARRED: &str = "aim aiming block blocking dead death die dying enter exit lie pose ranged reload shoot sit \
    sitting sleep talk talking to tpose";

/// A clip goes to the first line whose words it has. A slot takes the clip with the fewest other words, from its first
/// line that has any.
const RULES: &str = "
    wall_run_left: wall run left
    wall_run_right: wall run right
    wall_run_left: wall run
    wall_slide: wall slide
    vault: vault
    mantle: mantle
    mantle: pull up
    mantle: ledge climb
    hang: hang
    climb: climb
    tread: tread
    tread: swim idle
    swim: swim
    glide: glide
    land: land
    take_off: jump start
    take_off: take off
    jump: jump up
    jump: jump fall
    fall: fall
    fall: jump idle
    jump: jump
    slide: slide
    dash: dash
    dash: roll
    crouch_walk: crouch walk
    crouch_walk: crouch ahead
    crouch: crouch
    launched: knockback
    stunned: hit
    unused: attack idle
    heavy_attack: heavy
    attack: attack
    turn: turn
    start: walk start
    start: run start
    stop: stop
    walk_back: walk back
    walk_left: walk left
    walk_right: walk right
    run_back: run back
    run_left: run left
    run_right: run right
    run_left: strafe left
    run_right: strafe right
    sprint: sprint
    run: run
    walk: walk
    idle: idle";

/// How many of a pack's attacks make its combo.
const COMBO: usize = 3;

/// The slots whose lack shows.
const EXPECTED: [&str; 10] =
    ["idle", "walk", "run", "fall", "land", "crouch", "climb", "swim", "stunned", "attack"];

/// What the clip in a slot is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// `idle`.
    Idle,
    /// `walk`, `run` and `sprint`, alone or with `_back`, `_left` or `_right`.
    Gait,
    /// The name of a role.
    Role(ClipRole),
    /// `start`, `stop` and `turn`.
    Transition(Transition),
    /// Any other slot, which is the action's name.
    Action,
}

impl Purpose {
    /// That of the slot with this name.
    pub fn of(slot: &str) -> Self {
        let pace = ["_back", "_left", "_right"].iter().find_map(|way| slot.strip_suffix(way)).unwrap_or(slot);
        match slot {
            "idle" => Self::Idle,
            "start" => Self::Transition(Transition::Start),
            "stop" => Self::Transition(Transition::Stop),
            "turn" => Self::Transition(Transition::Turn),
            _ if ["walk", "run", "sprint"].contains(&pace) => Self::Gait,
            _ => ClipRole::from_name(slot).map_or(Self::Action, Self::Role),
        }
    }
}

/// A pack's clips in the slots that their names suggest. It prints as what was matched and what is lacking.
///
/// ```
/// use surefoot_adapter::Matched;
///
/// let matched = Matched::by_name(["Idle", "Running_A", "Jump_Idle", "Sit_Chair_Idle"]);
/// assert_eq!(matched.slots().collect::<Vec<_>>(), [("fall", "Jump_Idle"), ("idle", "Idle"), ("run", "Running_A")]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Matched(Vec<(String, String)>);

/// A clip that could fill a slot. The least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<'a> {
    slot: &'static str,
    rule: usize,
    other_words: usize,
    /// Of two alike, one with root motion is better.
    is_in_place: bool,
    name: &'a str,
}

/// The words of a name that count, each in its usual spelling.
fn words_of(name: &str) -> Vec<String> {
    let usual = |word: &str| {
        let line = SPELLINGS.lines().find(|line| line.split_whitespace().any(|known| known == word));
        line.and_then(|line| line.split_whitespace().next()).unwrap_or(word).to_string()
    };
    let counts = |word: &&str| word.len() > 1 && !NOISE.split(' ').any(|noise| noise == *word);
    spaced(name).split(|letter: char| !letter.is_alphabetic()).filter(counts).map(usual).collect()
}

fn candidate(name: &str) -> Option<Candidate<'_>> {
    let words = words_of(name);
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    if BARRED.split(' ').any(has) {
        return None;
    }
    let mut rules = RULES.lines().filter_map(|line| line.trim().split_once(": ")).enumerate();
    let (rule, (mut slot, wanted)) = rules.find(|(_, (_, wanted))| wanted.split(' ').all(has))?;
    let name_in_words = spaced(name);
    let says = |word: &str| name_in_words.split(|letter: char| !letter.is_alphabetic()).any(|it| it == word);
    // A jump that loops is the time in the air.
    if slot == "jump" && says("loop") {
        slot = "fall";
    }
    let is_other = |word: &&String| *word != "ahead" && !wanted.split(' ').any(|wanted| wanted == *word);
    let other_words = words.iter().filter(is_other).count();
    (slot != "unused").then(|| Candidate { slot, rule, other_words, is_in_place: !says("rm"), name })
}

impl Matched {
    /// Matches these names. Their order does not matter.
    pub fn by_name<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut candidates: Vec<_> = names.into_iter().filter_map(candidate).collect();
        candidates.sort_unstable();
        let mut matched = Self::default();
        for rivals in candidates.chunk_by(|a, b| a.slot == b.slot) {
            let best = &rivals[0];
            matched.set(best.slot, best.name);
            if best.slot == "attack" {
                // A pack may have the same attack both in place and with root motion.
                let is_twin = |clip: &Candidate<'_>| {
                    let travelling = rivals.iter().filter(|other| !other.is_in_place);
                    clip.is_in_place && travelling.into_iter().any(|other| other.name.starts_with(clip.name))
                };
                for (number, next) in (2..=COMBO).zip(rivals[1..].iter().filter(|clip| !is_twin(clip))) {
                    matched.set(&format!("attack_{number}"), next.name);
                }
            }
        }
        matched
    }

    /// How the action in a slot plays unless the game says otherwise. An attack is warped to end a metre from its target.
    pub fn usual_options(slot: &str) -> ActionOptions {
        let warp = slot.contains("attack").then(|| WarpLimits::default().stopping_short(1.0));
        ActionOptions { warp, ..ActionOptions::default() }
    }

    /// The marker for a clip of `duration` seconds in a slot, if the game gives it none. An attack has a `hit`.
    pub fn usual_marker(slot: &str, duration: f32) -> Option<(f32, &'static str)> {
        slot.contains("attack").then_some((0.4 * duration, "hit"))
    }

    /// Puts a clip in a slot, in place of any that is there. An empty name leaves the slot empty.
    pub fn set(&mut self, slot: &str, clip: &str) {
        self.0.retain(|known| known.0 != slot);
        if !clip.is_empty() {
            self.0.push((slot.into(), clip.into()));
            self.0.sort_unstable();
        }
    }

    /// Each slot that is filled, with the name of its clip, in the order of the alphabet.
    pub fn slots(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(slot, clip)| (slot.as_str(), clip.as_str()))
    }
}

impl fmt::Display for Matched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found: Vec<_> = self.slots().map(|(slot, clip)| format!("{slot} = `{clip}`")).collect();
        let is_lacking = |wanted: &&str| self.slots().all(|(slot, _)| slot != *wanted);
        let lacking: Vec<_> = EXPECTED.into_iter().filter(is_lacking).collect();
        let list = |names: String| if names.is_empty() { "nothing".into() } else { names };
        write!(f, "matched {}; lacking {}", list(found.join(", ")), list(lacking.join(", ")))
    }
}
