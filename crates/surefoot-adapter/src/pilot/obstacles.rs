//! Which of the bodies that stand a search should go round.

use alloc::vec::Vec;

use surefoot::Feedback;
use surefoot::math::{Vec3, flatten};
use surefoot::state::Hasher;
use surefoot::steering::{Member, Neighbours, Stance};

use crate::Obstacle;

/// The metres round the body within which it takes note of those who stand.
const SIGHT: f32 = 8.0;
/// The metres that a route keeps from them.
const CLEARANCE: f32 = 0.015;
/// How many of the nearest are taken to be those in the way, and are the last to be forgotten.
const CULPRITS: usize = 4;
/// How many are remembered from earlier searches. Without them, an agent would pace between two blocked doors.
const REMEMBERED: usize = 8;
/// The most metres beyond the agent's radius from which a body can cover its goal.
const WIDEST: f32 = 2.0;
/// A body that has moved less than this many metres is where it was.
const SAME_PLACE: f32 = 0.05;

/// Someone who looks for a way past others.
pub(super) struct Seeker<'a> {
    pub(super) body: &'a Feedback,
    pub(super) near: &'a Neighbours<'a>,
    pub(super) goal: Vec3,
    pub(super) stop_distance: f32,
}

/// The nearest members, nearest first. Equal distances go by place, so the crowd's storage makes no difference.
struct Nearest<'a> {
    entries: [Option<([u32; 4], &'a Member)>; Obstacle::LIMIT],
}

impl<'a> Nearest<'a> {
    fn offer(&mut self, distance: f32, member: &'a Member) {
        let [x, y, z] = member.position.to_array().map(f32::to_bits);
        let key = [distance.to_bits(), x, y, z];
        let place = self.entries.partition_point(|entry| entry.is_some_and(|(known, _)| known < key));
        if let Some(later @ [_, ..]) = self.entries.get_mut(place..) {
            later.rotate_right(1);
            later[0] = Some((key, member));
        }
    }
}

impl Seeker<'_> {
    fn width(&self, member: &Member) -> f32 {
        self.body.radius + member.radius
    }

    fn apart_from_goal(&self, member: &Member) -> f32 {
        flatten(member.position - self.goal, self.body.up).length()
    }

    /// The body that has the goal, or has come as near to it as this one wants to. Nobody is pushed aside for such a goal.
    pub(super) fn owner_of_goal(&self) -> Option<&Member> {
        let owns = |member: &&Member| {
            member.stands()
                && member.claim.stance() != Stance::Waiting
                && self.apart_from_goal(member) < self.width(member) + self.stop_distance - SAME_PLACE
        };
        let there = self.near.around(self.goal, self.body.radius + WIDEST + self.stop_distance);
        there.filter(owns).min_by_key(|member| (self.apart_from_goal(member).to_bits(), member.id))
    }

    /// Replaces `obstacles`, keeping those of them that are out of sight and still there. Agents at rest are left out
    /// if it is to go `through` them.
    pub(super) fn gather(&self, through: bool, obstacles: &mut Vec<Obstacle>) {
        let counts = |member: &&Member| {
            // A quarry that it will stop short of is not in its way.
            let is_quarry = self.apart_from_goal(member) + self.width(member) <= self.stop_distance;
            member.stands() && !is_quarry && (!through || member.claim.stance() == Stance::Firm)
        };
        let position = self.body.position;
        let mut nearest = Nearest { entries: [None; Obstacle::LIMIT] };
        for member in self.near.around(position, SIGHT).filter(counts) {
            nearest.offer(member.position.distance(position), member);
        }
        let disc = |member: &Member| Obstacle::new(member.position, self.width(member) + CLEARANCE);
        let mut seen = nearest.entries.iter().flatten().map(|(_, member)| disc(member));

        obstacles.retain(|old| {
            old.position.distance(position) > 0.5 * SIGHT
                && self
                    .near
                    .around(old.position, SAME_PLACE)
                    .filter(counts)
                    .any(|member| disc(member) == *old)
        });
        obstacles.truncate(REMEMBERED);
        let remembered = obstacles.len();
        let add = |obstacles: &mut Vec<Obstacle>, obstacle: Obstacle| {
            if obstacles.len() < Obstacle::LIMIT && !obstacles.contains(&obstacle) {
                obstacles.push(obstacle);
            }
        };
        seen.by_ref().take(CULPRITS).for_each(|obstacle| add(obstacles, obstacle));
        obstacles.rotate_left(remembered);
        let owner = self.owner_of_goal().filter(counts).map(disc);
        owner.into_iter().chain(seen).for_each(|obstacle| add(obstacles, obstacle));
    }

    /// A number that changes when someone near comes to rest or leaves, or the goal is taken or freed.
    pub(super) fn signature(&self, remembered: &[Obstacle]) -> u32 {
        let mark = |member: &Member| {
            let mut hasher = Hasher::new();
            hasher.add(&((member.position / SAME_PLACE).round(), member.claim.stance() == Stance::Firm));
            (hasher.finish() >> 32) as u32
        };
        let elsewhere = remembered.iter().flat_map(|old| self.near.around(old.position, SAME_PLACE));
        let is_far = |member: &&Member| member.position.distance(self.body.position) > SIGHT;
        let all = self
            .near
            .around(self.body.position, SIGHT)
            .chain(elsewhere.filter(is_far))
            .chain(self.owner_of_goal());
        // A sum is the same in any order.
        all.filter(|member| member.stands()).map(mark).fold(0, u32::wrapping_add)
    }
}

/// Whether the way from `from` through `points` keeps out of `obstacles`. A planner is free to ignore them.
pub(super) fn is_kept_out(from: Vec3, points: &[Vec3], obstacles: &[Obstacle], body: &Feedback) -> bool {
    let starts = core::iter::once(&from).chain(points);
    starts.zip(points).all(|(start, end)| {
        let leg = *end - *start;
        obstacles.iter().all(|obstacle| {
            let share =
                surefoot::math::clamp((obstacle.position - *start).dot(leg) / leg.length_squared(), 0.0, 1.0);
            let apart = *start + leg * share - obstacle.position;
            flatten(apart, body.up).length() > obstacle.radius - SAME_PLACE
                || apart.dot(body.up).abs() > 0.5 * body.height
        })
    })
}
