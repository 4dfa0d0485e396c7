//! `soak --lively`, and its checks.

use serde_json::Value;
use surefoot_sim::Scenario;
use surefoot_sim::soak::{FaultKind, first_fault};

use crate::checks::yard;
use crate::desk::Desk;

#[test]
fn a_lively_soak_is_the_same_on_any_number_of_threads_and_still_finds_a_hole() {
    let desk = Desk::new().with("yard.obj", yard(true));
    let [one, three] = ["1", "3"].map(|threads| {
        let mut command = desk.command("soak yard.obj --lively --steps 100000 --spawn -1,0,0 --json");
        command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
    });
    assert_eq!(one, three);
    let found: Value = serde_json::from_slice(&one).unwrap();
    assert!(found["faults"].as_array().unwrap().iter().any(|fault| fault["kind"] == "fall"), "{found}");
    // The yard is 24 m square, and a patch is 0.76 m.
    assert!(found["patches"].as_u64() > Some(500), "{found}");
}

#[test]
fn an_overlap_is_a_fault_whose_scenario_shows_it_again_and_a_crush_is_none() {
    let desk = Desk::new();
    let fault_in = |text: &str| first_fault(&Scenario::parse(text, desk.path("s.toml")).unwrap());
    let head = "format = 1\nseconds = 2\nlevel.file = 'level.obj'\n";

    let fault =
        fault_in(&format!("{head}character = [{{ spawn = [0, 0, 0] }}, {{ spawn = [0.3, 0, 0] }}]")).unwrap();
    assert_eq!(fault.kind, FaultKind::Penetration);
    assert!(fault.detail().unwrap().contains("inside character 0"));
    assert_eq!(fault_in(&fault.scenario("level.obj", 1.0)).unwrap().detail(), fault.detail());

    let press = "platform = [{ size = [9, 1, 9], position = [0, 3, 0], velocity = [0, -2, 0] }]";
    assert_eq!(fault_in(&format!("{head}{press}\ncharacter = [{{ spawn = [0, 0, 0] }}]")), None);
}
