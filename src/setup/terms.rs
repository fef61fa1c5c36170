//! Checks a draft's rules and limits against each other.

use super::draft::{GAME_KINDS, GameKind, origin, value};
use super::{Draft, Origin, Problem};
use crate::games::words::WordsSetup;
use crate::games::{Grid, GridError, Rules, Ultimate, Words, WordsError};
use crate::lua::Limits;
use crate::players::Terms;
use crate::rules::Piece;
use crate::text;

impl Draft {
    pub(super) fn kind(&self) -> GameKind {
        value(&self.game).unwrap_or(GameKind::Grid)
    }

    /// The terms for this many seats, unless `pieces` gives another number. `seated` is what the
    /// number follows from.
    pub(super) fn terms_for(
        &mut self,
        seats: usize,
        seated: Option<&Origin>,
    ) -> Result<Terms, Problem> {
        self.refuse_other_games_options()?;
        let seats = self.pieces.as_ref().map_or(seats, |(pieces, _)| pieces.len());
        let (name, allowed) = match self.kind() {
            GameKind::Grid => ("a grid seats 2 to 8 players", 2..=8),
            GameKind::Ultimate => ("Ultimate seats 2 players", 2..=2),
            GameKind::Words => ("a word game seats 1 to 8 players", 1..=8),
        };
        if !allowed.contains(&seats) {
            let (what, place) =
                origin(&self.pieces).map_or(("player", seated), |pieces| ("piece", Some(pieces)));
            let title = format!(
                "{name}, and there {} {}",
                if seats == 1 { "is" } else { "are" },
                text::counted(seats, what)
            );
            let fix = if seats < *allowed.start() {
                format!("add another {what}")
            } else {
                format!("remove the extra {what}s")
            };
            return Err(located(title, place).help(fix));
        }
        let rules = match self.kind() {
            GameKind::Grid => Rules::Grid(self.grid(seats)?),
            GameKind::Ultimate => {
                Rules::Ultimate(Ultimate::new(value(&self.tiebreak).unwrap_or_default()))
            }
            GameKind::Words => Rules::Words(self.words(seats)?),
        };
        let usual = Limits::default();
        let limits = Limits {
            steps: value(&self.steps).unwrap_or(usual.steps),
            memory_mb: value(&self.memory_mb).unwrap_or(usual.memory_mb),
            cpu_seconds: value(&self.cpu_seconds),
        };
        Ok(Terms {
            rules,
            pieces: value(&self.pieces).unwrap_or_else(|| Piece::defaults(seats)),
            limits,
        })
    }

    fn refuse_other_games_options(&self) -> Result<(), Problem> {
        use GameKind::{Grid, Ultimate, Words};
        let options: [(&str, Option<&Origin>, &[GameKind]); 9] = [
            ("size", origin(&self.size), &[Grid, Words]),
            ("in_a_row", origin(&self.in_a_row), &[Grid]),
            ("tiebreak", origin(&self.tiebreak), &[Ultimate]),
            ("word_list", origin(&self.word_list), &[Words]),
            ("letters", origin(&self.letters), &[Words]),
            ("double_letter", origin(&self.double_letter), &[Words]),
            ("double_word", origin(&self.double_word), &[Words]),
            ("letter_values", origin(&self.letter_values), &[Words]),
            ("seconds", origin(&self.seconds), &[Words]),
        ];
        let name =
            |kind| GAME_KINDS.iter().find(|(_, known)| *known == kind).map_or("", |(name, _)| name);
        for (option, given, games) in options {
            if let Some(given) = given.filter(|_| !games.contains(&self.kind())) {
                let choose = if given.file().is_some() {
                    format!("game: \"{}\"", name(games[0]))
                } else {
                    format!("--game {}", name(games[0]))
                };
                let problem = given
                    .problem(format!("{option} is no option of the game `{}`", name(self.kind())));
                return Err(problem.help(format!("remove it, or choose {choose}")));
            }
        }
        Ok(())
    }

    fn grid(&self, seats: usize) -> Result<Grid, Problem> {
        let (width, height) = value(&self.size).unwrap_or((3, 3));
        let run = value(&self.in_a_row).map_or(width.min(height), |run| run as usize);
        Grid::new(width, height, run, seats).map_err(|error| match error {
            GridError::Run => located(
                format!("{run} in a row does not fit on a {width}x{height} board"),
                origin(&self.in_a_row),
            )
            .help(format!("ask for {} or fewer, or a larger size", width.max(height))),
            other => Problem::new(other),
        })
    }

    fn words(&mut self, seats: usize) -> Result<Words, Problem> {
        let list = self.read_word_list()?;
        let setup = WordsSetup {
            size: value(&self.size),
            letters: value(&self.letters),
            double_letter: value(&self.double_letter).unwrap_or_default(),
            double_word: value(&self.double_word).unwrap_or_default(),
            letter_values: value(&self.letter_values).unwrap_or_default(),
            ..WordsSetup::new(seats, list)
        };
        Words::from_setup(setup).map_err(|error| {
            let bonuses = [&self.double_letter, &self.double_word];
            let place = match &error {
                WordsError::SizeDiffers(..) => origin(&self.size),
                WordsError::ValueKey(_)
                | WordsError::ValueTooHigh(_)
                | WordsError::TwoValues(_) => origin(&self.letter_values),
                WordsError::BonusOffGrid { cell, .. } | WordsError::TwoBonuses(cell) => bonuses
                    .into_iter()
                    .flatten()
                    .find(|(cells, _)| cells.contains(cell))
                    .map(|(_, origin)| origin),
                WordsError::BonusWithoutLetters => bonuses.into_iter().find_map(origin),
                _ => origin(&self.letters).or(origin(&self.size)),
            };
            located(error, place)
        })
    }
}

pub(super) fn located(title: impl std::fmt::Display, origin: Option<&Origin>) -> Problem {
    origin.into_iter().fold(Problem::new(title), Problem::at)
}
