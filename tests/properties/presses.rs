//! Law 4: no press is lost or invented, whatever mode, pause, rewind or filler input comes between.

use glam::Vec3;
use proptest::prelude::*;
use surefoot::intent::Blow;
use surefoot::moves::{Context, Move};
use surefoot::world::Floor;
use surefoot::{Button, Buttons, Character, Intent, Mode, Profile, Report, Tick, Tuning, impl_state};
use surefoot_tests::seeded;

/// Counts the presses of each button that the moves are shown.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    seen: [u32; 12],
}
impl_state!(Tally { seen });

impl Move for Tally {
    type Tuning = ();

    fn update(&mut self, (): &(), cx: &Context<'_>) {
        for &button in Button::ALL {
            self.seen[button as usize] += u32::from(cx.pressed(button));
        }
    }
}

/// What happens in one tick, besides the player's fingers.
#[derive(Clone, Copy, Debug)]
enum Interlude {
    Nothing,
    /// This many ticks of `Intent::IDLE` come first.
    Filler(u32),
    /// This many paused ticks come first, with the player's buttons or with filler.
    Pause(u32, bool),
    Blow,
    Teleport,
    /// The game goes back this many ticks and plays them again.
    Rollback(usize),
    /// The game goes back this many ticks and stays there.
    Rewind(usize),
}

#[derive(Clone, Copy, Debug)]
enum Finger {
    Rests,
    Toggles(Button),
    Taps(Button),
}

fn play(buttons: &'static [Button]) -> impl Strategy<Value = Vec<(Finger, Interlude)>> {
    let button = || prop::sample::select(buttons);
    let finger = prop_oneof![6 => Just(Finger::Rests), 2 => button().prop_map(Finger::Toggles), 1 => button().prop_map(Finger::Taps)];
    let interlude = prop_oneof![
        20 => Just(Interlude::Nothing),
        2 => prop_oneof![Just(1), 1..90u32].prop_map(Interlude::Filler),
        1 => (1..20u32, any::<bool>()).prop_map(|(ticks, is_live)| Interlude::Pause(ticks, is_live)),
        1 => Just(Interlude::Blow),
        1 => Just(Interlude::Teleport),
        1 => (1..8usize).prop_map(Interlude::Rollback),
        1 => (1..60usize).prop_map(Interlude::Rewind),
    ];
    prop::collection::vec((finger, interlude), 1..300)
}

fn step<M: Move<Tuning = ()>>(hero: &mut Character<M>, profile: &Profile, intent: &Intent) -> Report {
    hero.step(profile, intent, &Floor::default(), Tick::hz(60))
}

