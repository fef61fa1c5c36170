//! An author who does just what `ttt check` says.

use std::cell::OnceCell;

use serde_json::Value;

use crate::support::{Folder, assert_has};

/// A bot in a folder of its own, and the command that checks it.
pub struct Author {
    folder: Folder,
    /// `bot.lua`, or the folder `bot`.
    bot: &'static str,
    flags: String,
    /// What the command has said since the last change.
    said: OnceCell<Option<Problem>>,
}

/// The forfeit or the first warning.
#[derive(Clone, PartialEq, Debug)]
struct Problem {
    message: String,
    line: usize,
}

impl Author {
    pub fn of(source: &str) -> Author {
        let folder = Folder::new();
        folder.write("bot.lua", source);
        Author { folder, bot: "bot.lua", flags: "--steps 5000000".into(), said: OnceCell::new() }
    }

    /// Adds a module, which makes the bot a folder.
    pub fn with_file(mut self, name: &str, source: &str) -> Author {
        if self.bot != "bot" {
            self.folder.write("bot/main.lua", self.folder.read("bot.lua"));
            self.bot = "bot";
        }
        self.writes(&format!("bot/{name}"), source)
    }

    fn writes(self, file: &str, source: &str) -> Author {
        self.folder.write(file, source);
        Author { said: OnceCell::new(), ..self }
    }

    pub fn with_flags(self, flags: &str) -> Author {
        Author { flags: flags.into(), said: OnceCell::new(), ..self }
    }

    fn main(&self) -> &'static str {
        if self.bot == "bot" { "bot/main.lua" } else { "bot.lua" }
    }

    fn problem(&self) -> Option<Problem> {
        self.said.get_or_init(|| self.check()).clone()
    }

    fn check(&self) -> Option<Problem> {
        let ran = self.folder.ttt(&format!("check {} --seed 1 --json {}", self.bot, self.flags));
        let json: Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"));
        let first = &json["bots"][0]["problems"][0];
        let line = first["line"].as_u64().unwrap_or(0) as usize;
        Some(Problem { message: first["message"].as_str()?.into(), line })
    }

    #[track_caller]
    fn expect(&self, parts: &[&str]) -> Problem {
        let source = self.folder.read(self.main());
        println!("{source}");
        let problem = self.problem().unwrap_or_else(|| panic!("nothing is said of:\n{source}"));
        assert_has(&problem.message, parts);
        problem
    }

    #[track_caller]
    pub fn assert_told(self, parts: &[&str]) -> Author {
        self.expect(parts);
        self
    }

    #[track_caller]
    pub fn assert_not_told(self, parts: &[&str]) -> Author {
        let message = self.expect(&[]).message;
        assert!(!parts.iter().any(|it| message.contains(it)), "{message}");
        self
    }

    /// Makes a change that the advice describes in words.
    #[track_caller]
    pub fn replaces(self, old: &str, new: &str) -> Author {
        let source = self.folder.read(self.main());
        assert_has(&source, &[old]);
        let main = self.main();
        self.writes(main, &source.replace(old, new))
    }

    /// Does to the letter what the advice says, which must contain `parts`.
    #[track_caller]
    pub fn follows(mut self, parts: &[&str]) -> Author {
        let problem = self.expect(parts);
        let Problem { message, line } = &problem;
        let after = |sign: &str| Some(message.split_once(sign)?.1);
        let numbers = |text: &str| -> Vec<usize> {
            text.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
        };
        let named = message.split([' ', ':']).rfind(|it| it.ends_with(".lua") && self.bot == "bot");
        let file =
            named.map_or(self.main().into(), |it| format!("bot/{}", it.trim_start_matches("bot/")));
        let mut lines = Vec::from_iter(self.folder.read(&file).lines().map(String::from));
        if let Some(rest) = after("the loop on lines ") {
            lines.drain(numbers(rest)[0] - 1..numbers(rest)[1]);
        } else if let Some(rest) = after("the call on line ").or(after("the loop on line ")) {
            lines.remove(numbers(rest)[0] - 1);
        } else if message.contains("Rename or remove that local")
            || message.contains("Give this variable another name")
        {
            lines[line - 1] = lines[line - 1].replace("move", "other");
        } else if message.contains("Remove the word local") {
            lines[line - 1] = lines[line - 1].replacen("local ", "", 1);
        } else if let Some((start, _)) =
            message.split_once(" looks like the bot").filter(|_| message.contains("Rename it"))
        {
            lines[line - 1] = lines[line - 1].replace(start.rsplit(' ').next().unwrap(), "move");
        } else if let Some(code) = after("End the script with: ") {
            lines.push(code.into());
        } else if let Some(rest) = after("Replace the return on line ") {
            lines[numbers(rest)[0] - 1] = after("with: ").unwrap().into();
        } else if let Some(code) = after("such as: ") {
            if message.contains("Give it another name") {
                lines.iter_mut().for_each(|it| *it = it.replace("move", "helper"));
            }
            let place =
                after("above the return on line ").map_or(lines.len(), |it| numbers(it)[0] - 1);
            lines.insert(place, code.into());
        } else if let Some(code) = after("Write: ") {
            lines.insert(0, code.into());
        } else if let Some(rest) = after("Add --game ") {
            self.flags += &format!(" --game {}", rest.split(' ').next().unwrap());
        } else {
            panic!("there is nothing to do in: {message}");
        }
        self = self.writes(&file, &lines.join("\n"));
        assert_ne!(self.problem().as_ref(), Some(&problem), "the bot got no further");
        self
    }

    /// Asserts that it plays with no forfeit and no warning.
    #[track_caller]
    pub fn assert_done(self) {
        assert_eq!(self.problem(), None, "{}", self.folder.read(self.main()));
    }
}
