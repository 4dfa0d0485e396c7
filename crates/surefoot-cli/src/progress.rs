//! Progress on standard error: a bar in a terminal, and an occasional line in a log.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

pub(crate) struct Progress {
    bar: ProgressBar,
    /// When a log next gets a line.
    next_line: Option<Mutex<Instant>>,
}

impl Progress {
    pub(crate) fn new(total: u64, unit: &'static str) -> Self {
        let style = ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} {msg}, {eta} left");
        let bar = ProgressBar::new(total)
            .with_style(style.unwrap_or(ProgressStyle::default_bar()))
            .with_message(unit);
        Self {
            bar,
            next_line: (!io::stderr().is_terminal())
                .then(|| Mutex::new(Instant::now() + Duration::from_secs(2))),
        }
    }

    pub(crate) fn set(&self, count: u64) {
        self.advance(count.saturating_sub(self.bar.position()));
    }

    pub(crate) fn advance(&self, count: u64) {
        self.bar.inc(count);
        if let Some(mut next) = self.next_line.as_ref().and_then(|next| next.lock().ok())
            && Instant::now() > *next
        {
            *next = Instant::now() + Duration::from_secs(5);
            let done = self.bar.position();
            let total = self.bar.length().unwrap_or(0).max(1);
            let _ =
                writeln!(io::stderr(), "{}%: {done} of {total} {}", 100 * done / total, self.bar.message());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
