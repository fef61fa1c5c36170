//! Ultimate's name and options.

use std::error::Error;

use super::{Tiebreak, Ultimate, UltimateError};
use crate::rules::variant::{self, BLOCKED, MISERE, WITHOUT};
use crate::rules::{
    BoardGame, Cell, Describe, FormField, GameSpec, OptionKind, OptionSpec, SettingValue, Settings,
    Variant,
};
use crate::support::{Inputs, Problem};

const TIEBREAK: OptionSpec = OptionSpec {
    name: "tiebreak",
    kind: OptionKind::Choice(&["draw", "most_boards"]),
    help: "What decides Ultimate when there is no line: draw or most_boards [default: draw]",
    field: Some(FormField {
        label: "If there is no line",
        placeholder: "",
        choices: &[("draw", "A draw"), ("most_boards", "Most boards wins")],
    }),
    is_common: true,
};

impl Describe for Ultimate {
    const SPEC: &'static GameSpec = &GameSpec {
        name: "ultimate",
        title: "Ultimate",
        about: "Nine boards in one",
        subject: "Ultimate",
        options: &[&TIEBREAK, &MISERE, &BLOCKED, &WITHOUT],
        starter: include_str!("starter.lua"),
        how_to_play: include_str!("how_to_play.md"),
        own_api: include_str!("own_api.md"),
        ..GameSpec::BOARD
    };

    type Setup = (Tiebreak, Variant, Vec<Cell>);

    fn build(settings: &Settings, _: usize, _: &mut Inputs) -> Result<Ultimate, Problem> {
        let counts_boards = settings.choice(&TIEBREAK) == Some(Tiebreak::MostBoards.name());
        let tiebreak = if counts_boards { Tiebreak::MostBoards } else { Tiebreak::Draw };
        let (variant, blocked) = Variant::read(settings);
        Ultimate::new(tiebreak).with_variant(variant, &blocked).map_err(|error| match error {
            UltimateError::OffBoard(cell) => variant::off_board(settings, cell, Cell::at(8, 8)),
            UltimateError::NoRun => variant::no_run(settings, "a line of small boards"),
            UltimateError::GridOnly => Problem::new(error),
        })
    }

    fn settings(&self) -> Settings {
        let rule = SettingValue::Choice(self.tiebreak().name());
        let is_default = self.tiebreak() == Tiebreak::Draw;
        variant::settings(self).over(Settings::default().with_unless(is_default, &TIEBREAK, rule))
    }

    fn to_setup(&self) -> Self::Setup {
        (self.tiebreak(), self.variant(), self.blocked())
    }

    fn from_setup((tiebreak, variant, blocked): Self::Setup) -> Result<Ultimate, Box<dyn Error>> {
        Ok(Ultimate::new(tiebreak).with_variant(variant, &blocked)?)
    }

    fn summary(&self) -> String {
        let result = match self.tiebreak() {
            Tiebreak::Draw => "a draw",
            Tiebreak::MostBoards if self.variant().misere => "fewest boards",
            Tiebreak::MostBoards => "most boards",
        };
        format!("Ultimate, {result} if there is no line{}", variant::summary(self))
    }

    fn record_title(&self) -> String {
        format!("{}{}", Self::SPEC.title, variant::title(self))
    }

    fn most_turns(&self) -> usize {
        81 - self.blocked().len()
    }
}
