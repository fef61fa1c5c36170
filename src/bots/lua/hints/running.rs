//! Advice on a script that fails while it runs.

use super::{COUNTING, GAME_FIELDS, culprit, in_place_of};
use crate::bots::lua::tokens::{is_name, tokens};
use crate::rules::Cell;
use crate::support::text;

const POSITION_METHODS: &[&str] =
    &["moves", "play", "undo", "turn", "at", "copy", "key", "winner", "wins", "board", "active"];
/// How many of a script's names are looked through for the one that was meant.
const MOST_NAMES: usize = 5000;
const LOOPS: &str = "To go through a list, write: for _, cell in ipairs(game.moves) do";
const TEXT_IS_NO_NUMBER: &str = "A number takes no quotes. To read one from text, use tonumber().";

/// Parts of Lua's message, and the advice.
const MESSAGES: &[(&str, &str)] = &[
    (
        "stack overflow",
        "A function calls itself without end, or two modules require each other. Make sure that the recursion stops.",
    ),
    ("interval is empty", "The list to pick from is probably empty."),
    ("no integer representation", "Dividing with / gives a fraction; // rounds down."),
    ("concatenate a table", "Turn it into text first, with tostring()."),
    ("concatenate a boolean", "Turn it into text first, with tostring()."),
    ("a 'string' with a '", "To join two pieces of text, put .. between them."),
    ("a table value (for iterator", LOOPS),
    ("a number value (for iterator", COUNTING),
    ("compare string with number", TEXT_IS_NO_NUMBER),
    ("compare number with string", TEXT_IS_NO_NUMBER),
    ("number expected, got table", "For the length of a list, put # in front of it."),
];

pub(super) fn advice(error: &str, line: &str, source: &str) -> Option<String> {
    let is_about_nil = error.contains("nil")
        && (error.starts_with("attempt to") || error.starts_with("bad argument"));
    let is_index = error.starts_with("attempt to index");
    Some(match culprit(error).or_else(|| nil_list(error, line)) {
        _ if is_about_nil && line.contains(".length") => in_place_of("length")?.into(),
        Some(("nil", kind, name)) => about_nil(kind, &text::one_line(name, 60), line, source),
        Some(("table", "field" | "method", name))
            if error.starts_with("attempt to call") && is_on_game(name, line) =>
        {
            format!("game.{name} is a table, not a function. Leave out the parentheses.")
        }
        Some(("function", "field", name)) if is_index => {
            format!("That is a function. Call it first, as in: position:{name}()")
        }
        Some(("number", "local", name)) if is_index && is_first_of_a_loop(name, source) => {
            format!("A loop's first variable is the item's number. {LOOPS}")
        }
        _ => match MESSAGES.iter().find(|(part, _)| error.contains(part)) {
            Some((_, advice)) => (*advice).into(),
            None if is_about_nil => {
                "Something on this line is nil. Print the values that it uses to see which.".into()
            }
            None => return None,
        },
    })
}

/// Lua does not name a nil that `ipairs` or `pairs` was given, so it is read off the line.
fn nil_list<'a>(error: &str, line: &'a str) -> Option<(&'static str, &'static str, &'a str)> {
    let is_it =
        error == "attempt to index a nil value" || error.ends_with("table expected, got nil)");
    let words: Vec<_> = tokens(line).iter().map(|token| token.text).collect();
    match words[..] {
        [.., "ipairs" | "pairs", "(", "game", ".", name, ")", "do"] if is_it => {
            Some(("nil", "field", name))
        }
        _ => None,
    }
}

fn is_on_game(name: &str, line: &str) -> bool {
    line.contains(&format!("game.{name}")) || line.contains(&format!("game:{name}"))
}

fn is_first_of_a_loop(name: &str, source: &str) -> bool {
    ["ipairs", "pairs"].iter().any(|walk| source.contains(&format!("for {name} in {walk}(")))
}

