//! Reads `host.ron`.

use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;
use sha2::{Digest, Sha256};

use super::deadline;
use crate::config::player_spec::PlayerSpec;
use crate::config::{MatchSpec, Plan, roster};
use crate::course::{Rubric, kit};
use crate::executor::Entrant;
use crate::store;
use crate::support::ron::{self, Fields};
use crate::support::{Inputs, Origin, Problem, files, text};

const FILE: &str = "host.ron";
const OWN_FIELDS: [&str; 7] =
    ["title", "due", "time_zone", "rubric", "bosses", "handout", "starter"];
const MAX_BOSSES: usize = 20;

/// A course as its teacher has set it up.
pub(crate) struct HostConfig {
    pub title: String,
    /// The rules, limits and opening, with no entrants.
    pub plan: Plan,
    pub bosses: Vec<Boss>,
    /// The last second that is on time.
    pub due: Option<i64>,
    pub time_zone: TimeZone,
    /// Without its staff file.
    pub rubric: Option<Rubric>,
    /// Changes whenever practice marks could.
    pub(super) rubric_key: String,
    /// In Markdown.
    pub handout: Option<String>,
    pub starter: String,
}

pub(crate) struct Boss {
    /// Below 0, and so no version's id. It changes with the boss's code.
    pub id: i64,
    pub entrant: Entrant,
}

impl HostConfig {
    /// Reads `host.ron` in `folder`, and the files that it names. `inputs` must trust no program.
    pub fn read(folder: &Path, inputs: &mut Inputs) -> Result<HostConfig, Problem> {
        let path = if folder == Path::new(".") { FILE.into() } else { folder.join(FILE) };
        let text = inputs.read_text(&path, 1).map_err(|error| {
            Problem::new(format!("cannot read {}: {}", path.display(), files::reason(&error)))
                .help("give the folder of a course; ttt init makes one")
        })?;
        inputs.folders.push(path.parent().unwrap_or(folder).into());
        HostConfig::parse(&Origin::of_file(path.display().to_string(), text), folder, inputs)
    }

    pub(crate) fn parse(
        file: &Origin,
        folder: &Path,
        inputs: &mut Inputs,
    ) -> Result<HostConfig, Problem> {
        let fields = ron::document(file, "Host")?.0.into_iter();
        let (own, rules): (Vec<_>, _) =
            fields.partition(|(key, _)| OWN_FIELDS.contains(&key.text()));
        rules.iter().try_for_each(|(key, _)| refuse_foreign(key))?;
        let plan =
            MatchSpec::from_fields(Fields(rules), file, inputs)?.plan_for_tool(&[], inputs)?;
        let own = Fields(own).only(&OWN_FIELDS)?;

        let time_zone = own.get("time_zone").map(deadline::read_zone).transpose()?;
        let time_zone = time_zone.unwrap_or_else(TimeZone::system);
        let due = own.get("due").map(|at| {
            let typed = at.string("due", "\"2027-03-01 17:00\"")?;
            deadline::read(&typed, &time_zone).map_err(|problem| problem.at(at))
        });
        let title = own.get("title").map(|at| at.string("title", "\"Game bots\"")).transpose()?;
        let rubric = own.get("rubric").map(|at| read_rubric(at, &plan, inputs)).transpose()?;
        let of_rubric = rubric.as_ref().and_then(|it| it.late.as_ref()?.due);
        let of_rubric =
            of_rubric.map(|due| deadline::read(&due.to_string(), &time_zone)).transpose()?;
        let mut text_of = |field, usual| read_text(own.get(field), folder.join(usual), inputs);
        let (handout, starter) = (text_of("handout", kit::HANDOUT)?, text_of("starter", kit::BOT)?);
        Ok(HostConfig {
            title: text::one_line(title.as_deref().unwrap_or("Game bots"), 100),
            bosses: own
                .get("bosses")
                .map_or(Ok(Vec::new()), |it| read_bosses(it, &plan, inputs))?,
            due: due.transpose()?.or(of_rubric),
            rubric_key: rubric.as_ref().map(|it| it.inputs.digest()).unwrap_or_default(),
            starter: starter.unwrap_or_else(|| plan.rules().starter().into()),
            time_zone,
            rubric,
            handout,
            plan,
        })
    }

