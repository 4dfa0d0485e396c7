//! Stepping drivers together, so that they keep out of each other.

use alloc::boxed::Box;
use alloc::vec::Vec;

use surefoot::agent::AgentProfile;
use surefoot::math::Vec3;
use surefoot::steering::{Path, Repeat};
use surefoot::{Intent, Profile};
use surefoot_adapter::nav::Mesh;
use surefoot_adapter::{Brief, Errand, NavPlanner, Performer, Planner, Repertoire, Roster, Throng};

use crate::allocator;
use crate::clips::SfClips;
use crate::driver::SfDriver;
use crate::error::{Outcome, SfError, SfStatus, exported};
use crate::host_world::{SfWorld, with_world};
use crate::intent::{SfIntent, SfVec3, tick};
use crate::level::SfNavmesh;
use crate::memory::{
    array, check_room, free, get, get_mut, get_optional, init, opaque, plain, read, read_nth,
};
use crate::report::SfReport;
use crate::tuning::{AnyProfile, SfTuning};

/// The storage in which drivers are stepped together. It owns memory, so do not copy it, and end with `sf_crowd_free`.
#[repr(C)]
pub struct SfCrowd {
    pub size: u32,
    stamp: u32,
    room: [u64; 3],
}

opaque!(SfCrowd holds Box<Storage>, stamped b"crwd");

/// Kept from tick to tick, so that a steady tick allocates nothing.
#[derive(Default)]
pub(crate) struct Storage {
    throng: Throng,
    /// Empty between calls, since they borrow the caller's memory.
    orders: Vec<Order>,
    addresses: Vec<usize>,
    points: Vec<Vec3>,
}

/// What a driver's agent is to do.
#[repr(C)]
pub enum SfErrand {
    /// It has no agent, and its intent steers it.
    None = 0,
    Rest = 1,
    /// Go to `goal`.
    Go = 2,
    /// Keep up with `goal`, which moves, and go as near as the navmesh allows.
    Chase = 3,
    /// Visit `points`, round and round.
    Patrol = 4,
}

/// What one driver is told in one tick. The first two pointers are always needed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfOrder {
    pub size: u32,
    /// An `SfErrand`.
    pub errand: u32,
    pub driver: *mut SfDriver,
    /// A character's.
    pub tuning: *const SfTuning,
    /// An agent's, which any errand needs. With no errand, giving one lets the gaits' root motion move the body.
    pub agent_tuning: *const SfTuning,
    pub clips: *const SfClips,
    /// Without one, an agent goes straight.
    pub navmesh: *const SfNavmesh,
    /// A player's stick and buttons, or a blow for anyone.
    pub intent: *const SfIntent,
    /// Filled with what the step did.
    pub report: *mut SfReport,
    pub points: *const SfVec3,
    pub point_count: usize,
    pub goal: SfVec3,
    /// Whether it keeps facing the point `face`, whichever way it goes.
    pub has_face: u32,
    pub face: SfVec3,
}

plain!(SfOrder up to face: SfVec3);

/// An order whose pointers have been checked. Its references last only through the call.
struct Order {
    given: SfOrder,
    performer: *mut Performer,
    profile: &'static Profile,
    agent: Option<&'static AgentProfile>,
    clips: Option<&'static Repertoire>,
    navmesh: Option<&'static Mesh<'static>>,
    intent: Intent,
    points: &'static [SfVec3],
}

impl Order {
    /// # Safety
    /// The order's pointers keep the crate's contract.
    unsafe fn checked(given: SfOrder) -> Outcome<Self> {
        if given.errand > SfErrand::Patrol as u32 {
            return Err(SfStatus::BadValue.because(format_args!("{} is no SfErrand", given.errand)));
        }
        if given.errand != SfErrand::None as u32 && given.agent_tuning.is_null() {
            return Err(SfStatus::BadPointer.because("an order with an errand needs an `agent_tuning`"));
        }
        if given.errand == SfErrand::Patrol as u32 && given.point_count == 0 {
            return Err(SfStatus::BadValue.because("a patrol needs `points`"));
        }
        // SAFETY: by the caller's contract. The performer stays a pointer until it is known that no other order has it.
        unsafe {
            if !given.report.is_null() {
                check_room(given.report)?;
            }
            if given.clips.is_null() && get(given.driver)?.is_acting() {
                return Err(SfStatus::BadPointer
                    .because("an order for a driver with an action to play needs `clips`"));
            }
            let points = array(given.points, given.point_count, "the points")?;
            for point in points.iter().chain([&given.goal, &given.face]) {
                point.finite("a point of an order")?;
            }
            Ok(Self {
                given,
                performer: &raw mut **get_mut(given.driver)?,
                profile: get(given.tuning)?.character()?,
                agent: get_optional(given.agent_tuning)?.map(AnyProfile::agent).transpose()?,
                clips: get_optional(given.clips)?.map(|clips| &clips.repertoire),
                navmesh: get_optional(given.navmesh)?,
                intent: if given.intent.is_null() { Intent::IDLE } else { read(given.intent)?.checked()? },
                points,
            })
        }
    }

