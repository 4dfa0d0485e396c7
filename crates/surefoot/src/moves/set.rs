//! Several of a game's moves in one character.

use glam::Vec3;

use super::action::Action;
use super::context::Context;
use super::custom::{Move, Standing, Turn};
use super::modes::Priority;
use super::report::Reason;
use crate::state::{Fields, State};

/// A tuple of up to eight [`Move`]s as one. Its tuning is the tuple of their tunings. For more, nest sets.
///
/// Each keeps its own name and priority. One interrupts another whose priority is lower, or whose priority is the same
/// and that comes later in the tuple. Snapshots find members by position, so add new ones at the end.
///
/// ```
/// use surefoot::math::{Glide, Vec3};
/// use surefoot::motor::Motion;
/// use surefoot::moves::{Action, Context, Move, Moves, Reason};
/// use surefoot::{Button, Character, Intent, Tick, Tuning, impl_state, world::Floor};
///
/// /// Stands still for as long as its button is held.
/// #[derive(Clone, Copy)]
/// struct Pose {
///     button: Button,
/// }
/// impl_state!(Pose { button });
///
/// impl Move for Pose {
///     type Tuning = ();
///
///     fn name(&self) -> &'static str {
///         if self.button == Button::Spare1 { "block" } else { "taunt" }
///     }
///
///     fn enter(&mut self, (): &(), cx: &mut Context<'_>) -> bool {
///         cx.held(self.button)
///     }
///
///     fn step(&mut self, (): &(), cx: &mut Context<'_>) -> Result<Action, Reason> {
///         if cx.held(self.button) { Ok(Action::new(Motion::walk(Glide::default()))) } else { Err(Reason::LetGo) }
///     }
/// }
///
/// let moves = Moves::new((Pose { button: Button::Spare1 }, Pose { button: Button::Spare2 }));
/// let (profile, mut hero) = (Tuning::ADVENTURE.build()?, Character::at(Vec3::ZERO).with_move(moves));
/// let taunt = Intent::IDLE.holding(Button::Spare2);
/// assert_eq!(hero.step(&profile, &taunt, &Floor::default(), Tick::hz(60)).mode_name(), "taunt");
/// let both = taunt.holding(Button::Spare1);
/// assert_eq!(hero.step(&profile, &both, &Floor::default(), Tick::hz(60)).mode_name(), "block");
/// # Ok::<(), surefoot::settings::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moves<T> {
    /// The moves.
    pub members: T,
    /// The position of the one that is active, or that was last.
    current: u8,
}

impl<T> Moves<T> {
    /// A set of the moves in a tuple.
    pub const fn new(members: T) -> Self {
        Self { members, current: 0 }
    }
}

// `current` is always the position of a member, since a snapshot in which it is not is refused. The arms for any other
// value are there only so that nothing can panic.
macro_rules! impl_set {
    ($($member:ident $index:tt)*) => {
        impl<$($member: Move),*> State for Moves<($($member,)*)> {
            fn visit(&mut self, name: &'static str, fields: &mut dyn Fields) {
                fields.open(name);
                self.current.visit("current", fields);
                $(self.members.$index.visit(stringify!($index), fields);)*
                fields.close();
            }

            fn is_sound(&self) -> bool {
                [$($index),*].contains(&self.current) $(&& self.members.$index.is_sound())*
            }
        }

        impl<$($member: Move),*> Move for Moves<($($member,)*)> {
            type Tuning = ($($member::Tuning,)*);

            fn name(&self) -> &'static str {
                match self.current {
                    $($index => self.members.$index.name(),)*
                    _ => ().name(),
                }
            }

            fn priority(&self) -> Priority {
                match self.current {
                    $($index => self.members.$index.priority(),)*
                    _ => Priority::Last,
                }
            }

            fn update(&mut self, tuning: &Self::Tuning, cx: &Context<'_>) {
                $(self.members.$index.update(&tuning.$index, cx);)*
            }

            /// Only a move that wraps a set comes this way. It has one priority, so the members are asked in order.
            fn enter(&mut self, tuning: &Self::Tuning, cx: &mut Context<'_>) -> bool {
                $(if self.members.$index.enter(&tuning.$index, cx) {
                    self.current = $index;
                    return true;
                })*
                false
            }

            fn step(&mut self, tuning: &Self::Tuning, cx: &mut Context<'_>) -> Result<Action, Reason> {
                match self.current {
                    $($index => self.members.$index.step(&tuning.$index, cx),)*
                    _ => Err(Reason::Finished),
                }
            }

            fn adjust(&mut self, tuning: &Self::Tuning, cx: &mut Context<'_>, action: &mut Action) {
                $(self.members.$index.adjust(&tuning.$index, cx, action);)*
            }

            fn leave(&mut self, why: Reason) {
                match self.current {
                    $($index => self.members.$index.leave(why),)*
                    _ => {},
                }
            }

            fn shift_origin(&mut self, offset: Vec3) {
                $(self.members.$index.shift_origin(offset);)*
            }

            fn take_turn(&mut self, turn: Turn, tuning: &Self::Tuning, cx: &mut Context<'_>) -> bool {
                let is_active = turn.standing == Standing::Active;
                let rank_to_beat = (self.priority(), self.current);
                $(if self.current == $index {
                    // The turn's standing is this member's. If it is a set, another of its own may take over.
                    if self.members.$index.take_turn(turn, &tuning.$index, cx) {
                        return true;
                    }
                } else if !is_active || (turn.place, $index) < rank_to_beat {
                    let waiting = Turn { standing: Standing::Waiting, ..turn };
                    if self.members.$index.take_turn(waiting, &tuning.$index, cx) {
                        if is_active {
                            self.leave(Reason::Input);
                        }
                        self.current = $index;
                        return true;
                    }
                })*
                false
            }
        }
    };
}

impl_set!(A 0);
impl_set!(A 0 B 1);
impl_set!(A 0 B 1 C 2);
impl_set!(A 0 B 1 C 2 D 3);
impl_set!(A 0 B 1 C 2 D 3 E 4);
impl_set!(A 0 B 1 C 2 D 3 E 4 F 5);
impl_set!(A 0 B 1 C 2 D 3 E 4 F 5 G 6);
impl_set!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);
