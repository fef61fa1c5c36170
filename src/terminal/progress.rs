//! The bar that long work shows.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Console;

/// A count with the time left, on standard error if that is a terminal.
pub(crate) struct Progress {
    bar: Option<ProgressBar>,
    done: u64,
}

impl Progress {
    pub fn new(games: u64) -> Progress {
        Progress::of(games, "games")
    }

    pub fn of(total: u64, things: &str) -> Progress {
        let bar = Console::error().is_terminal.then(|| {
            let style = ProgressStyle::with_template(&format!(
                "{{bar:30}} {{human_pos}} of {{human_len}} {things}, {{eta}} left"
            ));
            let bar = ProgressBar::new(total)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            bar.enable_steady_tick(Duration::from_millis(200));
            bar
        });
        Progress { bar, done: 0 }
    }

    /// Leaves the games so far out of the estimate, as they were read and not played.
    pub(super) fn restart_estimate(&self) {
        self.bar.iter().for_each(ProgressBar::reset_eta);
    }

    /// Says something without breaking the bar.
    pub(super) fn suspend(&self, say: impl FnOnce()) {
        match &self.bar {
            Some(bar) => bar.suspend(say),
            None => say(),
        }
    }

    #[inline]
    pub fn advance(&mut self) {
        self.done += 1;
        // Telling the bar reads the clock, which is too slow for millions of games a second.
        if let Some(bar) =
            self.bar.as_ref().filter(|_| self.done < 100_000 || self.done.is_multiple_of(64))
        {
            bar.set_position(self.done);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
