//! A player as it is written: `mcts:playouts=2000`, or `(player: "mcts", name: "Monty")`.

use std::ops::RangeInclusive;
use std::path::Path;

use super::options::{CPU_SECONDS, LIMITS, MEMORY_MB, STEPS};
use super::{external, values};
use crate::bots::builtin::CATALOG;
use crate::bots::external::Protocol;
use crate::bots::{OwnLimits, Program, SourceFiles};
use crate::rules::{OptionValue, Options, Settings};
use crate::support::{Located, Origin, Problem, text};

const MAX_NAME: usize = 100;
const MAX_OPTIONS: usize = 100;

/// One line of a roster, not yet looked up.
#[derive(Clone, Debug)]
pub(crate) struct PlayerSpec {
    /// A name, a path or a pattern.
    pub target: String,
    pub name: Option<String>,
    pub options: Vec<GivenOption>,
    pub limits: Option<Located<OwnLimits>>,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) struct GivenOption {
    pub name: String,
    pub value: OptionValue,
    /// The value as it was typed.
    pub typed: String,
    /// The words of a command that was written as a list.
    pub list: Option<Vec<String>>,
    pub origin: Origin,
}

impl GivenOption {
    pub fn whole_number(&self, range: RangeInclusive<u64>) -> Result<u64, Problem> {
        let written = self.origin.text();
        match written.strip_prefix(&self.name).and_then(|rest| rest.split_once('=')) {
            Some((_, value)) => self.origin.part(value).whole_number(&self.name, range),
            None if written.trim_matches('"') == self.typed => {
                self.origin.whole_number(&self.name, range)
            }
            // With an escape in the text around it, its own place is not known.
            None => Origin::of_flag("", &self.typed)
                .whole_number(&self.name, range)
                .map_err(|problem| problem.at(&self.origin)),
        }
    }
}

impl PlayerSpec {
    /// Reads `text`, which was written at `origin`.
    pub fn parse(text: &str, origin: &Origin) -> Result<PlayerSpec, Problem> {
        // A shell's `*` may have put a file's name here, which must never be read as a command.
        let is_file = [text, text.trim()].iter().any(|it| Path::new(it).symlink_metadata().is_ok());
        let text = text.trim();
        let has_drive = matches!(text.as_bytes(), [letter, b':', b'\\' | b'/', ..] if letter.is_ascii_alphabetic());
        let colon =
            text.match_indices(':').map(|(at, _)| at).nth(has_drive.into()).filter(|_| !is_file);
        let (target, options) =
            colon.map_or((text, ""), |at| (text[..at].trim_end(), &text[at + 1..]));
        if target.is_empty() {
            return Err(origin
                .problem("a player is missing here")
                .help("name a built-in such as random, or a .lua file"));
        }
        // Where `text` stands in the source as it is, each part can be pointed at.
        let locate = |part: &str| match origin.text().find(text) {
            Some(start) => origin.part(
                &origin.text()[start + (part.as_ptr().addr() - text.as_ptr().addr())..]
                    [..part.len()],
            ),
            None => origin.clone(),
        };
        let mut spec = PlayerSpec {
            target: target.into(),
            name: None,
            options: Vec::new(),
            limits: None,
            origin: locate(target),
        };
        for option in options.split(',').map(str::trim).filter(|option| !option.is_empty()) {
            let Some((name, typed)) = option.split_once('=').filter(|(name, _)| !name.is_empty())
            else {
                let example = Protocol::named(target).map_or("depth=3", |_| "command=./engine");
                return Err(locate(option)
                    .problem("an option needs a name and a value")
                    .help(format!("write it like this: {example}")));
            };
            let (name, typed) = (name.trim().into(), typed.trim());
            spec.add(GivenOption {
                name,
                value: OptionValue::from_text(typed),
                typed: typed.into(),
                list: None,
                origin: locate(option),
            })?;
        }
        Ok(spec)
    }

    pub fn from_ron(entry: &Origin) -> Result<PlayerSpec, Problem> {
        const EXAMPLE: &str = r#"(player: "mcts", name: "Monty", options: (playouts: 2000))"#;
        if !entry.text().ends_with(')') {
            return PlayerSpec::parse(&entry.path("a player", "\"random\"")?, entry);
        }
        let fields = entry.fields("a player", EXAMPLE)?;
        let is_setting = |key: &&Origin| {
            CATALOG.iter().flat_map(|it| it.settings).any(|setting| setting.name == key.text())
        };
        if let Some(key) = fields.0.iter().map(|(key, _)| key).find(is_setting) {
            let fix = format!("it goes inside options, as in options: ({}: ...)", key.text());
            return Err(key.problem(format!("unknown field `{}`", key.text())).help(fix));
        }
        let fields = fields.only(&["player", "name", "options", "limits"])?;
        let player = fields.get("player").ok_or_else(|| {
            entry
                .problem("this entry names no player")
                .help(format!("write it like this: {EXAMPLE}"))
        })?;
        let mut spec = PlayerSpec::parse(&player.path("player", "\"random\"")?, player)?;
        spec.name = fields.get("name").map(read_name).transpose()?;
        spec.limits = fields.read("limits", read_limits)?;
        let options = fields
            .get("options")
            .map(|options| options.entries("options", "(depth: 3)"))
            .transpose()?;
        for (name, origin) in options.into_iter().flatten() {
            let takes_list = name == external::COMMAND && Protocol::named(&spec.target).is_some();
            let list = (takes_list && origin.text().starts_with('[')).then(|| read_words(&origin));
            let list = list.transpose()?;
            let value = match (&list, OptionValue::from_text(origin.text())) {
                (Some(words), _) => OptionValue::Text(words.join(" ")),
                (None, OptionValue::Text(_)) => OptionValue::Text(
                    origin.string("an option that is not a number or boolean", "\"bold\"")?,
                ),
                (None, typed) => typed,
            };
            let typed =
                if let OptionValue::Text(text) = &value { text } else { origin.text() }.into();
            spec.add(GivenOption { name, value, typed, list, origin })?;
        }
        Ok(spec)
    }

