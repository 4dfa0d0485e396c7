//! `surefoot bake`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde_json::{Value, json};
use surefoot::Tuning;
use surefoot::motor::BodyTuning;
use surefoot_sim::{Geometry, NavBaker, Navigation, find_links, load_tuning};

use crate::answer::{Answer, Failure, Outputs, file_name, number, warn};
use crate::level::LevelArguments;
use crate::progress::Progress;

#[derive(clap::Args)]
pub(crate) struct Bake {
    #[command(flatten)]
    input: LevelArguments,
    /// A preset's name or a tuning file, whose body and moves the navmesh is for
    #[arg(long, default_value = "adventure")]
    tuning: String,
    /// Write the level's bytes, for `Level::from_bytes`
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// Write the navmesh's bytes, for `Mesh::from_bytes`
    #[arg(long, value_name = "FILE")]
    navmesh: Option<PathBuf>,
    /// Metres along a side of the navmesh's cells [default: a quarter of the body's radius]
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    cell_size: Option<f32>,
    /// Do not look for links, which only agents with `route.traverse` take
    #[arg(long)]
    no_links: bool,
}

impl Bake {
    pub(crate) fn run(self) -> Result<Answer, Failure> {
        let geometry = self.input.load()?;
        let tuning = load_tuning(&self.tuning)?;
        let mut outputs = Outputs::sparing(self.input.files(&geometry).chain([Path::new(&self.tuning)]));
        let level_file = outputs.optional(self.level.as_ref())?;
        let navmesh_file = outputs.optional(self.navmesh.as_ref())?;
        // With nothing to write, both are baked for their figures.
        let is_trial = level_file.is_none() && navmesh_file.is_none();
        let in_source = |error| self.input.blame(error);
        let level =
            (is_trial || level_file.is_some()).then(|| geometry.bake()).transpose().map_err(in_source)?;
        let navigation = (is_trial || navmesh_file.is_some())
            .then(|| self.navigation(&geometry, &tuning))
            .transpose()
            .map_err(in_source)?;

        let mut text = format!("{}\n", file_name(&self.input.source));
        let mut json = json!({ "level": null, "navmesh": null });
        let path =
            |file: &Option<PathBuf>| file.as_ref().map_or(Value::Null, |it| it.to_string_lossy().into());
        if let Some(level) = &level {
            let triangles = level.level().triangles().count();
            let bytes = level.as_bytes().len();
            text += &format!("  level    {triangles} triangles in {bytes} bytes\n");
            json["level"] = json!({ "file": path(&self.level), "triangles": triangles, "bytes": bytes });
        }
        if let Some(navigation) = &navigation {
            let polygons = navigation.mesh().polygons().count();
            let bytes = navigation.as_bytes().len();
            let BodyTuning { radius, height, .. } = tuning.body;
            let links = navigation.mesh().links().count();
            let kinds = count_kinds(navigation);
            if polygons == 0 {
                warn(format_args!(
                    "{}: a body {radius} m in radius and {height} m tall can stand nowhere in it: check the scale, and that +Y is up",
                    self.input.source.display()
                ));
            }
            text += &format!(
                "  navmesh  {polygons} polygons and {links} links in {bytes} bytes, for a body {radius} m in radius and {height} m tall\n"
            );
            text.extend(kinds.iter().map(|(kind, count)| format!("  {count:7}  {kind}\n")));
            json["navmesh"] = json!({ "file": path(&self.navmesh), "polygons": polygons, "links": links, "link_kinds": kinds, "bytes": bytes, "radius": number(radius), "height": number(height) });
        }

        // Neither file is touched until both are baked.
        if let Some((file, level)) = level_file.zip(level) {
            file.finish_with(level.as_bytes())?;
        }
        if let Some((file, navigation)) = navmesh_file.zip(navigation) {
            file.finish_with(navigation.as_bytes())?;
        }
        text += &if is_trial {
            "Wrote nothing: name a file with --level or --navmesh\n".to_owned()
        } else {
            outputs.listing()
        };
        Ok(Answer { text, json, passed: true })
    }

    fn navigation(&self, geometry: &Geometry, tuning: &Tuning) -> Result<Navigation, surefoot_sim::Error> {
        let tiles = OnceLock::new();
        let advance = |_, total: usize| tiles.get_or_init(|| Progress::new(total as u64, "tiles")).advance(1);
        let mut baker = NavBaker::new(&tuning.body);
        let walks =
            baker.cell_size(self.cell_size).add_geometry(geometry, |_| 0).bake_with_progress(&advance)?;
        drop(tiles);
        if self.no_links {
            return Ok(walks.into());
        }
        let progress = Progress::new(100, "hundredths of the search for links");
        find_links(&walks.mesh(), &geometry.bake()?, tuning, &|share| progress.set((100.0 * share) as u64))
            .map(Navigation::from)
    }
}

/// How many links take each set of moves.
fn count_kinds(navigation: &Navigation) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for traversal in navigation.mesh().links().filter_map(|link| link.traversal) {
        let names: Vec<_> = traversal.kinds.named().map(|(_, name)| name).collect();
        *counts.entry(if names.is_empty() { "walk".to_owned() } else { names.join(" + ") }).or_default() += 1;
    }
    counts
}
