//! Running programs from the workspace's root, and installing those that are missing.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

pub(crate) fn root() -> &'static Path {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    own.ancestors().nth(2).unwrap_or(own)
}

/// Where builds and downloaded tools go.
pub(crate) fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// `program` with the words of `arguments`.
pub(crate) fn command(program: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(root());
    // Build scripts watch these, so passing on this program's own would rebuild their crates.
    for (name, _) in env::vars_os() {
        if name
            .to_str()
            .is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        {
            command.env_remove(name);
        }
    }
    command
}

pub(crate) fn cargo(arguments: &str) -> Command {
    command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()), arguments)
}

pub(crate) trait Run {
    /// Runs it with its output shown, and fails if it does.
    fn run(&mut self) -> Result<()>;

    /// Whether it runs and succeeds, in silence.
    fn works(&mut self) -> bool;

    /// Runs it and gives its standard output.
    fn read(&mut self) -> Result<String>;
}

fn announce(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy);
    let line = words.collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    line
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let line = announce(self);
        let status = self.status().with_context(|| format!("cannot start `{line}`: install it"))?;
        ensure!(status.success(), "`{line}` failed: {status}");
        Ok(())
    }

    fn works(&mut self) -> bool {
        self.stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|status| status.success())
    }

    fn read(&mut self) -> Result<String> {
        let line = announce(self);
        let output = self
            .stderr(Stdio::inherit())
            .output()
            .with_context(|| format!("cannot start `{line}`: install it"))?;
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        ensure!(output.status.success(), "`{line}` failed: {}\n{text}", output.status);
        Ok(text)
    }
}

/// Makes sure of programs and files, each given with its Debian packages.
///
/// On Debian and its kin it installs what is missing. Elsewhere it names the missing programs, and leaves the files,
/// which other systems keep in other places, to the build that needs them.
pub(crate) fn require(needs: &[(&str, &str)]) -> Result<()> {
    // apt refuses to run twice at once.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let path = env::var_os("PATH").unwrap_or_default();
    let is_there = |name: &str| {
        let mut files = env::split_paths(&path).map(|folder| folder.join(name));
        files.any(|file| file.exists() || file.with_extension(env::consts::EXE_EXTENSION).exists())
    };
    let missing: Vec<_> = needs.iter().copied().filter(|need| !is_there(need.0)).collect();
    if Path::new("/etc/debian_version").exists() { install(&missing) } else { name_programs(&missing) }
}

fn name_programs(missing: &[(&str, &str)]) -> Result<()> {
    let programs = missing.iter().filter(|(name, _)| !name.starts_with('/'));
    let named: Vec<_> =
        programs.map(|(name, packages)| format!("`{name}` (on Debian, {packages})")).collect();
    ensure!(
        named.is_empty(),
        "this needs {}: install them with your system's package manager",
        named.join(", ")
    );
    Ok(())
}

fn install(missing: &[(&str, &str)]) -> Result<()> {
    let missing: Vec<_> = missing.iter().map(|need| need.1).collect();
    let install = format!("apt-get install -y --no-install-recommends {}", missing.join(" "));
    let as_root = |line: &str| {
        let prefix = if command("id", "-u").read()?.trim() == "0" { "env" } else { "sudo" };
        command(prefix, "DEBIAN_FRONTEND=noninteractive").args(line.split(' ')).read()
    };
    if !missing.is_empty() {
        as_root("apt-get update")
            .and_then(|_| as_root(&install))
            .with_context(|| format!("this needs `{install}`, or the same for your system"))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn another_system_is_told_which_programs_it_lacks() {
        let told =
            super::name_programs(&[("qemu-aarch64", "qemu-user"), ("/usr/include/alsa", "libasound2-dev")]);
        let told = told.unwrap_err().to_string();
        assert!(told.contains("`qemu-aarch64` (on Debian, qemu-user)") && !told.contains("alsa"), "{told}");
    }
}
