//! The engine's side of Gomocup's protocol.

use std::io::{BufRead, Write};
use std::time::Duration;

use super::player::{Answer, EnginePlayer};
use super::{Engine, Manager};
use crate::bots::external::Protocol::Gomocup;
use crate::rules::spec::SIZE;
use crate::rules::variant::EXACT;
use crate::rules::{Cell, SettingValue, Settings};
use crate::support::{Inputs, Problem, text};

/// A move takes at most this share of the time that is left for the game.
const MOVES_TO_GO: u32 = 20;
/// What it takes when it is told to answer at once.
const LEAST_TIME: Duration = Duration::from_millis(10);

/// All that the manager has said.
struct State<'a> {
    engine: &'a Engine,
    player: &'a mut EnginePlayer,
    size: Option<(usize, usize)>,
    rule: i64,
    turn_time: Duration,
    time_left: Option<Duration>,
    moves: Vec<Cell>,
}

/// What a command that went well calls for.
enum Reply {
    Nothing,
    Line(String),
    Move,
}

/// Plays any number of games.
pub(super) fn serve(
    engine: &Engine,
    mut manager: Manager<impl BufRead, impl Write>,
    player: &mut EnginePlayer,
) -> Result<(), Problem> {
    let turn_time = engine.time;
    let mut state = State {
        engine,
        player,
        size: None,
        rule: 0,
        turn_time,
        time_left: None,
        moves: Vec::new(),
    };
    while let Some(line) = manager.read_line().filter(|line| !line.eq_ignore_ascii_case("END")) {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let reply = state.handle(&command.to_uppercase(), rest.trim(), || manager.read_line());
        match reply {
            Ok(Reply::Nothing) => {}
            Ok(Reply::Line(line)) => manager.say(&line)?,
            Ok(Reply::Move) => {
                let share = state.time_left.map_or(Duration::MAX, |left| left / MOVES_TO_GO);
                let time = state.turn_time.min(share).max(LEAST_TIME);
                let Answer { chosen, printed } = state.player.choose(&state.moves, time)?;
                printed.lines().try_for_each(|line| manager.say(&format!("MESSAGE {line}")))?;
                match chosen {
                    Ok(cell) => {
                        state.moves.push(cell);
                        manager.say(&Gomocup.write_cell(cell))?;
                    }
                    Err(why) => return Ok(manager.say(&error(&why))?),
                }
            }
            Err(why) => manager.say(&error(&why))?,
        }
    }
    Ok(())
}

fn error(why: &str) -> String {
    format!("ERROR {}", text::one_line(why, 600))
}

