//! A world that writes its answers down, and one that reads them back.

use std::cell::{Cell, RefCell};

use glam::Vec3;
use surefoot::state::State;
use surefoot::world::{
    ColliderId, Contact, Encounter, Hit, Material, Movement, Overlap, Ray, Region, Room, Surface, Sweep,
    Tags, Water, World,
};

use super::words::{Reader, Writer};

/// Each answer begins with the number of its question.
#[derive(Clone, Copy)]
enum Question {
    Sweep = 1,
    Contact,
    Ray,
    Movement,
    Water,
    Facts,
    Room,
    Mover,
    Material,
    WaterVolume,
}

/// A world's tags and its stamp. They do not change within a step, so they are written once for the world and once for
/// its view of what is near.
type Facts = (Tags, Option<u64>);

/// Passes each query on to `world`, and writes its answer in `notes`.
pub(super) struct RecordingWorld<'a> {
    world: &'a dyn World,
    notes: &'a RefCell<Writer>,
    facts: Facts,
}

impl<'a> RecordingWorld<'a> {
    pub(super) fn new(world: &'a dyn World, notes: &'a RefCell<Writer>) -> Self {
        let (_, facts) = notes.borrow_mut().put((Question::Facts as u32, (world.tags(), world.stamp())));
        Self { world, notes, facts }
    }

    fn note<S: State>(&self, question: Question, answer: S) -> S {
        self.notes.borrow_mut().put((question as u32, answer)).1
    }
}

impl World for RecordingWorld<'_> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        self.note(Question::Sweep, self.world.sweep(query))
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        self.world.contacts(query, &mut |contact| {
            self.note(Question::Contact, Some(contact)).into_iter().for_each(&mut *found)
        });
        self.note(Question::Contact, None::<Contact>);
    }

    fn ray(&self, query: &Ray) -> Option<Hit> {
        self.note(Question::Ray, self.world.ray(query))
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.note(Question::Movement, self.world.movement(collider))
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        self.note(Question::Water, self.world.water_depth(query))
    }

    /// The answers to what is asked about each mover lie between it and the next.
    fn movers(&self, query: &Encounter, found: &mut dyn FnMut(ColliderId, Movement)) {
        self.world.movers(query, &mut |collider, movement| {
            self.note(Question::Mover, Some((collider, movement)));
            found(collider, movement);
        });
        self.note(Question::Mover, None::<(ColliderId, Movement)>);
    }

    fn material(&self, surface: Surface, point: Vec3) -> Material {
        self.note(Question::Material, self.world.material(surface, point))
    }

    fn water_volume(&self, query: &Water) -> Option<Surface> {
        self.note(Question::WaterVolume, self.world.water_volume(query))
    }

    fn tags(&self) -> Tags {
        self.facts.0
    }

    fn stamp(&self) -> Option<u64> {
        self.facts.1
    }

    fn room(&self, query: &Room) -> f32 {
        self.note(Question::Room, self.world.room(query))
    }

    fn nearby(&self, region: &Region, run: &mut dyn FnMut(&dyn World)) {
        self.world.nearby(region, &mut |view| run(&RecordingWorld::new(view, self.notes)));
    }
}

/// Gives the recorded answers in their order. To a question that was not the next one recorded, it answers as an empty
/// world does.
pub(super) struct ReplayWorld<'a> {
    reader: RefCell<Reader<'a>>,
    facts: Cell<Facts>,
}

impl<'a> ReplayWorld<'a> {
    pub(super) fn new(reader: Reader<'a>) -> Self {
        let world = Self { reader: RefCell::new(reader), facts: Cell::default() };
        world.facts.set(world.recall(Question::Facts));
        world
    }

    #[cfg(test)]
    pub(super) fn bytes_left(&self) -> usize {
        self.reader.borrow().0.len()
    }

    fn next<S: State + Default>(&self, question: Question) -> Option<S> {
        let mut reader = self.reader.borrow_mut();
        reader.0.starts_with(&(question as u32).to_le_bytes()).then(|| reader.take((0u32, S::default())).1)
    }

    fn recall<S: State + Default>(&self, question: Question) -> S {
        self.next(question).unwrap_or_default()
    }
}

impl World for ReplayWorld<'_> {
    fn sweep(&self, _: &Sweep) -> Option<Hit> {
        self.recall(Question::Sweep)
    }

    fn contacts(&self, _: &Overlap, found: &mut dyn FnMut(Contact)) {
        std::iter::from_fn(|| self.recall::<Option<Contact>>(Question::Contact)).for_each(found);
    }

    fn ray(&self, _: &Ray) -> Option<Hit> {
        self.recall(Question::Ray)
    }

    fn movement(&self, _: ColliderId) -> Option<Movement> {
        self.recall(Question::Movement)
    }

    fn water_depth(&self, _: &Water) -> Option<f32> {
        self.recall(Question::Water)
    }

    fn movers(&self, _: &Encounter, found: &mut dyn FnMut(ColliderId, Movement)) {
        while let Some((collider, movement)) = self.recall::<Option<_>>(Question::Mover) {
            found(collider, movement);
        }
    }

    fn material(&self, _: Surface, _: Vec3) -> Material {
        self.recall(Question::Material)
    }

    fn water_volume(&self, _: &Water) -> Option<Surface> {
        self.recall(Question::WaterVolume)
    }

    fn tags(&self) -> Tags {
        self.facts.get().0
    }

    fn stamp(&self) -> Option<u64> {
        self.facts.get().1
    }

    fn room(&self, _: &Room) -> f32 {
        self.recall(Question::Room)
    }

    fn nearby(&self, _: &Region, run: &mut dyn FnMut(&dyn World)) {
        self.facts.set(self.next(Question::Facts).unwrap_or(self.facts.get()));
        run(self);
    }
}
