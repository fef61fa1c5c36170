//! `ttt licenses`.

use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::Outcome;
use crate::terminal::Console;

const OWN: &str = include_str!("../../LICENSE");
/// Written by `scripts/update-licenses.py`.
const THIRD_PARTY: &str = include_str!("../../licenses/THIRD-PARTY-LICENSES.txt");

/// Print the licences of ttt and of everything that is built into it
#[derive(Args)]
#[command(alias = "licences", after_help = "Example:\n  ttt licenses")]
pub(super) struct Licenses;

#[derive(Serialize)]
struct Texts {
    own: &'static str,
    third_party: &'static str,
}

impl Licenses {
    pub fn run(self, json: bool) -> Outcome {
        match json {
            true => Console::output().json(&Texts { own: OWN, third_party: THIRD_PARTY })?,
            false => Console::output().print(format_args!("{OWN}\n{THIRD_PARTY}"))?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
