//! The scripts that every student has, because they come with `ttt`.

use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::config::EXAMPLES;

/// The pages of the manual whose bots students are meant to build on.
const LESSONS: [&str; 2] =
    [include_str!("../../../docs/first-bot.md"), include_str!("../../../docs/tutorial.md")];

pub(super) struct Script {
    /// What a flag calls it.
    pub title: String,
    pub source: String,
}

/// The examples, the starters and the bots of the manual's lessons.
pub(super) fn scripts() -> &'static [Script] {
    static ALL: LazyLock<Vec<Script>> = LazyLock::new(|| {
        let script = |title: String, source: &str| Script { title, source: source.into() };
        let examples =
            EXAMPLES.iter().map(|(name, source)| script(format!("the example {name}"), source));
        let starters = crate::games::starters().map(|it| script("the starter bot".into(), it));
        examples.chain(starters).chain(LESSONS.into_iter().flat_map(lua_blocks)).collect()
    });
    &ALL
}

fn lua_blocks(page: &str) -> Vec<Script> {
    let (mut scripts, mut is_inside) = (Vec::<Script>::new(), false);
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let name = info.strip_prefix("lua file=");
                is_inside = name.is_some();
                let title = name.map(|name| format!("the manual's {name}"));
                scripts.extend(title.map(|title| Script { title, source: String::new() }));
            }
            Event::Text(text) if is_inside => {
                scripts.last_mut().into_iter().for_each(|it| it.source.push_str(&text));
            }
            _ => is_inside = false,
        }
    }
    scripts
}