fn about_nil(kind: &str, name: &str, line: &str, source: &str) -> String {
    let known = match (kind, name) {
        _ if is_on_game(name, line) => about_game(name),
        ("field", "?" | "integer index") if source.contains("function move(board)") => {
            Some("move is given the whole game. Write move(game), and use game.board.")
        }
        ("field", "?" | "integer index") => {
            Some("An index is outside its table. Rows, columns and lists count from 1.")
        }
        ("global", "game") if source.contains("function move()") => {
            Some("Name it in the parentheses: function move(game)")
        }
        ("global", "game") => {
            Some("game exists only inside move(game). Pass it to other functions as an argument.")
        }
        ("local", "game") if source.lines().any(|line| line.starts_with("move(")) => {
            Some("ttt calls move for you. Remove the line that calls it.")
        }
        ("global", _) if source.contains(&format!("local function {name}(")) => {
            return format!(
                "A local function is known only below its definition. Move {name} further up."
            );
        }
        ("global" | "method", _) => in_place_of(name),
        _ if ["math", "table"].iter().any(|it| line.contains(&format!("{it}.{name}"))) => {
            in_place_of(name)
        }
        _ => None,
    };
    let candidates: Vec<&str> = match kind {
        _ if is_on_game(name, line) => GAME_FIELDS.into(),
        "method" => POSITION_METHODS.into(),
        "global" => {
            let names = tokens(source).into_iter().map(|token| token.text);
            names.filter(|word| word.len() > 2 && is_name(word)).take(MOST_NAMES).collect()
        }
        _ => Vec::new(),
    };
    match (known, text::closest(name, candidates.into_iter().filter(|word| *word != name))) {
        (Some(advice), _) => advice.into(),
        (_, Some(meant)) => format!("Did you mean {meant}?"),
        _ => format!(
            "{name} has no value here. Check its spelling, and that it is set before this line."
        ),
    }
}

/// Why a field of `game` that is spelt rightly is nil.
fn about_game(field: &str) -> Option<&'static str> {
    Some(match field {
        "last" => "game.last is nil before the first move.",
        "active" => "game.active is nil when any open board may be played.",
        "size" => "game.size is nil unless the board is square. Use game.width and game.height.",
        "boards" => "Only Ultimate has game.boards. Add --game ultimate, or use game.board.",
        "is_word" | "is_prefix" | "values" | "bonus" | "found" => {
            "Only the word game has that. Add --game words to the command."
        }
        "moves" | "history" | "wins" | "position" | "grid" | "flat" => {
            "The word game does not have that. For a bot that plays it, run: ttt new NAME --game words"
        }
        "play" | "undo" | "turn" | "winner" => {
            "To make your move, return it. To try one out, play it on game:position()."
        }
        _ => return None,
    })
}

/// Why what `line` returns is nil.
pub(in crate::bots::lua) fn nil_move(line: &str) -> Option<&'static str> {
    let words: Vec<_> = tokens(line).iter().map(|token| token.text).collect();
    let returned =
        words.rsplit(|word| *word == "return").next().filter(|it| it.len() < words.len())?;
    let has = |part: &[&str]| returned.windows(part.len()).any(|it| it == part);
    Some(match returned {
        ["nil", ..] => return None,
        [name] | [name, "end", ..] if name.parse::<Cell>().is_ok() => {
            "A cell's name goes in quotes, as in: return \"b2\""
        }
        _ if has(&["[", "0", "]"]) => "Lists count from 1: the first move is game.moves[1].",
        _ if has(&["random", "(", ")"]) => {
            "math.random() gives a fraction. Write: game.moves[math.random(#game.moves)]"
        }
        _ if has(&["/"]) && !has(&["/", "/"]) => {
            "Dividing with / gives a fraction; // rounds down."
        }
        _ if has(&[".", "x"]) || has(&["]", "[", "1", "]", ","]) => {
            "A cell's fields are called row and col. You may also return the whole cell."
        }
        _ => {
            "What this line returns has no value. Print it to see when, and give it one such as game.moves[1]."
        }
    })
}