    fn errand<'a>(&self, points: &'a mut Vec<Vec3>) -> Option<Errand<'a>> {
        points.clear();
        points.extend(self.points.iter().map(|point| point.get()));
        match self.given.errand {
            errand if errand == SfErrand::Rest as u32 => Some(Errand::Rest),
            errand if errand == SfErrand::Go as u32 => Some(Errand::Go(self.given.goal.get())),
            errand if errand == SfErrand::Chase as u32 => Some(Errand::Chase(self.given.goal.get())),
            errand if errand == SfErrand::Patrol as u32 => {
                Some(Errand::Patrol(Path::new(points).repeating(Repeat::Loop)))
            }
            _ => None,
        }
    }
}

/// Orders of which no two have the same performer.
struct Distinct<'a>(&'a [Order]);

impl Roster for Distinct<'_> {
    type Move = ();

    fn count(&self) -> usize {
        self.0.len()
    }

    fn performer(&mut self, index: usize) -> (&mut Performer, &Profile) {
        // SAFETY: no other order has this performer, and borrowing `self` keeps it from being taken twice at once.
        (unsafe { &mut *self.0[index].performer }, self.0[index].profile)
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_crowd_init(crowd: *mut SfCrowd, error: *mut SfError) -> SfStatus {
    exported!(error, { allocator::require().and_then(|()| init(crowd, Box::default())) })
}

/// Does nothing to null, or to a crowd that has not been initialised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_crowd_free(crowd: *mut SfCrowd) {
    // SAFETY: by the crate's contract.
    unsafe { free(crowd) }
}

/// Moves the driver of each order for a tick of `seconds`, after the world has moved. They cannot enter each other. Their
/// order settles ties, so keep it the same on every peer. If any order is refused, nobody moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_crowd_step(
    crowd: *mut SfCrowd,
    orders: *const SfOrder,
    count: usize,
    world: *const SfWorld,
    seconds: f32,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let (storage, tick) = (&mut **get_mut(crowd)?, tick(seconds)?);
        let gathered = (0..count)
            .try_for_each(|index| Order::checked(read_nth(orders, index)?).map(|it| storage.orders.push(it)));
        let stepped = gathered
            .and_then(|()| storage.check_distinct())
            .and_then(|()| with_world(world, |world| storage.step(world, tick)));
        storage.orders.clear();
        stepped
    })
}

impl Storage {
    fn check_distinct(&mut self) -> Outcome {
        self.addresses.clear();
        self.addresses.extend(self.orders.iter().map(|order| order.performer.addr()));
        self.addresses.sort_unstable();
        if self.addresses.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(SfStatus::BadPointer.because("two orders have the same driver"));
        }
        Ok(())
    }

    fn step(&mut self, world: &dyn surefoot::world::World, tick: surefoot::Tick) -> Outcome {
        let mut roster = Distinct(&self.orders);
        let up = if roster.count() > 0 { roster.performer(0).0.character.body().up() } else { Vec3::Y };
        let crowd = self.throng.begin_tick(&mut roster, world, up, tick);
        for (index, order) in self.orders.iter().enumerate() {
            let neighbours = crowd.as_ref().map(|crowd| crowd.neighbours(index));
            let planner = order.navmesh.map(|mesh| NavPlanner::new(*mesh).walking_in(world));
            let mut brief = Brief::new(order.profile);
            brief.repertoire = order.clips;
            brief.errand = order.agent.zip(order.errand(&mut self.points));
            brief.stick_root_motion = order.agent;
            brief.planner = planner.as_ref().map(|planner| planner as &dyn Planner);
            brief.neighbours = neighbours.as_ref();
            brief.face = (order.given.has_face != 0).then_some(order.given.face.get());
            let report = roster.performer(index).0.step(&brief, order.intent, world, tick);
            if !order.given.report.is_null() {
                // SAFETY: the order has been checked.
                unsafe { init(order.given.report, report.clone())? };
            }
        }
        Ok(())
    }
}
