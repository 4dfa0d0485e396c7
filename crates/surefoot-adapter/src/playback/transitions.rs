//! Starts, stops and turns on the spot, chosen and played by the distance or the angle that is left.

use surefoot::math::{Vec3, clamp, max, min};
use surefoot::root_motion::{Delta, GaitBlend};
use surefoot::{Tick, impl_state};

use super::GaitPlayback;
use super::fades::{FADE, Shown};
use crate::clips::{ClipId, Repertoire, Transition, TransitionClip};

/// Under this many m/s a body is at rest.
const AT_REST: f32 = 0.05;
/// A way of under this many metres is not worth a start or a turn, and a stop that is this near is seen through.
const SHORT: f32 = 0.25;
/// A turn on the spot begins for over this many radians, and ends with under the second left.
const WIDE_TURN: f32 = 0.7;
const TURNED: f32 = 0.005;
/// A mirrored turn counts as this many radians further from the wanted angle, so a clip for that very side is preferred.
const MIRROR_PENALTY: f32 = 0.1;
/// The most by which a turn's clip is scaled up to make the wanted angle.
const MOST_TURN_SCALE: f32 = 2.0;
/// A stop is played between these rates, to take up the speed that it begins with.
const SLOWEST_STOP: f32 = 0.8;
const FASTEST_STOP: f32 = 1.4;
/// A stop is given up when the body must go at under this share of its speed, as for a corner or another body.
const BRAKING: f32 = 0.6;
/// The seconds for which a clip is shown after it has stopped moving the body.
const PLAY_OUT: f32 = 0.6;

/// What an agent or a stick wants in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Wish {
    /// The m/s that it would go at by itself.
    pub(crate) speed: f32,
    /// The m/s that it would go at if it could change speed at once.
    pub(crate) wanted_speed: f32,
    /// The metres to where it means to stand.
    pub(crate) stop_distance: Option<f32>,
    /// Whether it means to stand wherever a stop takes it, as with a stick that is let go.
    pub(crate) is_let_go: bool,
    /// The radians to its left in which it wants to face.
    pub(crate) angle: f32,
    /// Whether it goes another way than it faces.
    pub(crate) is_strafing: bool,
}

/// What a transition does to the body in one tick, in place of the gaits.
pub(crate) enum Stride {
    /// With the m/s that the clip sets, unless it is handing over.
    Travel(GaitBlend, Option<f32>),
    /// Radians to the left.
    Turn(f32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TransitionPlayback {
    playing: Option<Playing>,
    /// The m/s that a clip set in the last tick, or else that the body wished for.
    speed: f32,
}

impl_state!(TransitionPlayback { playing, speed });

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Playing {
    index: u32,
    is_mirrored: bool,
    time: f32,
    rate: f32,
    /// Its share of the motion. The gaits have the rest.
    weight: f32,
    /// Whether it is handing over to the gaits.
    is_leaving: bool,
    /// Whether it has not yet been shown.
    is_fresh: bool,
}

impl_state!(Playing { index, is_mirrored, time, rate, weight, is_leaving, is_fresh });

impl Playing {
    /// For a turn, 1 if it goes to the left and -1 if to the right.
    fn side(&self, clip: &TransitionClip) -> f32 {
        if clip.curve.turns_right() == self.is_mirrored { 1.0 } else { -1.0 }
    }

    fn has_more_to_do(&self, clip: &TransitionClip, wish: &Wish) -> bool {
        let has_turned = clip.kind == Transition::Turn && wish.angle * self.side(clip) <= TURNED;
        self.time < clip.curve.end() && !self.is_leaving && !has_turned
    }
}

impl TransitionClip {
    fn left_at(&self, time: f32) -> f32 {
        self.curve.left_at(&self.clip.track(), time)
    }

    fn speed_at(&self, time: f32) -> f32 {
        self.curve.speed_at(&self.clip.track(), time)
    }

    fn length(&self) -> f32 {
        self.left_at(self.curve.begin())
    }
}

/// The clip of this kind with the least `miss`, and its index.
fn best(
    clips: &Repertoire,
    kind: Transition,
    miss: impl Fn(&TransitionClip) -> Option<f32>,
) -> Option<(u32, &TransitionClip)> {
    let of_kind = (0..).zip(clips.transitions()).filter(|(_, clip)| clip.kind == kind);
    let ranked = of_kind.filter_map(|(index, clip)| Some((miss(clip)?, index, clip)));
    ranked.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index, clip)| (index, clip))
}