    pub fn boss(&self, id: i64) -> Option<&Entrant> {
        self.bosses.iter().find(|boss| boss.id == id).map(|boss| &boss.entrant)
    }
}

/// Refuses a field of a match file that means nothing here, and a typo of one of the own fields.
fn refuse_foreign(key: &Origin) -> Result<(), Problem> {
    let fix = match (key.text(), text::closest(key.text(), OWN_FIELDS)) {
        ("roster" | "players" | "references", _) => {
            "the ladder's fixed players go in `bosses`".into()
        }
        ("format" | "games" | "seed" | "reseed" | "openings", _) => {
            "the ladder chooses its own games; it goes in the competition's match file".into()
        }
        ("deadline", _) => "did you mean `due`?".into(),
        (typed, Some(meant)) if !MatchSpec::has_field(typed) => format!("did you mean `{meant}`?"),
        _ => return Ok(()),
    };
    Err(key.problem(format!("{FILE} has no field `{}`", key.text())).help(fix))
}

/// The file that is named, or else the kit's, if that is there.
fn read_text(
    named: Option<&Origin>,
    usual: PathBuf,
    inputs: &mut Inputs,
) -> Result<Option<String>, Problem> {
    let path = match named {
        Some(at) => inputs.locate(&at.path("a file", "\"HANDOUT.md\"")?, at),
        None if usual.is_file() => usual,
        None => return Ok(None),
    };
    inputs.read_text(&path, 1).map(Some).map_err(|error| {
        let problem =
            Problem::new(format!("cannot read {}: {}", path.display(), files::reason(&error)));
        let fix = files::near_miss(&path).unwrap_or("name a text file of up to 1 MB".into());
        named.into_iter().fold(problem, Problem::at).help(fix)
    })
}

fn read_rubric(at: &Origin, plan: &Plan, inputs: &mut Inputs) -> Result<Rubric, Problem> {
    let path = inputs.locate(&at.path("rubric", "\"rubric.ron\"")?, at);
    let rubric = Rubric::read_for_practice(&path, Inputs::default())
        .map_err(|it| if path.is_file() { it } else { it.at(at) })?;
    rubric.inputs.warnings.iter().for_each(|warning| inputs.warn(warning.clone()));
    let [own, other] = [plan, &rubric.plan].map(|plan| plan.rules().to_string());
    if own != other {
        return Err(at
            .problem(format!("the rubric is for {other}, and the ladder for {own}"))
            .help("give both files the same rules, as with rules: \"ttt.ron\""));
    }
    Ok(rubric)
}

fn read_bosses(list: &Origin, plan: &Plan, inputs: &mut Inputs) -> Result<Vec<Boss>, Problem> {
    let entries = list.list("bosses", r#"["random", "blocker"]"#)?;
    let specs = entries.iter().map(PlayerSpec::from_ron).collect::<Result<Vec<_>, _>>()?;
    let entrants = roster::resolve(inputs, &specs)?;
    if entrants.len() > MAX_BOSSES {
        let title = format!("a ladder has at most {MAX_BOSSES} bosses");
        return Err(list.problem(title).help("leave some out"));
    }
    let boss = |(entrant, at): (Entrant, Origin)| {
        if entrant.is_person() {
            return Err(at.problem("a boss is a bot").help("name a built-in or a script"));
        }
        plan.admit(&entrant, &at)?;
        // It would forfeit every game, and bosses anchor the ratings.
        let withheld = plan.rules().variant().withheld();
        if entrant.program().is_some_and(|it| !it.withheld_calls(&withheld).is_empty()) {
            return Err(at
                .problem("this boss calls a method that the rules withhold")
                .help("name a built-in, or a script that passes `ttt check` under these rules"));
        }
        let hash = Sha256::digest(format!("{} {}", entrant.name, store::json::player(&entrant)));
        // 48 bits, which a page's numbers hold exactly.
        let id = -1 - (u64::from_le_bytes(hash.as_chunks().0[0]) >> 16).cast_signed();
        Ok(Boss { id, entrant })
    };
    entrants.into_iter().map(boss).collect()
}
