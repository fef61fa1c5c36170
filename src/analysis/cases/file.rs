//! Reads a positions file, and adds lines to one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Case, DEFAULT_SEED};
use crate::analysis::solve::board_after;
use crate::executor::Executor;
use crate::games::{Rules, with_board_game};
use crate::rules::{BoardGame, Cell, Game};
use crate::search::{Searchable, Solver};
use crate::support::output::{self, Access};
use crate::support::{Inputs, Origin, Problem, files, text};

const MAX_MEGABYTES: u64 = 1;
const MAX_CASES: usize = 10_000;
const ARROW: &str = "=>";
/// In place of the answers: every legal move is right.
const ANY: &str = "any";
/// Among the answers, it gives the line a seed of its own.
const SEED: &str = "seed=";
/// A file is solved in this many parts, each with a table of its own, whatever the number of cores.
const PARTS: usize = 32;
/// The solver's budget for one position.
const NODES: u64 = 10_000_000;
const TABLE_BYTES: usize = 64 << 20;
const EXAMPLE: &str = "write a line like: a1 b2 a2 => a3";

/// A line whose moves are legal in `game`.
pub(crate) fn example_line(game: &impl BoardGame) -> String {
    let (mut board, mut moves) = (game.empty_board(), Vec::new());
    while let Some(&cell) = game.moves(&board).first().filter(|_| moves.len() < 3) {
        game.place(&mut board, cell);
        moves.push(cell.to_string());
    }
    moves.insert(moves.len().saturating_sub(1), ARROW.into());
    moves.join(" ")
}

/// A positions file whose moves have been checked.
pub(crate) struct PositionsFile {
    path: PathBuf,
    file: Origin,
    /// Those with no answers are for the solver.
    pub lines: Vec<(Case, Origin)>,
}

impl PositionsFile {
    pub fn read(path: &Path, rules: &Rules, inputs: &mut Inputs) -> Result<PositionsFile, Problem> {
        let text = inputs.read_text(path, MAX_MEGABYTES).map_err(|error| {
            let (why, near) =
                (files::reason(&error), files::near_miss(path).filter(|_| !path.exists()));
            Problem::new(format!("cannot read the positions file {}: {why}", path.display()))
                .help(near.unwrap_or(format!("make a text file, and {EXAMPLE}")))
        })?;
        PositionsFile::parse(path, &text, rules)
    }

    /// An empty one if there is no such file yet. It must be writable.
    pub fn open_to_add(
        path: &Path,
        rules: &Rules,
        inputs: &mut Inputs,
    ) -> Result<PositionsFile, Problem> {
        inputs.check_output(path)?;
        output::check_writable(path)?;
        match path.exists() {
            true => PositionsFile::read(path, rules, inputs),
            false => PositionsFile::parse(path, "", rules),
        }
    }

    pub fn parse(path: &Path, text: &str, rules: &Rules) -> Result<PositionsFile, Problem> {
        // Old Macs end a line with a return alone.
        let text = if text.contains('\n') { text.into() } else { text.replace('\r', "\n") };
        let file = Origin::of_file(path.display().to_string(), text);
        let lines =
            with_board_game!(rules, game => parse_lines(game, &file)).unwrap_or_else(|| {
                Err(Problem::new(format!("{} has no positions to test", rules.spec().subject))
                    .help("`ttt check` tells how many words a bot finds"))
            })?;
        Ok(PositionsFile { path: path.into(), file, lines })
    }