impl TransitionPlayback {
    /// The length and the top speed of the stop that suits the body's speed, which it must have slowed for.
    pub(crate) fn stop_ahead(&self, clips: &Repertoire) -> Option<(f32, f32)> {
        let (_, stop) = best(clips, Transition::Stop, |stop| Some((stop.top_speed - self.speed).abs()))?;
        let is_playing = self.playing.and_then(|playing| clips.transitions().get(playing.index as usize));
        let is_stopping = is_playing.is_some_and(|clip| clip.kind == Transition::Stop);
        (!is_stopping).then(|| (stop.length(), stop.top_speed))
    }

    /// Something else moves the body, at `speed`.
    pub(crate) const fn interrupt(&mut self, speed: f32) {
        *self = Self { playing: None, speed };
    }

    /// Plays one tick, in which the gaits have offered `offered`.
    pub(crate) fn advance(
        &mut self,
        clips: &Repertoire,
        wish: &Wish,
        (gaits, offered): (&mut GaitPlayback, Option<GaitBlend>),
        tick: Tick,
    ) -> Option<Stride> {
        if let Some(next) = self.choose(clips, wish, gaits) {
            self.playing = Some(next);
        }
        let stride = self.play(clips, wish, (gaits, offered), tick);
        self.speed = match &stride {
            Some(Stride::Travel(_, Some(pace))) => *pace,
            Some(Stride::Turn(_)) => 0.0,
            _ => wish.speed,
        };
        stride
    }

    /// The clip that begins in this tick.
    fn choose(&self, clips: &Repertoire, wish: &Wish, gaits: &GaitPlayback) -> Option<Playing> {
        let current = self
            .playing
            .and_then(|playing| Some((playing, clips.transitions().get(playing.index as usize)?)));
        let busy = current.filter(|(playing, clip)| playing.has_more_to_do(clip, wish));
        let begin = |index: u32, time: f32| Playing {
            index,
            time,
            rate: 1.0,
            weight: 1.0,
            is_fresh: true,
            ..Playing::default()
        };
        if self.speed >= AT_REST {
            let may_stop = !wish.is_strafing && busy.is_none_or(|(_, clip)| clip.kind == Transition::Start);
            let (index, time, rate) = self.choose_stop(clips, wish).filter(|_| may_stop)?;
            // Of the clip and its mirror image, the one whose feet are nearer to where the gaits have them.
            let feet = clips.transitions()[index as usize].clip.footfalls().zip(gaits.stride_phase(clips));
            let is_mirrored =
                feet.is_some_and(|(feet, phase)| ((feet.phase_at(time) - phase).abs() - 0.5).abs() < 0.25);
            let weight = busy.map_or(0.0, |(playing, _)| playing.weight);
            return Some(Playing { rate, weight, is_mirrored, ..begin(index, time) });
        }
        if busy.is_some() || wish.stop_distance.is_some_and(|way| way < SHORT) {
            return None;
        }
        let is_mirror = |turn: &TransitionClip| turn.curve.turns_right() == (wish.angle > 0.0);
        let miss = |turn: &TransitionClip| {
            (turn.length() - wish.angle.abs()).abs() + MIRROR_PENALTY * f32::from(is_mirror(turn))
        };
        if wish.angle.abs() > WIDE_TURN
            && let Some((index, turn)) = best(clips, Transition::Turn, |turn| Some(miss(turn)))
        {
            return Some(Playing { is_mirrored: is_mirror(turn), ..begin(index, turn.curve.begin()) });
        }
        let miss = |start: &TransitionClip| Some((start.top_speed - wish.wanted_speed).abs());
        let (index, start) = best(clips, Transition::Start, miss)?;
        (wish.speed > self.speed && !wish.is_strafing).then(|| begin(index, start.curve.begin()))
    }

    /// The stop that goes as fast as the body does with as far left to go, with the time and the rate at which it does.
    fn choose_stop(&self, clips: &Repertoire, wish: &Wish) -> Option<(u32, f32, f32)> {
        let entry = |stop: &TransitionClip| {
            let time = match wish.stop_distance {
                Some(way) => {
                    (way <= stop.length()).then(|| stop.curve.time_with_left(&stop.clip.track(), way))?
                }
                None if wish.is_let_go => {
                    let (begin, end) = (stop.curve.begin(), stop.curve.end());
                    let mut latest_first =
                        (0..=32u8).map(|step| end + (begin - end) * f32::from(step) / 32.0);
                    latest_first.find(|time| stop.speed_at(*time) >= self.speed).unwrap_or(begin)
                }
                None => return None,
            };
            let rate = self.speed / max(stop.curve.fastest_from(&stop.clip.track(), time), 1e-3);
            let rate = if wish.is_let_go { max(rate, SLOWEST_STOP) } else { rate };
            (SLOWEST_STOP..=FASTEST_STOP).contains(&rate).then_some((time, rate))
        };
        let (index, stop) =
            best(clips, Transition::Stop, |stop| entry(stop).map(|(_, rate)| (rate - 1.0).abs()))?;
        entry(stop).map(|(time, rate)| (index, time, rate))
    }