    fn add(&mut self, option: GivenOption) -> Result<(), Problem> {
        if self.options.len() == MAX_OPTIONS {
            return Err(option
                .origin
                .problem(format!("a player takes at most {MAX_OPTIONS} options"))
                .help("put the rest in the script"));
        }
        if self.options.iter().any(|earlier| earlier.name == option.name) {
            let title = format!("the option `{}` is given twice", text::one_line(&option.name, 40));
            return Err(option.origin.problem(title).help("remove one of them"));
        }
        self.options.push(option);
        Ok(())
    }

    /// What was probably meant, if this is a part of a command that looks like a player.
    pub fn misplaced(&self) -> Option<String> {
        let word = text::one_line(&self.target, 60);
        Some(match word.as_str() {
            _ if self.origin.file().is_some() => return None,
            _ if word.parse::<u64>().is_ok() => {
                format!("to play that many games, write --games {word}")
            }
            _ if word.contains('=') => {
                format!("an option follows its player and a colon: NAME:{word}")
            }
            "vs" | "v" | "against" => "leave it out: only spaces stand between players".into(),
            _ if word.contains(',') => "put spaces between players, not commas".into(),
            _ => return None,
        })
    }

    /// The script with these options and limits.
    pub fn program(&self, source: SourceFiles) -> Program {
        let program = Program::from_source(source, self.option_values());
        self.limits.iter().fold(program, |program, (limits, _)| program.with_limits(*limits))
    }

    pub fn option_values(&self) -> Options {
        self.options.iter().map(|option| (option.name.clone(), option.value.clone())).collect()
    }

    /// Its `name`, else `stem` with the options as they were typed.
    pub fn entrant_name(&self, stem: &str) -> String {
        self.name.clone().unwrap_or_else(|| {
            let options: Vec<_> = self
                .options
                .iter()
                .map(|option| format!("{}={}", option.name, option.typed))
                .collect();
            let name = if options.is_empty() {
                stem.into()
            } else {
                format!("{stem}:{}", options.join(","))
            };
            text::one_line(&name, usize::MAX)
        })
    }
}

fn read_limits(origin: &Origin) -> Result<OwnLimits, Problem> {
    let fields = origin.fields("limits", "(steps: 1_000_000)")?.only(&LIMITS.map(|it| it.name))?;
    let given =
        LIMITS.into_iter().filter_map(|it| Some(values::read_ron(it, fields.get(it.name)?)));
    let given: Settings = given.collect::<Result<_, _>>()?;
    Ok(OwnLimits {
        steps: given.number(&STEPS),
        memory_mb: given.number(&MEMORY_MB),
        cpu_seconds: given.decimal(&CPU_SECONDS),
    })
}

fn read_words(list: &Origin) -> Result<Vec<String>, Problem> {
    let words = list.list("command", r#"["python3", "bot.py"]"#)?;
    words.iter().map(|word| word.string("a word of a command", "\"bot.py\"")).collect()
}

fn read_name(origin: &Origin) -> Result<String, Problem> {
    checked_name(origin.string("name", "\"Monty\"")?, origin)
}

pub(super) fn checked_name(name: String, origin: &Origin) -> Result<String, Problem> {
    if name.trim().is_empty()
        || name.chars().count() > MAX_NAME
        || text::one_line(&name, MAX_NAME) != name
    {
        let title = format!("a name is one line of 1 to {MAX_NAME} characters");
        return Err(origin.problem(title).help("shorten it, and leave out any control characters"));
    }
    Ok(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> PlayerSpec {
        PlayerSpec::parse(text, &Origin::of_flag("", text)).unwrap()
    }

    #[test]
    fn a_drive_letter_starts_no_options() {
        let spec = parse(r"C:\bots\mine.lua:depth=3, style=a:b");
        assert_eq!(spec.target, r"C:\bots\mine.lua");
        assert_eq!(spec.entrant_name("mine"), "mine:depth=3,style=a:b");
        assert_eq!(spec.options[1].origin.text(), "style=a:b");
        assert_eq!(spec.option_values()["depth"], OptionValue::Integer(3));
    }
}
