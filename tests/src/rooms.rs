//! Random rooms, doors and goals, and an independent check of which goals can be reached.

use glam::Vec3;

use crate::town::{Map, Town, at};

/// Numbers from a seed.
struct Dice(u32, u32);

impl Dice {
    fn within(&mut self, low: f32, high: f32) -> f32 {
        self.1 += 1;
        let bits = surefoot::state::hash(&[self.0, self.1, 3]) >> 40;
        low + (high - low) * bits as f32 / (1 << 24) as f32
    }

    fn chance(&mut self, share: f32) -> bool {
        self.within(0.0, 1.0) < share
    }

    /// A place on `map` with room for a body, at least `apart` from each of `taken`.
    fn place(&mut self, map: &Map, taken: &[Vec3], apart: f32) -> Vec3 {
        let [min, max] = map.floor;
        loop {
            let place = at(self.within(min.x, max.x), self.within(min.z, max.z));
            if map.clearance(place) > 0.6 && taken.iter().all(|other| other.distance(place) > apart) {
                return place;
            }
        }
    }
}

/// Two to four rooms in a row, with doors, passages and pillars, and 2 to 60 agents. Some goals are shared or stood on.
pub fn random_town(seed: u32) -> Town {
    let dice = &mut Dice(seed, 0);
    let walls = dice.within(1.0, 4.0) as u32;
    let half_length = 4.5 * (walls + 1) as f32;
    let half_width = dice.within(5.0, 8.0);
    let mut map = Map::open(half_length, half_width);
    for wall in 1..=walls {
        let thickness = if dice.chance(0.3) { dice.within(1.0, 4.0) } else { 0.3 };
        let mut door =
            |low: f32, high: f32| (dice.within(low, high) * (half_width - 1.5), dice.within(1.15, 2.6));
        let doors = [door(-1.0, -0.5), door(0.5, 1.0), door(-1.0, 1.0)];
        let doors = if dice.chance(0.4) { &doors[..2] } else { &doors[2..] };
        map = map.wall(9.0 * wall as f32 - half_length, thickness, doors);
    }
    for _ in 0..dice.within(0.0, 4.0) as u32 {
        let middle = dice.place(&map, &[], 0.0);
        let half = at(dice.within(0.2, 0.8), dice.within(0.2, 0.8));
        if map.clearance(middle) > half.length() + 1.2 {
            map = map.block(middle - half, middle + half);
        }
    }

    let mut town = Town::on(map).at_speed(dice.within(1.4, 5.0));
    town.rate = if dice.chance(0.5) { 30 } else { 60 };
    if dice.chance(0.5) {
        town = town.with_gaits();
    }
    let count = dice.within(2.0, 61.0) as usize;
    let has_rivals = dice.chance(0.3);
    let (mut spawns, mut goals) = (Vec::new(), Vec::new());
    for _ in 0..count {
        let spawn = dice.place(&town.map, &spawns, 0.85);
        spawns.push(spawn);
        let goal = match goals.first() {
            Some(_) if has_rivals && dice.chance(0.08) => {
                town.stand(spawn);
                continue;
            }
            Some(first) if has_rivals && dice.chance(0.15) => *first,
            _ => dice.place(&town.map, &goals, 0.9),
        };
        goals.push(goal);
        town.send(spawn, goal);
    }
    town
}

/// Whether a body could walk between two places with room to spare, past `bodies`. It floods a fine grid.
pub fn is_open(map: &Map, bodies: &[Vec3], from: Vec3, to: Vec3) -> bool {
    const CELL: f32 = 0.05;
    let cell_of = |point: Vec3| ((point.x / CELL).round() as i32, (point.z / CELL).round() as i32);
    let is_free = |(x, z): (i32, i32)| {
        let point = at(x as f32, z as f32) * CELL;
        // At either end, it is enough that the body fits.
        let spare = if point.distance(from) < 0.2 {
            -CELL
        } else if point.distance(to) < 0.2 {
            0.0
        } else {
            0.12
        };
        map.clearance(point) > 0.4 + spare
            && bodies.iter().all(|body| body.with_y(0.0).distance(point) > 0.8 + spare)
    };
    let mut seen = std::collections::HashSet::from([cell_of(from)]);
    let mut open = vec![cell_of(from)];
    while let Some((x, z)) = open.pop() {
        let next = [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)];
        open.extend(
            next.into_iter()
                .filter(|cell| !seen.contains(cell) && is_free(*cell))
                .collect::<Vec<_>>()
                .into_iter()
                .filter(|cell| seen.insert(*cell)),
        );
    }
    seen.contains(&cell_of(to)) && bodies.iter().all(|body| body.with_y(0.0).distance(to) > 0.8)
}
