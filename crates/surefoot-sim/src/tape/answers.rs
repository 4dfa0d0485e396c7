//! A world that writes its answers down, and one that reads them back.

use std::cell::RefCell;

use surefoot::state::State;
use surefoot::world::{
    ColliderId, Contact, Hit, Movement, Overlap, Ray, Region, Room, Sweep, Tags, Water, World,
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
    Tags,
    Stamp,
    Room,
}

pub(super) struct Listening<'a>(pub(super) &'a dyn World, pub(super) &'a RefCell<Writer>);

impl Listening<'_> {
    fn note<S: State>(&self, question: Question, answer: S) -> S {
        self.1.borrow_mut().put((question as u32, answer)).1
    }
}

impl World for Listening<'_> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        self.note(Question::Sweep, self.0.sweep(query))
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        self.0.contacts(query, &mut |contact| {
            self.note(Question::Contact, Some(contact)).into_iter().for_each(&mut *found)
        });
        self.note(Question::Contact, None::<Contact>);
    }

    fn ray(&self, query: &Ray) -> Option<Hit> {
        self.note(Question::Ray, self.0.ray(query))
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.note(Question::Movement, self.0.movement(collider))
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        self.note(Question::Water, self.0.water_depth(query))
    }

    fn tags(&self) -> Tags {
        self.note(Question::Tags, self.0.tags())
    }

    fn stamp(&self) -> Option<u64> {
        self.note(Question::Stamp, self.0.stamp())
    }

    fn room(&self, query: &Room) -> f32 {
        self.note(Question::Room, self.0.room(query))
    }

    fn nearby(&self, region: &Region, run: &mut dyn FnMut(&dyn World)) {
        self.0.nearby(region, &mut |view| run(&Listening(view, self.1)));
    }
}

/// To a question that was not the next one recorded, it answers as an empty world does.
pub(super) struct Reciting<'a>(pub(super) RefCell<Reader<'a>>);

impl Reciting<'_> {
    fn recall<S: State + Default>(&self, question: Question) -> S {
        let mut reader = self.0.borrow_mut();
        let is_next = reader.0.starts_with(&(question as u32).to_le_bytes());
        if is_next { reader.take((0u32, S::default())).1 } else { S::default() }
    }
}

impl World for Reciting<'_> {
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

    fn tags(&self) -> Tags {
        self.recall(Question::Tags)
    }

    fn stamp(&self) -> Option<u64> {
        self.recall(Question::Stamp)
    }

    fn room(&self, _: &Room) -> f32 {
        self.recall(Question::Room)
    }
}