    /// Its cases, with the solver's answers where it gives none. `on_case` is called after each.
    pub fn solved(
        self,
        rules: &Rules,
        executor: &Executor,
        on_case: impl Fn() + Sync,
    ) -> Result<Vec<Case>, Problem> {
        if self.lines.is_empty() {
            let title = format!("{} has no positions", self.path.display());
            return Err(Problem::new(title).help(EXAMPLE));
        }
        let parts = Vec::from_iter(self.lines.chunks(self.lines.len().div_ceil(PARTS)).enumerate());
        let first_failure = AtomicUsize::new(usize::MAX);
        let solved = executor.in_parallel(&parts, |_, &(number, lines)| {
            if number > first_failure.load(Ordering::Relaxed) {
                return Ok(Vec::new());
            }
            let cases = with_board_game!(rules, game => solve(game, lines, &on_case));
            let cases = cases.unwrap_or(Ok(Vec::new()));
            cases.inspect_err(|_| _ = first_failure.fetch_min(number, Ordering::Relaxed))
        });
        Ok(solved.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Writes the file again with the `found` positions that it lacks, and returns their number.
    /// It must have just been read, or lines that were saved since are lost.
    pub fn add(&self, found: &[Found]) -> Result<usize, Problem> {
        let mut known: HashSet<_> = self.lines.iter().map(|(case, _)| &case.moves).collect();
        let new: Vec<_> = found.iter().filter(|it| known.insert(&it.moves)).collect();
        let mut text = self.file.text().to_owned();
        let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        if text.is_empty() {
            text = format!("# moves so far {ARROW} the answers that count as right{end}");
        } else if !text.ends_with('\n') {
            text += end;
        }
        for Found { moves, answers, seed, remark } in &new {
            let answers = answers.as_ref().map_or(ANY.into(), |cells| names(cells));
            let seed = if *seed == DEFAULT_SEED { String::new() } else { format!(" {SEED}{seed}") };
            text += format!("{} {ARROW} {answers}{seed}  # {remark}{end}", moves.join(" "))
                .trim_start();
        }
        if !new.is_empty() {
            output::write(&self.path, text.as_bytes(), Access::Usual)?;
        }
        Ok(new.len())
    }
}

/// A position in which a tool saw a bot go wrong.
pub(crate) struct Found {
    pub moves: Vec<String>,
    /// `None` if any legal move will do.
    pub answers: Option<Vec<Cell>>,
    /// With another seed, a bot that draws random numbers may get it right.
    pub seed: u64,
    pub remark: String,
}

fn names(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join(" ")
}

fn parse_lines<G: BoardGame + Clone>(
    game: &G,
    file: &Origin,
) -> Result<Vec<(Case, Origin)>, Problem> {
    let (mut lines, mut board) = (Vec::new(), game.empty_board());
    for (line, text) in (1..).zip(file.text().lines()) {
        let text = text.split('#').next().unwrap_or_default().trim();
        let (before, after) = text.split_once(ARROW).unwrap_or((text, ""));
        if !text.contains(ARROW) && text::move_words(text).next().is_none() {
            continue;
        }
        if lines.len() == MAX_CASES {
            let title = format!("a file has at most {}", text::counted(MAX_CASES, "position"));
            return Err(file.part(text).problem(title).help("split it into several"));
        }
        game.reset(&mut board);
        let mut moves = Vec::new();
        for word in text::move_words(before) {
            let cell =
                game.read_move(&board, word).and_then(|it| game.play(&mut board, &it).map(|()| it));
            let cell = cell.map_err(|why| {
                let title = format!("move {} cannot be played: {why}", moves.len() + 1);
                file.part(word)
                    .problem(title)
                    .help(format!("write a line like: {}", example_line(game)))
            })?;
            if board.is_over() {
                return Err((file
                    .part(word)
                    .problem("this move ends the game, so there is none to find"))
                .help(format!("leave it out, or put it after {ARROW} as the answer")));
            }
            moves.push(cell.to_string());
        }
        let (legal, mut expected) = (game.moves(&board), HashSet::new());
        let (after, seed) = match after.split_once(SEED) {
            None => (after, None),
            Some((after, seed)) => {
                let refuse = |_| {
                    let problem = file.part(text).problem("the seed must be a whole number");
                    problem.help(format!("put it last, as in: a1 b2 a2 {ARROW} a3 {SEED}7"))
                };
                (after, Some(seed.trim().parse().map_err(refuse)?))
            }
        };
        for word in text::move_words(after) {
            if word.eq_ignore_ascii_case(ANY) {
                expected.extend(&legal);
                continue;
            }
            let cell = game.read_move(&board, word);
            let cell = cell.and_then(|it| game.play(&mut board.clone(), &it).map(|()| it));
            expected.insert(cell.map_err(|why| {
                (file.part(word).problem(format!("this answer cannot be played: {why}")))
                    .help(format!("after {ARROW}, list the legal moves that count as right"))
            })?);
        }
        let expected = legal.into_iter().filter(|cell| expected.contains(cell)).collect();
        lines.push((Case { line, moves, seat: board.mover(), expected, seed }, file.part(text)));
    }
    Ok(lines)
}

fn solve<G: Searchable>(
    game: &G,
    lines: &[(Case, Origin)],
    on_case: impl Fn(),
) -> Result<Vec<Case>, Problem> {
    let mut solver = None;
    let solve_one = |(case, origin): &(Case, Origin)| {
        if !case.expected.is_empty() {
            return Ok(case.clone());
        }
        let solver = solver.get_or_insert_with(|| Solver::new(game, TABLE_BYTES));
        let refuse =
            |why: String| origin.problem(why).help(format!("add {ARROW} and the right answers"));
        let board = board_after(game, &Vec::from_iter(case.moves.iter().flat_map(|it| it.parse())));
        let best = solver.as_mut().map_err(|why| *why).and_then(|it| it.best_moves(&board, NODES));
        let expected = best.map_err(|why| refuse(why.to_string()))?;
        let expected = expected.ok_or_else(|| refuse("this is too hard for the solver".into()))?;
        Ok(Case { expected, ..case.clone() })
    };
    lines.iter().map(solve_one).inspect(|_| on_case()).collect()
}
