use crate::clips::walk;
use crate::desk::{Desk, FLOOR, Row, near};

const HEAD: &str = "format = 1\nseconds = 20\nlevel.file = 'level.obj'\n";

fn place(row: &Row) -> [f32; 2] {
    [row.get("x"), row.get("z")]
}

fn apart([a, b]: [[f32; 2]; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn times(rows: &[Row], event: &str) -> Vec<f32> {
    rows.iter()
        .filter(|row| row.text("events").split(' ').any(|name| name == event))
        .map(|row| row.get("time"))
        .collect()
}

/// The least distance between any two of `count` characters.
fn closest(rows: &[Row], count: usize) -> f32 {
    let pairs = |tick: &[Row]| {
        (0..count)
            .flat_map(|a| (0..a).map(move |b| [a, b]))
            .map(|pair| apart(pair.map(|index| place(&tick[index]))))
            .fold(9.0, f32::min)
    };
    rows.chunks(count).map(pairs).fold(9.0, f32::min)
}

fn walkers(trips: &[[f32; 4]]) -> String {
    let one = |[x, z, to_x, to_z]: &[f32; 4]| {
        format!(
            "[[character]]\nspawn = [{x}, 0, {z}]\ngoal = [{to_x}, 0, {to_z}]\ntuning.ground.speed = 1.5\n"
        )
    };
    trips.iter().map(one).collect()
}

/// A wall across x = 3 from z = -50 to 4.
fn walled() -> Desk {
    Desk::new().with("level.obj", format!("{FLOOR}v 3 0 -50\nv 3 0 4\nv 3 3 4\nv 3 3 -50\nf -4 -3 -2 -1\n"))
}

#[test]
fn a_path_passes_each_point_and_ends_at_rest_or_loops() {
    let path = "[[character]]\nspawn = [0, 0, 0]\npath = { points = [[5, 0, 0], [5, 0, 5], [0, 0, 5]], radius = 0.3, loop = false }";
    let rows = Desk::new().trace(&format!("{HEAD}{path}"));
    assert!(
        [[5.0, 0.0], [5.0, 5.0]]
            .iter()
            .all(|point| rows.iter().any(|row| apart([place(row), *point]) <= 0.3))
    );
    near(apart([place(&rows[600]), [0.0, 5.0]]) + rows[600].get("vx").abs(), 0.0, 0.002);
    assert_eq!(times(&rows, "arrived").len(), 1);
    let rows = Desk::new().trace(&format!("{HEAD}{}", path.replace("false", "true")));
    assert!(times(&rows, "arrived").is_empty() && rows[1200].text("mode") == "run");
}

#[test]
fn a_goal_is_reached_round_a_wall_even_close_to_it_and_with_any_up() {
    for goal in ["[6, 0, 0]", "[3.42, 0, -3]"] {
        let rows = walled().with("walk.bvh", walk()).trace(&format!("{HEAD}[[character]]\nspawn = [0, 0, 0]\ngoal = {goal}\ngaits = [{{ file = 'walk.bvh', scale = 0.01 }}]"));
        let [x, _, z]: [f32; 3] = serde_json::from_str(goal).unwrap();
        near(apart([place(&rows[1200]), [x, z]]), 0.0, 0.003);
        assert!(
            times(&rows, "arrived").len() == 1
                && rows.iter().all(|row| row.get("vx").hypot(row.get("vz")) < 1.25 * 1.2)
        );
    }
    let end = Desk::new().end("format = 1\nseconds = 4\nup = [0, 0, 1]\nplatform = [{ size = [20, 20, 1], position = [0, 0, -0.5] }]\ncharacter = [{ spawn = [0, 0, 0], goal = [4, 3, 0] }]");
    near((end.get("x") - 4.0).hypot(end.get("y") - 3.0), 0.0, 0.003);
}

#[test]
fn a_goal_with_no_connection_is_unreachable_and_never_an_arrival() {
    for goal in ["[70, 0, 0]", "[0, 30, 0]", "[3.1, 0, -3]"] {
        let rows = walled().trace(&format!("{HEAD}[[character]]\nspawn = [0, 0, 0]\ngoal = {goal}"));
        assert_eq!((times(&rows, "unreachable").len(), times(&rows, "arrived").len()), (1, 0), "{goal}");
    }
}

#[test]
fn an_agent_goes_on_to_its_goal_after_a_hit_and_an_action() {
    let extras = "hits = [{ at = 1, velocity = [-3, 6, -5] }]\nactions = [{ at = 3, file = 'walk.bvh', scale = 0.01 }]";
    let rows = walled()
        .with("walk.bvh", walk())
        .trace(&format!("{HEAD}{}{extras}", walkers(&[[0.0, 0.0, 6.0, 0.0]])));
    near(apart([place(&rows[180]), place(&rows[240])]), 1.2, 0.002);
    near(apart([place(&rows[1200]), [6.0, 0.0]]), 0.0, 0.003);
    assert_eq!(times(&rows, "arrived").len(), 1);
}

#[test]
fn two_who_meet_head_on_pass() {
    let rows =
        Desk::new().trace(&(HEAD.to_owned() + &walkers(&[[-5.0, 0.0, 5.0, 0.0], [5.0, 0.0, -5.0, 0.0]])));
    assert!(matches!(times(&rows, "arrived")[..], [_, last] if last < 9.0) && closest(&rows, 2) >= 0.79);
}

#[test]
fn two_each_way_cross_a_narrow_bridge() {
    let slab = |x0: i32, x1: i32, half: i32| {
        format!("v {x0} 0 -{half}\nv {x1} 0 -{half}\nv {x1} 0 {half}\nv {x0} 0 {half}\nf -4 -3 -2 -1\n")
    };
    let desk = Desk::new().with("level.obj", slab(-12, -4, 5) + &slab(-4, 4, 1) + &slab(4, 12, 5));
    for [near, far, side] in [[6.0, 6.0, 1.0], [6.0, 7.5, 0.0], [5.0, 8.0, 2.5], [7.0, 7.0, 0.5]] {
        let trips = [
            [-near, side, 10.0, 2.0],
            [-far, -side, 10.0, -2.0],
            [near, side, -10.0, 2.0],
            [far, -side, -10.0, -2.0],
        ];
        let rows = desk.trace(&(HEAD.replace("20", "30") + &walkers(&trips)));
        assert_eq!(times(&rows, "arrived").len(), 4, "{trips:?}");
        assert!(
            closest(&rows, 4) >= 0.79
                && rows.iter().all(|row| row.get("x").abs() > 4.0 || row.get("z").abs() <= 0.6)
        );
    }
}

#[test]
fn an_agent_goes_round_a_standing_group_and_a_player_cannot_push_through_it() {
    let cup = [(0.0, 0.0), (0.0, 0.9), (0.0, -0.9), (-0.6, 1.6), (-0.6, -1.6), (-1.4, 2.0), (-1.4, -2.0)];
    let group: String = cup.iter().map(|(x, z)| format!("[[character]]\nspawn = [{x}, 0, {z}]\n")).collect();
    let rows = Desk::new().trace(&(HEAD.to_owned() + &group + &walkers(&[[-6.0, 0.1, 4.0, 0.0]])));
    assert!(matches!(times(&rows, "arrived")[..], [time] if time < 11.0) && closest(&rows, 8) >= 0.79);

    let player =
        "[[character]]\nspawn = [-6, 0, 0.1]\ntuning = 'parkour'\ninput = [{ at = 0, move = [1, 0, 0] }]";
    let rows = Desk::new().trace(&(HEAD.to_owned() + &group + player));
    assert!(closest(&rows, 8) >= 0.799);
    near(rows.last().unwrap().get("x"), -(0.64f32 - 0.45 * 0.45).sqrt(), 0.002);
}

#[test]
fn a_ring_of_agents_swaps_sides_the_same_in_any_order() {
    let mut trips: Vec<_> = (0..16)
        .map(|index| (index as f32 * std::f32::consts::FRAC_PI_8).sin_cos())
        .map(|(z, x)| [6.0 * x, 6.0 * z, -6.0 * x, -6.0 * z])
        .collect();
    let rows = Desk::new().trace(&(HEAD.replace("20", "30") + &walkers(&trips)));
    assert!(times(&rows, "arrived").len() == 16 && closest(&rows, 16) >= 0.79);
    trips.reverse();
    let other = Desk::new().trace(&(HEAD.replace("20", "30") + &walkers(&trips)));
    assert!(
        rows.chunks(16).zip(other.chunks(16)).all(|(a, b)| a.iter().map(place).eq(b.iter().rev().map(place)))
    );
}

#[test]
fn a_taken_goal_is_one_blocked_event_and_a_status() {
    let cast = walkers(&[[-5.0, 0.0, 0.0, 0.0]]) + "[[character]]\nspawn = [0, 0, 0]";
    let rows = Desk::new().trace(&(HEAD.to_owned() + &cast));
    assert_eq!((times(&rows, "blocked").len(), rows[2400].text("status")), (1, "blocked"));
    near(rows[2400].get("x"), -0.8, 0.05);
}

#[test]
fn a_chaser_follows_a_character_round_a_wall_and_both_face_what_they_are_told() {
    let cast = "[[character]]
        spawn = [6, 0, 0]
        face = [1000, 0, 0]
        input = [{ at = 0, move = [0, 0, -0.3] }, { at = 5 }]
        [[character]]
        spawn = [0, 0, 0]
        goal = { character = 0 }
        face = { character = 0 }
        agent.route.stop_distance = 2";
    let rows = walled().trace(&(HEAD.to_owned() + cast));
    let [quarry, chaser] = [&rows[2400], &rows[2401]];
    near(apart([place(quarry), place(chaser)]), 2.0, 0.02);
    near(chaser.get("facing_z"), (quarry.get("z") - chaser.get("z")) / 2.0, 0.01);
    assert!(chaser.get("x") > 3.0 && chaser.text("status") == "arrived" && quarry.get("facing_x") > 0.999);
}

#[test]
fn those_who_share_a_ring_stand_evenly_round_their_quarry() {
    let attacker =
        |z: i32| format!("[[character]]\nspawn = [-8, 0, {z}]\ngoal = {{ character = 0, ring = 2 }}\n");
    let cast: String = (0..4).map(attacker).collect();
    let rows = Desk::new().trace(&format!("{HEAD}[[character]]\nspawn = [0, 0, 0]\n{cast}"));
    let end = &rows[rows.len() - 4..];
    end.iter().for_each(|row| near(apart([place(row), [0.0, 0.0]]), 2.0, 0.02));
    near(closest(end, 4), 8f32.sqrt(), 0.05);
}

#[test]
fn a_target_that_is_no_other_character_is_refused() {
    for (line, cause) in [
        ("goal = { character = 2 }", "from 0 to 1"),
        ("goal = { character = 0.5 }", "whole number"),
        ("face = { character = 1 }", "this character itself"),
        ("face = { character = 0, ring = 1 }", "only a `goal`"),
        ("goal = { charcter = 0 }", "charcter"),
        ("goal = 'hero'", "{ character = 0 }"),
    ] {
        let text =
            format!("{HEAD}[[character]]\nspawn = [0, 0, 0]\n[[character]]\nspawn = [2, 0, 0]\n{line}");
        let message = Desk::new().with("scene.toml", text).refusal("run scene.toml");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_agent_that_is_struck_while_it_swims_goes_on() {
    for depth in [2.0, 4.0] {
        // Both banks slope at 1 in 2 down to a level bed.
        let profile = [
            (-20.0, 0.0),
            (-12.0, 0.0),
            (2.0 * depth - 12.0, -depth),
            (12.0 - 2.0 * depth, -depth),
            (12.0, 0.0),
            (20.0, 0.0),
        ];
        let strip = |ends: &[(f32, f32)]| {
            let [(x0, y0), (x1, y1)] = [ends[0], ends[1]];
            format!("v {x0} {y0} -4\nv {x1} {y1} -4\nv {x1} {y1} 4\nv {x0} {y0} 4\nf -4 -3 -2 -1\n")
        };
        let desk = Desk::new().with("level.obj", profile.windows(2).map(strip).collect::<String>());
        let rows = desk.trace(&format!(
            "{HEAD}[[platform]]\nsize = [24, 6, 8]\nposition = [0, -3.1, 0]\ntags = ['water']
            [[character]]\nspawn = [-14, 0, 0]\ngoal = [14, 0, 0]\ntuning.ground.speed = 3
            hits = [{{ at = 4.5, velocity = [0, 0, 1], stun = 0.1 }}]"
        ));
        assert_eq!((rows[265].text("mode"), times(&rows, "arrived").len()), ("swim", 1), "{depth}");
    }
}

#[test]
fn a_chaser_stands_still_beside_one_who_jumps_or_rides_a_lift_with_it() {
    let jumps: String =
        (3..12).map(|at| format!("{{ at = {at}, hold = ['jump'] }}, {{ at = {at}.6 }}, ")).collect();
    let lift = "[[platform]]
        size = [3.5, 0.2, 3.5]
        keys = [{ at = 4, position = [0, 0.1, 0] }, { at = 9, position = [0, 5, 0] }]\n";
    for (platform, input, height) in [("", &*jumps, 0.0), (lift, "", 5.1)] {
        let rows = Desk::new().trace(&format!(
            "{HEAD}{platform}[[character]]\nspawn = [0, 0.2, 0]\ninput = [{input}]
            [[character]]\nspawn = [-6, 0, 0]\ngoal = {{ character = 0 }}\nagent.route.stop_distance = 1.2"
        ));
        let rest = place(&rows[2 * 180 + 1]);
        near(apart([rest, [0.0, 0.0]]), 1.2, 0.01);
        rows[2 * 180 + 1..].iter().step_by(2).for_each(|row| near(apart([place(row), rest]), 0.0, 0.001));
        near(rows[2401].get("y"), height, 0.01);
        assert_eq!(times(&rows, "arrived").len(), 1);
    }
}

#[test]
fn one_on_a_path_has_an_agent_at_rest_step_out_of_a_passage() {
    let wall = |z: f32| format!("[[platform]]\nsize = [3, 3, 4]\nposition = [0, 1.5, {z}]\n");
    let cast = walkers(&[[2.0, 0.0, 1.0, 0.0]])
        + "[[character]]\nspawn = [-9, 0, 0]\npath.points = [[9, 0, 0]]\ntuning.ground.speed = 2";
    let rows = Desk::new().trace(&(HEAD.to_owned() + &wall(2.6) + &wall(-2.6) + &cast));
    near(rows[2400].get("x"), 1.0, 0.02);
    near(rows[2401].get("x"), 9.0, 0.02);
}
