//! Reads the `format` of a match file.

use std::ops::RangeInclusive;

use super::player_spec::PlayerSpec;
use crate::arbiter::Seating;
use crate::support::{Origin, Problem, ron, text};
use crate::tournament::Format;

/// Each format's name, its fields, and an example.
const FORMATS: [(&str, &[&str], &str); 7] = [
    ("Rated", &["margin", "max_games", "max_steps"], "Rated(margin: 15)"),
    ("RoundRobin", &[], "RoundRobin"),
    ("Sample", &["tables"], "Sample(tables: 40)"),
    ("Swiss", &["rounds"], "Swiss(rounds: 7)"),
    ("Knockout", &[], "Knockout"),
    ("Playoff", &["from", "top"], r#"Playoff(from: "results/class.db", top: 8)"#),
    ("Gauntlet", &["against"], r#"Gauntlet(against: ["random", "blocker"])"#),
];

/// A format, and a gauntlet's fixed opponents.
pub(super) fn read(format: &Origin) -> Result<(Format, Vec<PlayerSpec>), Problem> {
    let unquoted = format.part(format.text().trim_matches('"'));
    let written = if unquoted.name().is_empty() { unquoted.text() } else { unquoted.name() };
    let (name, known, example) =
        FORMATS.into_iter().find(|it| it.0 == written).ok_or_else(|| {
            let title = format!("there is no format called `{}`", text::one_line(written, 40));
            format.part(written).problem(title).suggest(written, FORMATS.map(|(name, ..)| name))
        })?;
    let like = format!("write it like this: format: {example}");
    if unquoted.text() != format.text() {
        return Err(format.problem("a format has no quotes around it").help(like));
    }
    let fields = match format.text() == name {
        true => ron::Fields(Vec::new()),
        false => format.fields(name, example).map_err(|problem| problem.help(&like))?,
    };
    if let (Some((key, _)), []) = (fields.0.first(), known) {
        return Err(key.problem(format!("{name} has no fields")).help(like));
    }
    let fields = fields.only(known)?;
    let field = |field: &str| {
        fields
            .get(field)
            .ok_or_else(|| format.problem(format!("{name} needs `{field}`")).help(&like))
    };
    let number = |name: &str, range: RangeInclusive<u64>| {
        Ok::<_, Problem>(field(name)?.whole_number(name, range)? as u32)
    };
    let mut opponents = Vec::new();
    let format = match name {
        "Rated" => {
            let optional = |name: &str, range: RangeInclusive<u64>| {
                fields.get(name).map(|it| it.whole_number(name, range)).transpose()
            };
            Format::Rated {
                margin: optional("margin", 1..=1000)?.map_or(Format::USUAL_MARGIN, |it| it as u32),
                max_games: optional("max_games", 1..=u64::MAX)?,
                max_steps: optional("max_steps", 1..=u64::MAX)?,
            }
        }
        "RoundRobin" => Format::RoundRobin,
        "Sample" => Format::Sample { tables: number("tables", 1..=u32::MAX.into())? },
        "Swiss" => Format::Swiss { rounds: number("rounds", 1..=Format::MAX_ROUNDS.into())? },
        "Knockout" => Format::Knockout,
        "Playoff" => Format::Playoff {
            from: field("from")?.path("from", r#""results/class.db""#)?,
            top: number("top", 2..=Seating::MAX_ENTRANTS as u64)?,
        },
        _ => {
            let listed = field("against")?.list("against", r#"["random", "blocker"]"#)?;
            opponents = listed.iter().map(PlayerSpec::from_ron).collect::<Result<_, _>>()?;
            Format::Gauntlet { against: opponents.iter().map(|it| it.target.clone()).collect() }
        }
    };
    Ok((format, opponents))
}
