//! A summary of one character's run.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use surefoot::Mode;
use surefoot::agent::Mistakes;
use surefoot::math::Vec3;
use surefoot::motor::Warnings;
use surefoot_sim::Actor;

use crate::answer::{number, vector};

/// What one character has done.
pub(crate) struct Tally {
    position: Vec3,
    distance: f64,
    ticks: BTreeMap<Mode, u32>,
    events: BTreeMap<&'static str, u32>,
    warnings: Warnings,
    mistakes: Mistakes,
}

impl Tally {
    pub(crate) fn new(actor: &Actor<'_>) -> Self {
        Self {
            position: actor.position(),
            distance: 0.0,
            ticks: BTreeMap::new(),
            events: BTreeMap::new(),
            warnings: Warnings::NONE,
            mistakes: Mistakes::NONE,
        }
    }

    pub(crate) fn add(&mut self, actor: &Actor<'_>) {
        self.distance +=
            f64::from(std::mem::replace(&mut self.position, actor.position()).distance(actor.position()));
        *self.ticks.entry(actor.character().mode()).or_default() += 1;
        actor.events().for_each(|event| *self.events.entry(event).or_default() += 1);
        self.mistakes |= actor.mistakes();
        self.warnings |= actor.report().map_or(Warnings::NONE, surefoot::Report::warnings);
    }

    fn warnings(&self) -> Vec<&'static str> {
        self.warnings
            .named()
            .map(|(_, name)| name)
            .chain(self.mistakes.named().map(|(_, name)| name))
            .collect()
    }

    pub(crate) fn text(&self, index: usize, tick: f32) -> String {
        let modes = self.ticks.iter().map(|(mode, ticks)| format!("{mode} {:.2}", *ticks as f32 * tick));
        let events = self.events.iter().map(|(event, count)| format!("{event} {count}"));
        let mut text =
            format!("character {index} went {:.2} m and ended at {:.3}\n", self.distance, self.position);
        let warnings = self.warnings().into_iter().map(String::from).collect();
        for (label, items) in
            [("seconds", modes.collect::<Vec<_>>()), ("events", events.collect()), ("warnings", warnings)]
        {
            for (row, items) in items.chunks(8).enumerate() {
                text += &format!("  {:9}{}\n", if row == 0 { label } else { "" }, items.join(", "));
            }
        }
        text
    }

    pub(crate) fn json(&self, tick: f32) -> Value {
        let modes: BTreeMap<_, _> =
            self.ticks.iter().map(|(mode, ticks)| (mode.name(), number(*ticks as f32 * tick))).collect();
        json!({
            "position": vector(self.position),
            "distance": number(self.distance as f32),
            "seconds_in": modes,
            "events": self.events,
            "warnings": self.warnings(),
        })
    }
}