impl State<'_> {
    /// Fails with the text of an `ERROR`, and then changes nothing.
    fn handle(
        &mut self,
        command: &str,
        rest: &str,
        next_line: impl FnMut() -> Option<String>,
    ) -> Result<Reply, String> {
        let cell = |text: &str| {
            Gomocup.read_cell(text).map(|it| it.0).ok_or(format!("`{text}` is not in the form x,y"))
        };
        match command {
            "START" | "RECTSTART" => {
                let (width, height) = rest.split_once(',').unwrap_or((rest, rest));
                let side = |text: &str| text.trim().parse().ok().filter(|it| (1..=64).contains(it));
                self.start(side(width).zip(side(height)).ok_or("a side must be from 1 to 64")?)
            }
            "RESTART" => self.start(self.size.ok_or("no game has been started")?),
            "INFO" => {
                let (key, value) = rest.split_once(char::is_whitespace).unwrap_or_default();
                value.trim().parse().into_iter().for_each(|it| self.note(&key.to_lowercase(), it));
                Ok(Reply::Nothing)
            }
            "BEGIN" => self.ask(Vec::new()),
            "TURN" => self.ask([&self.moves[..], &[cell(rest)?]].concat()),
            "BOARD" => self.ask(read_board(next_line)?),
            "TAKEBACK" => {
                let cell = cell(rest)?;
                self.moves.pop_if(|last| *last == cell).ok_or("that was not the last move")?;
                Ok(Reply::Line("OK".into()))
            }
            "ABOUT" => Ok(Reply::Line(format!(
                r#"name="{}", version="ttt {}""#,
                self.engine.plan.lineup.entrants[0].name.replace(['"', ','], " "),
                env!("CARGO_PKG_VERSION")
            ))),
            _ => Ok(Reply::Line(format!("UNKNOWN {}", text::one_line(command, 40)))),
        }
    }

    fn note(&mut self, key: &str, value: i64) {
        let time = Duration::from_millis(value.clamp(0, i32::MAX.into()) as u64);
        match key {
            "timeout_turn" => self.turn_time = time,
            "timeout_match" => self.time_left = (value > 0).then_some(time),
            "time_left" => self.time_left = Some(time),
            "rule" if value != self.rule => {
                self.rule = value;
                // The size has been accepted already.
                _ = self.size.map(|size| self.set_rules(size));
            }
            _ => {}
        }
    }

    fn start(&mut self, size: (usize, usize)) -> Result<Reply, String> {
        self.set_rules(size)?;
        (self.size, self.moves) = (Some(size), Vec::new());
        Ok(Reply::Line("OK".into()))
    }

    fn set_rules(&mut self, (width, height): (usize, usize)) -> Result<(), String> {
        let spec = self.engine.spec.clone();
        // Only a size that the user gave has an origin.
        let fixed = spec.settings.size(&SIZE).filter(|_| spec.settings.origin(&SIZE).is_some());
        if let Some((width, height)) = fixed.filter(|&fixed| fixed != (width, height)) {
            return Err(format!("it was started for a board of {width}x{height}"));
        }
        let size = Settings::default().with(&SIZE, SettingValue::Size(width, height));
        let exact = Settings::default().with(&EXACT, SettingValue::Switch(self.rule == 1));
        let plan = spec.with(size).with_defaults(exact).plan_for_tool(&[], &mut Inputs::default());
        self.player.start(&plan.map_err(|problem| problem.in_words().0)?.lineup.config);
        Ok(())
    }

    fn ask(&mut self, moves: Vec<Cell>) -> Result<Reply, String> {
        self.size.ok_or("no game has been started")?;
        if !matches!(self.rule, 0 | 1) {
            return Err(format!("it plays by rule 0 or 1, and not by rule {}", self.rule));
        }
        if let Err(why) = self.player.legal_after(&moves) {
            // The rules name a cell as a person does, which the manager's user may not know.
            let name = |text: String, &cell: &Cell| {
                text.replace(&format!(" {cell} "), &format!(" {} ", Gomocup.write_cell(cell)))
            };
            return Err(moves.iter().fold(format!(" {why} "), name).trim().into());
        }
        self.moves = moves;
        Ok(Reply::Move)
    }
}

/// Reads up to `DONE`, and gives the stones in turns, with the opponent's last.
fn read_board(next_line: impl FnMut() -> Option<String>) -> Result<Vec<Cell>, String> {
    let (mut own, mut others, mut bad) = (Vec::new(), Vec::new(), None);
    for line in std::iter::from_fn(next_line).take_while(|it| !it.eq_ignore_ascii_case("DONE")) {
        match Gomocup.read_cell(&line) {
            Some((cell, "1")) => own.push(cell),
            Some((cell, "2")) => others.push(cell),
            _ => bad = Some(format!("`{line}` is neither x,y,1 nor x,y,2")),
        }
    }
    let count = own.len() + others.len();
    let stone =
        |at: usize| if (count - at) % 2 == 1 { others.get(at / 2) } else { own.get(at / 2) };
    let moves: Option<_> = (0..count).map(|at| stone(at).copied()).collect();
    bad.map_or(moves.ok_or("by the number of stones, it is not its turn".into()), Err)
}
