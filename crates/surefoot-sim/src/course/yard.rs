//! The course's triangles.

use crate::geometry::Geometry;

/// The course: 56 by 38 m, with +Y up and the floor at zero.
pub fn geometry() -> Geometry {
    let mut yard = Geometry::default();
    // The floor goes round a pool.
    yard.add_box("floor", [-6.0, -4.0, -6.0], [50.0, 0.0, 22.0])
        .add_box("floor", [-6.0, -4.0, 22.0], [10.0, 0.0, 32.0])
        .add_box("floor", [23.0, -4.0, 22.0], [50.0, 0.0, 32.0])
        .add_box("floor", [10.0, -4.0, 30.0], [23.0, 0.0, 32.0])
        .add_box("basin", [10.0, -4.0, 22.0], [23.0, -3.5, 30.0])
        .add_box("water", [10.0, -3.5, 22.0], [23.0, -0.3, 30.0])
        .add_box("fence", [-7.0, -4.0, -7.0], [51.0, 3.0, -6.0])
        .add_box("fence", [-7.0, -4.0, 32.0], [51.0, 3.0, 33.0])
        .add_box("fence", [-7.0, -4.0, -6.0], [-6.0, 3.0, 32.0])
        .add_box("fence", [50.0, -4.0, -6.0], [51.0, 3.0, 32.0]);

    // Along +X: stairs, a gap, a ramp and a low tunnel.
    for step in 0..6u8 {
        let (x, y) = (5.0 + 0.4 * f32::from(step), 0.25 * f32::from(step));
        yard.add_box("stairs", [x, y, -2.0], [12.0, y + 0.25, 2.0]);
    }
    yard.add_prism("ramp", &[(16.0, 0.0), (26.0, 0.0), (20.0, 1.5), (16.0, 1.5)], (-2.0, 2.0))
        .add_box("tunnel", [33.0, 1.2, -2.0], [40.0, 1.6, 2.0])
        .add_box("tunnel", [33.0, 0.0, -2.0], [40.0, 1.2, -1.6])
        .add_box("tunnel", [33.0, 0.0, 1.6], [40.0, 1.2, 2.0]);

    // Along the north fence, a line to take at speed: two vaults, a ramp, a bar to slide under and two walls.
    yard.add_box("hurdle", [0.0, 0.0, -6.0], [0.2, 0.9, -3.0])
        .add_box("hurdle", [5.0, 0.0, -6.0], [7.0, 1.1, -3.0])
        .add_prism("kicker", &[(11.0, 0.0), (14.0, 0.0), (14.0, 0.9)], (-6.0, -3.0))
        .add_box("bar", [24.5, 1.2, -6.0], [26.0, 3.0, -3.0])
        .add_box("wall_run", [29.0, 0.0, -6.0], [38.0, 6.0, -5.3])
        .add_box("wall_run", [38.0, 0.0, -2.6], [44.0, 6.0, -2.2]);

    // Along +Z: an alley to run along. Along -X: a ledge, a tower to climb, and the pool.
    yard.add_box("wall_run", [44.9, 0.0, 4.0], [45.7, 5.0, 17.0])
        .add_box("wall_run", [36.0, 0.0, 10.0], [36.8, 5.0, 17.0])
        .add_box("ledge", [27.0, 0.0, 23.0], [33.0, 3.7, 29.0])
        .add_box("climb", [23.0, 0.0, 24.0], [27.0, 7.0, 28.0]);

    // The middle is for playing: crates, pillars and shelves to jump up through.
    for (index, height) in [(0.0, 0.8), (1.0, 1.6), (2.0, 2.6)] {
        yard.add_box("crate ledge", [8.0 + 3.0 * index, 0.0, 8.0], [10.0 + 3.0 * index, height, 10.0]);
        yard.add_box("pillar", [21.0 + 4.0 * index, 0.0, 8.0], [22.0 + 4.0 * index, 4.0, 9.0]);
        let shelf = 1.5 + 1.5 * index;
        yard.add_box("one_way", [8.0 + 3.0 * index, shelf - 0.1, 15.0], [12.0 + 3.0 * index, shelf, 18.0]);
    }

    // A leap from the tower would clear the fence, so an unseen barrier stands on it.
    let barrier = "barrier camera_ignore";
    yard.add_box(barrier, [-7.0, 3.0, -7.0], [51.0, 20.0, -6.0])
        .add_box(barrier, [-7.0, 3.0, 32.0], [51.0, 20.0, 33.0])
        .add_box(barrier, [-7.0, 3.0, -6.0], [-6.0, 20.0, 32.0])
        .add_box(barrier, [50.0, 3.0, -6.0], [51.0, 20.0, 32.0]);
    yard
}