    fn play(
        &mut self,
        clips: &Repertoire,
        wish: &Wish,
        (gaits, offered): (&mut GaitPlayback, Option<GaitBlend>),
        tick: Tick,
    ) -> Option<Stride> {
        let mut playing = self.playing.take()?;
        let clip = clips.transitions().get(playing.index as usize)?;
        let (seconds, end) = (tick.seconds(), clip.curve.end());
        let has_arrived = clip.kind == Transition::Stop && wish.speed == 0.0 && !wish.is_let_go;
        if playing.time >= end || (has_arrived && clip.left_at(playing.time) < SHORT) {
            playing.time += seconds;
            let is_shown =
                playing.time < min(end + PLAY_OUT, clip.clip.duration()) && clip.kind != Transition::Start;
            self.playing = (is_shown && wish.speed == 0.0).then_some(playing);
            return None;
        }
        if clip.kind == Transition::Stop
            && let Some(way) = wish.stop_distance.filter(|_| !playing.is_leaving)
        {
            playing.time = min(clip.curve.time_with_left(&clip.clip.track(), way), end - 1e-4);
        }
        let before = clip.left_at(playing.time);
        playing.time += playing.rate * seconds;
        let mut gone = before - clip.left_at(playing.time);

        match clip.kind {
            Transition::Turn => {
                let side = playing.side(clip);
                let angle = Some(wish.angle * side).filter(|angle| *angle > TURNED)?;
                // A turn that is much wider than the clip is shared evenly between plays of it.
                let plays_after = max((angle - before) / clip.length() + 0.5, 0.0) as u32;
                let scale = angle / max(before + plays_after as f32 * clip.length(), 1e-6);
                self.playing = Some(playing);
                return Some(Stride::Turn(side * gone * min(scale, MOST_TURN_SCALE)));
            }
            Transition::Start => {
                playing.is_leaving |=
                    playing.time > end - FADE || (wish.speed <= self.speed && !playing.is_fresh);
                if let Some(feet) = clip.clip.footfalls().filter(|_| !playing.is_leaving) {
                    gaits.set_stride_phase(clips, feet.phase_at(playing.time));
                }
                // In its last tick it goes on at its last speed, and leaves no gap.
                gone += clip.speed_at(end) * max(playing.time - end, 0.0);
            }
            Transition::Stop => {
                let is_braking = wish.wanted_speed < BRAKING * self.speed;
                playing.is_leaving |= match wish.stop_distance {
                    Some(way) => {
                        way > SHORT && (way > clip.length() + SHORT || is_braking || wish.is_strafing)
                    }
                    None => !wish.is_let_go,
                };
            }
        }
        let fade = if playing.is_leaving { -seconds } else { seconds } / FADE;
        playing.weight = clamp(playing.weight + fade, 0.0, 1.0);
        self.playing = (playing.weight > 0.0).then_some(playing);

        // With no gaits, the agent moves the body itself.
        let mut blend = offered.unwrap_or_default();
        let theirs = offered.map_or(Delta::new(Vec3::Z * (wish.speed * seconds), 0.0), |blend| blend.delta);
        blend.delta = theirs.mix(Delta::new(Vec3::Z * gone, 0.0), playing.weight);
        blend.rate = playing.rate;
        let pace = wish.speed + (gone / seconds - wish.speed) * playing.weight;
        Some(Stride::Travel(blend, (!playing.is_leaving).then_some(pace)))
    }

    pub(super) fn take_shown(&mut self) -> Option<(Shown, bool)> {
        let playing = self.playing.as_mut().filter(|playing| !playing.is_leaving)?;
        let mut shown = Shown::new(ClipId::Transition(playing.index as usize), playing.time, playing.rate);
        shown.is_mirrored = playing.is_mirrored;
        shown.moves_body = true;
        Some((shown, core::mem::take(&mut playing.is_fresh)))
    }
}
