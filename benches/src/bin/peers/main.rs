//! Times Surefoot beside its peers, with the same inputs in one run. docs/performance.md gives the method.
//!
//! Arguments: `--json`, `--bevy`, and words that a scene's name must hold.

mod agents;
mod characters;
mod chasers;
mod costs;
mod crowds;
mod numbers;
mod objects;
#[cfg(feature = "bevy")]
mod on_bevy;
#[path = "../../../../tests/navmesh/oracle.rs"]
mod oracle;
mod rapier;
mod release;
mod routes;
mod timing;

use std::error::Error;

use serde_json::{Map, Value};
use timing::Race;

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, words): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with('-'));
    let wanted = |scene: &str| words.iter().all(|word| scene.contains(word));
    let venues = characters::venues()?;
    #[cfg(feature = "bevy")]
    if flags.iter().any(|flag| flag == "--bevy") {
        return on_bevy::report(&venues, &wanted, flags.iter().any(|flag| flag == "--json"));
    }
    if let Some(flag) = flags.iter().find(|flag| *flag != "--json") {
        return Err(format!("unknown flag {flag}: use --json, or words from a scene's name").into());
    }
    let groups = [
        ("release", release::races(&venues, &wanted)?),
        ("plain", characters::plain(&venues, &wanted)?),
        ("lively", characters::lively(&venues, &wanted)?),
        ("corner", characters::corner(&wanted)?),
        ("crowds", crowds::races(&wanted)),
        ("routes", routes::races(&venues, &wanted)?),
    ];
    let costs = costs::measure(&venues, &wanted)?;
    let numbers = wanted("numbers").then(numbers::measure);
    let objects = objects::measure(&venues, &wanted)?;
    let scaling = wanted("full agents").then(agents::measure).transpose()?;
    let chase = wanted("chasers").then(chasers::measure);
    if flags.is_empty() {
        groups
            .iter()
            .filter(|(_, races)| !races.is_empty())
            .for_each(|(name, races)| print_table(name, races));
        costs.iter().for_each(|costs| println!("\n{costs}"));
        numbers.iter().for_each(|numbers| println!("\n{numbers}"));
        objects.iter().for_each(|objects| print!("\n{objects}"));
        scaling.iter().for_each(|scaling| println!("\n{scaling}"));
        chase.iter().for_each(|chase| println!("\n{chase}"));
    } else {
        let lists =
            groups.iter().map(|(name, races)| ((*name).to_owned(), races.iter().map(Race::json).collect()));
        let others = [
            ("costs", costs.map(|costs| costs.json())),
            ("numbers", numbers.map(|numbers| numbers.json())),
            ("objects", objects.map(|objects| objects.json())),
            ("agents", scaling.map(|scaling| scaling.json())),
            ("chasers", chase.map(|chase| chase.json())),
        ];
        let others = others.into_iter().filter_map(|(name, json)| Some((name.to_owned(), json?)));
        println!("{}", Value::Object(lists.chain(others).collect::<Map<_, _>>()));
    }
    Ok(())
}

fn print_table(name: &str, races: &[Race]) {
    println!("\n{name:36}{:>9}{:>11}{:>8}", "ns", "peer ns", "times");
    for race in races {
        let work: Vec<_> =
            race.work.iter().map(|(what, ours, peer)| format!("{what} {ours:.4} / {peer:.4}")).collect();
        println!(
            "{:36}{:9.0}{:11.0}{:8.2}   {}",
            race.scene,
            race.ns,
            race.peer_ns,
            race.ratio(),
            work.join(", ")
        );
    }
    let mean = (races.iter().map(|race| race.ratio().ln()).sum::<f64>() / races.len() as f64).exp();
    println!("{:56}{mean:8.2}", "geometric mean");
}
