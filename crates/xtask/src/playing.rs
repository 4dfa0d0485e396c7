//! Playing an example with its default bindings. It logs where its hero jumps, and when it attacks.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::screen::Screen;

const JUMPS: &str = "the hero jumps at [";
const ATTACKS: &str = "the hero attacks";
/// A press may come while the hero is in the air or is being hit, so each thing is asked for until it is so.
const TRIES: usize = 10;

fn count(log: &Path, words: &str) -> Result<usize> {
    Ok(fs::read_to_string(log)?.matches(words).count())
}

/// Waits for a second of the game's own time, in which the hero lands or comes to rest. However long a frame takes,
/// Bevy plays only a quarter of a second in it.
fn settle(screen: &Screen) -> Result<()> {
    screen.wait(1.0, 5)
}

/// Sends `commands` until the log has more of `words`, and gives how many times that took.
fn repeat(screen: &Screen, commands: &str, log: &Path, words: &str) -> Result<usize> {
    let before = count(log, words)?;
    for sent in 1..=TRIES {
        screen.send(commands)?;
        settle(screen)?;
        if count(log, words)? > before {
            return Ok(sent);
        }
    }
    bail!("`{commands}` never gave `{words}`:\n{}", fs::read_to_string(log)?)
}

/// Jumps, and gives the X and the Z at which it did.
fn jump(screen: &Screen, log: &Path) -> Result<[f32; 2]> {
    repeat(screen, "key space", log, JUMPS)?;
    let text = fs::read_to_string(log)?;
    let place =
        text.rsplit(JUMPS).next().and_then(|rest| rest.split(']').next()).context("no place is logged")?;
    let numbers = place.split(", ").map(str::parse).collect::<Result<Vec<f32>, _>>()?;
    let [x, _, z] = numbers[..] else { bail!("`{place}` is no place") };
    Ok([x, z])
}

/// Holds S until the hero has gone a metre, and gives the radians about +Y of the way that it went. That is away from the
/// enemies, whose blows would move it too.
fn run_back(screen: &Screen, log: &Path) -> Result<f32> {
    let start = jump(screen, log)?;
    for _ in 0..TRIES {
        screen.send("keydown s")?;
        // A key that goes down and up within one frame is never seen held.
        screen.wait(0.4, 2)?;
        screen.send("keyup s")?;
        // A jump at a run would keep its speed, and spoil the next measurement.
        settle(screen)?;
        let end = jump(screen, log)?;
        let [x, z] = [end[0] - start[0], end[1] - start[1]];
        if x.hypot(z) > 1.0 {
            return Ok(x.atan2(z));
        }
    }
    bail!("S does not move the hero:\n{}", fs::read_to_string(log)?)
}

pub(crate) fn play(screen: &Screen, log: &Path) -> Result<()> {
    // With no window manager, nothing else gives the window the keyboard.
    screen.send("search --onlyvisible --name . windowfocus mousemove 400 300")?;
    let before = run_back(screen, log)?;
    // 200 counts are 0.6 radians to the right.
    screen.send("mousemove_relative 100 0 mousemove_relative 100 0")?;
    let turn = run_back(screen, log)? - before;
    ensure!(turn.sin() < -0.2, "the mouse turned the hero's way by {turn} radians to the left");

    // A slow frame may be sent more than one click, and the second then waits its turn in the combo.
    let clicks = repeat(screen, "click 1", log, ATTACKS)?;
    jump(screen, log)?;
    settle(screen)?;
    jump(screen, log)?;
    ensure!(count(log, ATTACKS)? <= clicks, "the hero goes on attacking after a click");
    Ok(())
}
