//! Ultimate's name and options.

use std::error::Error;

use super::{Tiebreak, Ultimate};
use crate::rules::{Describe, FormField, GameSpec, OptionKind, OptionSpec, SettingValue, Settings};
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
        options: &[&TIEBREAK],
        starter: include_str!("starter.lua"),
        ..GameSpec::BOARD
    };

    type Setup = Tiebreak;

    fn build(settings: &Settings, _: usize, _: &mut Inputs) -> Result<Ultimate, Problem> {
        let counts_boards = settings.choice(&TIEBREAK) == Some(Tiebreak::MostBoards.name());
        Ok(Ultimate::new(if counts_boards { Tiebreak::MostBoards } else { Tiebreak::Draw }))
    }

    fn settings(&self) -> Settings {
        let rule = SettingValue::Choice(self.tiebreak().name());
        Settings::default().with_unless(self.tiebreak() == Tiebreak::Draw, &TIEBREAK, rule)
    }

    fn to_setup(&self) -> Tiebreak {
        self.tiebreak()
    }

    fn from_setup(tiebreak: Tiebreak) -> Result<Ultimate, Box<dyn Error>> {
        Ok(Ultimate::new(tiebreak))
    }

    fn summary(&self) -> String {
        let result = match self.tiebreak() {
            Tiebreak::Draw => "a draw",
            Tiebreak::MostBoards => "most boards",
        };
        format!("Ultimate, {result} if there is no line")
    }

    fn most_turns(&self) -> usize {
        81
    }
}
