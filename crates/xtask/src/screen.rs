//! A virtual display, and a picture of what a program draws on it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::shell::{Run, command};

const WIDTH: usize = 1280;
const HEIGHT: usize = 720;

/// Ends with its owner.
pub(crate) struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Screen {
    _server: Process,
    display: String,
    memory: PathBuf,
}

impl Screen {
    pub(crate) fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        let mut xvfb =
            command("Xvfb", &format!("-displayfd 1 -nolisten tcp -screen 0 {WIDTH}x{HEIGHT}x24 -fbdir"));
        let mut server =
            Process(xvfb.arg(folder).stdout(Stdio::piped()).spawn().context("cannot start Xvfb")?);
        let number = BufReader::new(server.0.stdout.take().context("Xvfb has no output")?).lines().next();
        let display = format!(":{}", number.context("Xvfb gave no display")??);
        Ok(Self { _server: server, display, memory: folder.join("Xvfb_screen0") })
    }

    /// The pixels follow a header, as blue, green, red and a spare byte.
    fn pixels(&self) -> Result<Vec<[u8; 3]>> {
        let bytes = fs::read(&self.memory)?;
        let pixels = bytes[bytes.len().saturating_sub(4 * WIDTH * HEIGHT)..].as_chunks::<4>().0;
        Ok(pixels.iter().map(|&[blue, green, red, _]| [red, green, blue]).collect())
    }

    /// Starts `program` with its output in `log`, and waits until it has shown a shaded scene for a few seconds.
    pub(crate) fn show(&self, program: &mut Command, log: &Path) -> Result<Process> {
        let output = File::create(log)?;
        program.env("DISPLAY", &self.display).stdout(output.try_clone()?).stderr(output);
        let (mut running, mut shown) = (Process(program.spawn()?), 0);
        for _ in 0..180 {
            std::thread::sleep(Duration::from_secs(1));
            ensure!(
                running.0.try_wait()?.is_none(),
                "{program:?} ended early:\n{}",
                fs::read_to_string(log)?
            );
            shown += u32::from(self.pixels()?.iter().collect::<HashSet<_>>().len() > 60);
            if shown == 5 {
                return Ok(running);
            }
        }
        bail!("{program:?} drew nothing in three minutes")
    }

    /// Waits until both `seconds` and `frames` have passed. A software renderer on a slow machine takes seconds over a
    /// frame, and an engine reads its keys only once in each. A frame is a change in the picture, so something must move.
    pub(crate) fn wait(&self, seconds: f32, frames: u32) -> Result<()> {
        const PATIENCE: Duration = Duration::from_secs(180);
        let start = Instant::now();
        let mut picture = fs::read(&self.memory)?;
        let mut drawn = 0;
        while drawn < frames || start.elapsed().as_secs_f32() < seconds {
            ensure!(start.elapsed() < PATIENCE, "only {drawn} frames were drawn in {PATIENCE:?}");
            std::thread::sleep(Duration::from_millis(100));
            let latest = fs::read(&self.memory)?;
            drawn += u32::from(latest != picture);
            picture = latest;
        }
        Ok(())
    }

    /// Sends real key and mouse events, as a line of xdotool's commands.
    pub(crate) fn send(&self, commands: &str) -> Result<()> {
        command("xdotool", commands).env("DISPLAY", &self.display).read().map(drop)
    }

    pub(crate) fn save(&self, file: &Path) -> Result<()> {
        let mut encoder = png::Encoder::new(File::create(file)?, WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgb);
        println!("{}", file.display());
        Ok(encoder.write_header()?.write_image_data(self.pixels()?.as_flattened())?)
    }
}
