use crate::desk::{Desk, FLOOR, WALK};

#[test]
fn a_bad_scenario_is_refused_with_the_file_the_place_and_the_cure() {
    for (from, to, message) in [
        ("spawn", "spwan", "line 7: unknown key `spwan`: did you mean `spawn`?"),
        ("move = [1, 0, 0]", "hold = ['jmup']", "line 8: unknown name `jmup`: did you mean `jump`?"),
        ("[0, 0, 0]", "[0, 0]", "line 7: invalid length 2, expected three finite numbers"),
        ("[0, 0, 0]", "[0, nan, 0]", "expected three finite numbers"),
        ("[0, 0, 0]", "[0, 1e9, 0]", "character[0]: spawn is [0, 1000000000, 0]"),
        ("rate = 60", "rate = 0", "rate is 0, but must be from 1 to 10000"),
        ("rate = 60", "rate = 'fast'", "line 2: invalid type: string \"fast\", expected a number"),
        ("seconds = 2", "seconds = 1e12", "must be from 0 to 86400"),
        ("seconds = 2", "", "`seconds` is missing"),
        ("seconds = 2", "seconds = 2\nup = [0, 0, 0]", "up is [0, 0, 0]"),
        ("format = 1", "format = 3\nnew_key = 1", "format is 3"),
        ("level.obj", "gone.obj", "gone.obj: there is no such file"),
        ("'level.obj'", "'level.obj'\nscale = -1", "scale is -1"),
        ("{ at = 0,", "{ at = 1 }, { at = 0,", "put them in order"),
        ("input", "tuning = 'parcour'\ninput", "did you mean `parkour`?"),
        ("input", "tuning = { body.radius = 2 }\ninput", "body.height is 1.8, but must be from 4"),
    ] {
        let refusal = Desk::new().with("s.toml", WALK.replace(from, to)).refusal("run s.toml");
        assert!(refusal.contains("s.toml") && refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_bad_level_is_refused_with_its_line() {
    for (level, message) in [
        (format!("{FLOOR}f 1 2 9\n"), "level.obj: line 6: a face uses vertex 9"),
        (format!("{FLOOR}f 0 1 2\n"), "level.obj: line 6: a face uses vertex 0"),
        (FLOOR.replace("v 50 0 50", "v 50 0,5 50"), "level.obj: line 3: a vertex needs three numbers"),
        (FLOOR.replace("v 50 0 50", "v 50 nan 50"), "must be finite"),
        ("solid cube".to_owned(), "it has no triangles"),
        ("glTF\u{2}\0\0\0\0\0\0\0\u{7f}\0\0\0JSON{".to_owned(), "cut short"),
        (FLOOR.to_owned() + &"f 1 2 3 4 1 2 3 4 1 2 3 4\n".repeat(400_001), "limit of 4000000 triangles"),
    ] {
        let refusal = Desk::new().with("s.toml", WALK).with("level.obj", level).refusal("run s.toml");
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_failed_run_leaves_every_file_as_it_was() {
    let desk = Desk::new().with("s.toml", WALK).with("t.csv", "precious");
    assert!(desk.refusal("run s.toml --trace t.csv --plot missing/p.svg").contains("folder does not exist"));
    for clash in ["--trace ./s.toml", "--plot level.obj", "--trace t.csv --plot t.csv"] {
        assert!(desk.refusal(&format!("run s.toml {clash}")).contains("choose another name"));
    }
    assert_eq!([desk.read("s.toml"), desk.read("level.obj"), desk.read("t.csv")], [WALK, FLOOR, "precious"]);
    assert_eq!(desk.path("").read_dir().unwrap().count(), 3);
}

#[test]
fn with_json_a_refusal_is_one_object_too() {
    let output = Desk::new().run("run gone.toml --json");
    assert!(serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["error"].is_string());
}
