//! Times Surefoot beside its peers, with the same inputs in one run. docs/performance.md gives the method.
//!
//! Arguments: `--json`, `--bevy`, and words that a scene's name must hold.

mod agents;
mod characters;
mod chasers;
mod crowds;
mod objects;
#[cfg(feature = "bevy")]
mod on_bevy;
#[path = "../../../../tests/navmesh/oracle.rs"]
mod oracle;
mod rapier;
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
        ("plain", characters::plain(&venues, &wanted)?),
        ("lively", characters::lively(&venues, &wanted)?),
        ("corner", characters::corner(&wanted)?),
        ("crowds", crowds::races(&wanted)),
        ("routes", routes::races(&venues, &wanted)?),
    ];
    let objects = objects::measure(&venues, &wanted)?;
    let scaling = wanted("full agents").then(agents::measure).transpose()?;
    let chase = wanted("chasers").then(chasers::measure);
    if flags.is_empty() {
        groups
            .iter()
            .filter(|(_, races)| !races.is_empty())
            .for_each(|(name, races)| print_table(name, races));
        objects.iter().for_each(|objects| print!("\n{objects}"));
        scaling.iter().for_each(|scaling| println!("\n{scaling}"));
        chase.iter().for_each(|chase| println!("\n{chase}"));
    } else {
        let lists =
            groups.iter().map(|(name, races)| ((*name).to_owned(), races.iter().map(Race::json).collect()));
        let scaling = scaling.map(|scaling| ("agents".to_owned(), scaling.json()));
        let objects = objects.map(|objects| ("objects".to_owned(), objects.json()));
        let chase = chase.map(|chase| ("chasers".to_owned(), chase.json()));
        println!(
            "{}",
            Value::Object(lists.chain(objects).chain(scaling).chain(chase).collect::<Map<_, _>>())
        );
    }
    Ok(())
}

fn print_table(name: &str, races: &[Race]) {
    println!("\n{name:36}{:>9}{:>11}{:>8}", "ns", "peer ns", "times");
    for race in races {
        let work: Vec<_> =
            race.work.iter().map(|(what, ours, peer)| format!("{what} {ours:.4} / {peer:.4}")).collect();
        println!(
            "{:36}{:9.0}{:11.0}{:8.1}   {}",
            race.scene,
            race.ns,
            race.peer_ns,
            race.ratio(),
            work.join(", ")
        );
    }
    let mean = (races.iter().map(|race| race.ratio().ln()).sum::<f64>() / races.len() as f64).exp();
    println!("{:56}{mean:8.1}", "geometric mean");
}
