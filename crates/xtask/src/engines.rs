//! The adapters, on the real engines.

use anyhow::Result;

use crate::playing;
use crate::screen::Screen;
use crate::shell::{Run, cargo, command, require, root, target};

/// Always built together, so that they share one build of Bevy.
const PACKAGES: &str = "-p surefoot-engine-tests -p bevy_surefoot -p surefoot-fyrox -p surefoot-rapier";

/// Each with its package, and whether it is played as well as drawn.
const EXAMPLES: [(&str, &str, bool); 4] = [
    ("bevy_surefoot", "minimal", false),
    ("bevy_surefoot", "game", true),
    ("bevy_surefoot", "parkour", false),
    ("surefoot-fyrox", "guard", true),
];

fn install() -> Result<()> {
    require(&[
        ("pkg-config", "pkg-config"),
        ("/usr/include/alsa", "libasound2-dev"),
        ("Xvfb", "xvfb"),
        ("xdotool", "xdotool"),
        ("/usr/share/doc/mesa-vulkan-drivers", "mesa-vulkan-drivers libvulkan1"),
        ("/usr/share/doc/libglx-mesa0", "libgl1 libglx-mesa0 libgl1-mesa-dri"),
        ("/usr/share/doc/libxkbcommon-x11-0", "libxkbcommon-x11-0"),
        ("/usr/share/doc/libxcursor1", "libxcursor1"),
        ("/usr/share/doc/libxi6", "libxi6"),
        ("/usr/share/doc/libx11-xcb1", "libx11-xcb1"),
    ])
}

/// Runs the tests, and builds the examples with them.
pub(crate) fn test() -> Result<()> {
    install()?;
    cargo(&format!("test --locked {PACKAGES}")).run()?;
    if std::env::var_os("SUREFOOT_DATA").is_some() {
        cargo(&format!("test --locked {PACKAGES} --test engines -- --ignored")).run()?;
    }
    Ok(())
}

/// Plays and draws the examples that [`test()`] has built.
pub(crate) fn play() -> Result<()> {
    let folder = target().join("screenshots");
    for (package, name, is_played) in EXAMPLES {
        let mut example = command(target().join("debug/examples").join(name), "");
        example.env("WGPU_BACKEND", "vulkan").env("BEVY_ASSET_ROOT", root().join("crates").join(package));
        // Fyrox writes its log and its registry where it runs.
        let screen = Screen::open(&folder)?;
        let log = folder.join(format!("{name}.log"));
        let _running = screen.show(example.current_dir(&folder), &log)?;
        if is_played {
            playing::play(&screen, &log)?;
        }
        screen.save(&folder.join(format!("{name}.png")))?;
    }
    Ok(())
}