/// Moves the finger, and gives the button that it pressed.
fn work(finger: Finger, buttons: &mut Buttons) -> Option<Button> {
    // As a game does on every frame.
    for &button in Button::ALL {
        buttons.set(button, buttons.is_held(button));
    }
    match finger {
        Finger::Rests => None,
        Finger::Toggles(button) => {
            buttons.set(button, !buttons.is_held(button));
            buttons.is_held(button).then_some(button)
        }
        Finger::Taps(button) => {
            buttons.tap(button);
            Some(button)
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_moves_see_each_press_exactly_once(script in play(Button::ALL)) {
        let profile = Tuning::PARKOUR.build().unwrap();
        let mut hero = Character::at(Vec3::ZERO).with_move(Tally::default());
        let mut buttons = Buttons::NONE;
        step(&mut hero, &profile, &Intent::IDLE);
        // The state before each of the latest plain ticks, with that tick's intent.
        let mut past: Vec<(Character<Tally>, Intent)> = Vec::new();
        let mut saves = vec![hero];
        for (finger, interlude) in script {
            if let Interlude::Rewind(ticks) = interlude {
                hero = saves[saves.len().saturating_sub(ticks)];
                hero.adopt_buttons(buttons);
            }
            let mut expected = hero.own_move().seen;
            if let Some(button) = work(finger, &mut buttons) {
                expected[button as usize] += 1;
            }
            let mut intent = Intent::toward(Vec3::X).with_buttons(buttons);
            match interlude {
                Interlude::Nothing | Interlude::Rewind(_) => {}
                Interlude::Filler(ticks) => (0..ticks).for_each(|_| drop(step(&mut hero, &profile, &Intent::IDLE))),
                Interlude::Pause(ticks, is_live) => for _ in 0..ticks {
                    hero.step(&profile, if is_live { &intent } else { &Intent::IDLE }, &Floor::default(), Tick::new(0.0));
                },
                Interlude::Blow => intent = intent.struck(Blow::new([2.0, 3.0, 0.0])),
                Interlude::Teleport => hero.teleport(Vec3::Y),
                Interlude::Rollback(ticks) => {
                    let again = &past[past.len().saturating_sub(ticks)..];
                    hero = again.first().map_or(hero, |first| first.0);
                    again.iter().for_each(|(_, intent)| drop(step(&mut hero, &profile, intent)));
                }
            }
            if !matches!(interlude, Interlude::Nothing | Interlude::Blow | Interlude::Rollback(_)) {
                past.clear();
            }
            past.push((hero, intent));
            step(&mut hero, &profile, &intent);
            saves.push(hero);
            prop_assert_eq!(hero.own_move().seen, expected);
        }
    }

    /// With nothing to wait for, each press must act in its own tick, or in the first after a pause.
    #[test]
    fn a_jump_that_is_always_possible_happens_once_for_each_press(script in play(&[Button::Jump])) {
        let mut tuning = Tuning::PLATFORMER;
        tuning.jump.air_jumps = 250;
        let (profile, mut hero, mut buttons) = (tuning.build().unwrap(), Character::at(Vec3::ZERO), Buttons::NONE);
        let jumps = |report: Report| report.events().iter().filter(|event| event.kind.name() == "jumped").count();
        step(&mut hero, &profile, &Intent::IDLE);
        for (finger, interlude) in script {
            let pressed = work(finger, &mut buttons).is_some();
            let (intent, mut count) = (Intent::IDLE.with_buttons(buttons), 0);
            match interlude {
                Interlude::Filler(ticks) => (0..ticks).for_each(|_| count += jumps(step(&mut hero, &profile, &Intent::IDLE))),
                Interlude::Pause(ticks, _) => (0..ticks).for_each(|_| drop(hero.step(&profile, &intent, &Floor::default(), Tick::new(0.0)))),
                Interlude::Teleport => hero.teleport(Vec3::Y),
                _ => {}
            }
            prop_assert_eq!(count + jumps(step(&mut hero, &profile, &intent)), usize::from(pressed));
        }
    }

    #[test]
    fn a_press_in_a_stun_acts_only_if_its_buffer_outlasts_the_stun(early in 0..30u32, filler in any::<bool>(), dash in any::<bool>()) {
        let (button, mode) = if dash { (Button::Dash, Mode::Dash) } else { (Button::Jump, Mode::Jump) };
        let (profile, mut hero, mut buttons) = (Tuning::PARKOUR.build().unwrap(), Character::at(Vec3::ZERO), Buttons::NONE);
        step(&mut hero, &profile, &Intent::IDLE.struck(Blow::new(Vec3::X).stunning(1.0)));
        let mut acted = false;
        // The stun takes ticks 0 to 59, and both buffers last for 12.
        for tick in 1..70 {
            if tick == 60 - early {
                buttons.tap(button);
            }
            let intent = if filler && tick > 60 - early && tick % 2 == 0 { Intent::IDLE } else { Intent::IDLE.with_buttons(buttons) };
            acted |= step(&mut hero, &profile, &intent).mode == mode;
        }
        prop_assert_eq!(acted, early < 12);
    }
}

fn presses(intents: impl IntoIterator<Item = (Buttons, u32)>, button: Button) -> u32 {
    let profile = Tuning::ADVENTURE.build().unwrap();
    let mut hero = Character::at(Vec3::ZERO).with_move(Tally::default());
    for (buttons, ticks) in [(Buttons::NONE, 1)].into_iter().chain(intents) {
        (0..ticks).for_each(|_| drop(step(&mut hero, &profile, &Intent::IDLE.with_buttons(buttons))));
    }
    hero.own_move().seen[button as usize]
}

#[test]
fn a_first_press_is_not_repeated_by_a_lost_packet_or_a_menu() {
    let (mut held, mut tapped) = (Buttons::NONE, Buttons::NONE);
    held.set(Button::Dash, true);
    tapped.tap(Button::Dash);
    for (buttons, before, gap) in [(held, 1, 1), (held, 50, 1), (tapped, 1, 1), (tapped, 2, 600)] {
        assert_eq!(presses([(buttons, before), (Buttons::NONE, gap), (buttons, 9)], Button::Dash), 1);
    }
}

#[test]
fn buttons_that_are_made_afresh_for_each_tick_press_every_time() {
    let fresh = |change: fn(&mut Buttons)| {
        let mut buttons = Buttons::NONE;
        change(&mut buttons);
        buttons
    };
    let (down, up) = (fresh(|it| it.set(Button::Jump, true)), fresh(|it| it.set(Button::Jump, false)));
    for press in [
        [(Buttons::NONE.holding(Button::Jump), 5), (Buttons::NONE, 1)],
        [(down, 5), (up, 1)],
        [(down, 5), (Buttons::NONE, 2)],
        [(fresh(|it| it.tap(Button::Jump)), 1), (Buttons::NONE, 2)],
    ] {
        assert_eq!(presses(press.repeat(3), Button::Jump), 3, "{press:?}");
    }
}

#[test]
fn a_plain_restore_presses_what_came_after_the_snapshot() {
    let (profile, mut hero, mut buttons) =
        (Tuning::ADVENTURE.build().unwrap(), Character::at(Vec3::ZERO), Buttons::NONE);
    step(&mut hero, &profile, &Intent::IDLE);
    buttons.tap(Button::Dash);
    let (live, mut adopted) = (Intent::IDLE.with_buttons(buttons), hero);
    adopted.adopt_buttons(buttons);
    assert_eq!(
        [step(&mut hero, &profile, &live).mode, step(&mut adopted, &profile, &live).mode],
        [Mode::Dash, Mode::Idle]
    );
}

#[test]
fn adopting_drops_what_was_pressed_in_a_pause() {
    let profile = Tuning::ADVENTURE.build().unwrap();
    for (button, mode) in [(Button::Jump, Mode::Jump), (Button::Dash, Mode::Dash)] {
        let (mut hero, mut buttons) = (Character::at(Vec3::ZERO), Buttons::NONE);
        step(&mut hero, &profile, &Intent::IDLE);
        buttons.tap(button);
        let live = Intent::IDLE.with_buttons(buttons);
        hero.step(&profile, &live, &surefoot::world::Floor::default(), Tick::new(0.0));
        let mut adopted = hero;
        adopted.adopt_buttons(buttons);
        assert_eq!(step(&mut hero, &profile, &live).mode, mode);
        assert_eq!(step(&mut adopted, &profile, &live).mode, Mode::Idle);
    }
}
