//! What a manager may send to `ttt engine`. Its lines and cells are read as a program's answers are.

use std::time::Duration;

use super::accepted;
use crate::bots::external::Protocol;
use crate::config::Overrides;
use crate::engine::{self, Engine};
use crate::support::Inputs;

pub(super) fn check(bytes: &[u8]) -> bool {
    let has_moved = |protocol: Protocol| {
        let inputs = &mut Inputs::default();
        let spec = engine::rules(protocol, Overrides::default(), inputs).unwrap();
        let plan = spec.plan_for_tool(&["random".into()], inputs).unwrap().with_seed(1);
        let (engine, mut output) =
            (Engine { protocol, spec, plan, time: Duration::from_secs(1) }, Vec::new());
        let Some(tally) = accepted(engine.serve(bytes, &mut output)) else { return false };
        let output = String::from_utf8(output).unwrap();
        let is_move = |line: &&str| {
            protocol.read_cell(line).is_some_and(|(cell, _)| protocol.write_cell(cell) == *line)
        };
        for line in output.lines().filter(|line| !is_move(line)) {
            let starts = ["OK", "ERROR ", "UNKNOWN ", "MESSAGE ", "name="];
            assert!(
                starts.iter().any(|it| line.starts_with(it)) && !line.contains(char::is_control)
            );
        }
        assert!(
            tally.failure.is_none() && output.lines().filter(is_move).count() as u64 >= tally.moves
        );
        tally.moves > 0
    };
    Protocol::ALL.map(has_moved).contains(&true)
}
