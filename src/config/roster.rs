//! Turns the players as written into entrants with names of their own.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::lookup::{self, Found};
use super::player_spec::PlayerSpec;
use super::{bot_files, class_folder, external, labels};
use crate::arbiter::Seating;
use crate::bots::builtin::{Builtin, CATALOG, Listing, Setting};
use crate::bots::external::Protocol;
use crate::bots::{Controller, SourceFiles};
use crate::executor::Entrant;
use crate::support::{Inputs, Located, Problem, files, text};

/// The player whose moves are typed.
pub(crate) const HUMAN: &str = "human";

/// An entrant whose name may not be its own yet.
struct Candidate<'a> {
    entrant: Entrant,
    /// Tells apart two scripts with the same text.
    path: Option<PathBuf>,
    spec: &'a PlayerSpec,
}

/// Reads every bot once, in roster order.
pub(crate) fn resolve(
    inputs: &mut Inputs,
    specs: &[PlayerSpec],
) -> Result<Vec<Located<Entrant>>, Problem> {
    let (mut candidates, mut labels) = (Vec::new(), HashMap::new());
    let typed: Vec<_> = specs.iter().map(|spec| files::portable(&spec.target)).collect();
    for spec in specs {
        let candidate = |stem: &str,
                         controller: Controller,
                         labels::Names { label, pseudonym },
                         path| Candidate {
            entrant: Entrant {
                label,
                pseudonym,
                ..Entrant::new(spec.entrant_name(stem), controller)
            },
            path,
            spec,
        };
        let script = |source| spec.program(source).into();
        if let Some(controller) = carried_controller(inputs, spec)? {
            candidates.push(candidate(&spec.target, controller, Default::default(), None));
            continue;
        }
        // A user's script of a protocol's name comes first.
        let found = match lookup::find(inputs, spec, &typed) {
            Ok(found) => found,
            Err(missing) => {
                let entrant = external::resolve(inputs, spec)?.ok_or(missing)?;
                candidates.push(Candidate { entrant, path: None, spec });
                continue;
            }
        };
        if Protocol::named(&spec.target).is_some()
            && spec.options.iter().any(|option| option.name == external::COMMAND)
        {
            let name = &spec.target;
            inputs.warn(format!("`{name}` is your script; rename that to run the command"));
        }
        if candidates.len() + found.len() > Seating::MAX_ENTRANTS {
            let title = format!(
                "a roster holds at most {}",
                text::counted(Seating::MAX_ENTRANTS, "player")
            );
            return Err(spec.origin.problem(title).help("split it into several"));
        }
        for found in found {
            candidates.push(match found {
                Found::Example(name, source) => candidate(
                    name,
                    script(SourceFiles::single(format!("{name}.lua"), source)),
                    Default::default(),
                    None,
                ),
                Found::Root(root) => {
                    let (stem, folder) =
                        (bot_files::stem(&root), root.parent().unwrap_or(Path::new("")));
                    class_folder::check_finished(folder)?;
                    let names = labels
                        .entry(folder.to_owned())
                        .or_insert_with(|| labels::read(inputs, folder))
                        .get(&stem)
                        .cloned();
                    candidate(
                        &stem,
                        script(bot_files::read(inputs, &root)),
                        names.filter(|_| spec.name.is_none()).unwrap_or_default(),
                        Some(root),
                    )
                }
            });
        }
    }
    let mut roster = assign_names(candidates)?;
    disambiguate_labels(&mut roster);
    Ok(roster)
}

/// Adds their names to the labels that several entrants have.
fn disambiguate_labels(roster: &mut [Located<Entrant>]) {
    let mut counts = HashMap::<String, usize>::new();
    for (entrant, _) in &*roster {
        *counts.entry(entrant.title().into()).or_default() += 1;
    }
    for (Entrant { name, label, .. }, _) in roster {
        if let Some(label) = label.as_mut().filter(|label| counts[*label] > 1) {
            *label = format!("{label} ({name})");
        }
    }
}

/// The human or the built-in that `spec` names, if it names one.
fn carried_controller(
    inputs: &mut Inputs,
    spec: &PlayerSpec,
) -> Result<Option<Controller>, Problem> {
    let controller = match CATALOG.iter().find(|listing| listing.name == spec.target) {
        Some(listing) => configure(listing, spec)?.into(),
        None if spec.target == HUMAN => read_settings(&[], spec).map(|_| Controller::Person)?,
        None => return Ok(None),
    };
    if let Some((_, origin)) = &spec.limits {
        return Err(origin
            .problem(format!("{} has no limits, as it is not a script", spec.target))
            .help("leave limits out; `ttt players` lists the options that set its strength"));
    }
    if let Some(path) = lookup::in_players_folder(&inputs.places(true), &spec.target) {
        let warning = format!(
            "`{}` is the built-in player; for the script, write {}",
            spec.target,
            path.display()
        );
        inputs.warn(warning);
    }
    Ok(Some(controller))
}

fn configure(listing: &Listing, spec: &PlayerSpec) -> Result<Builtin, Problem> {
    Ok((listing.make)(&read_settings(listing.settings, spec)?))
}

fn read_settings(settings: &[Setting], spec: &PlayerSpec) -> Result<Vec<Option<u64>>, Problem> {
    let mut values = vec![None; settings.len()];
    for option in &spec.options {
        let Some(index) = settings.iter().position(|setting| setting.name == option.name) else {
            let problem = option.origin.problem(format!(
                "{} has no option `{}`",
                spec.target,
                text::one_line(&option.name, 40)
            ));
            return Err(match settings {
                [] => problem.help("it takes no options"),
                _ => problem.suggest(&option.name, settings.iter().map(|setting| setting.name)),
            });
        };
        values[index] = Some(option.whole_number(settings[index].range.clone())?);
    }
    Ok(values)
}

/// Repeats of one player become `random`, `random-2`. Different players may not share a name.
fn assign_names(mut candidates: Vec<Candidate<'_>>) -> Result<Vec<Located<Entrant>>, Problem> {
    // The first candidate with each name, and the number that its next repeat tries.
    let mut firsts = HashMap::new();
    for (index, candidate) in candidates.iter().enumerate() {
        firsts.entry(candidate.entrant.name.clone()).or_insert((index, 2));
    }
    for index in 0..candidates.len() {
        let (this, name) = (&candidates[index], candidates[index].entrant.name.clone());
        let (first, number) = firsts[&name];
        if first == index {
            continue;
        }
        let is_same_file = match (&candidates[first].path, &this.path) {
            (Some(one), Some(other)) => same_file::is_same_file(one, other).unwrap_or(false),
            (one, other) => one == other,
        };
        if !is_same_file || candidates[first].entrant.controller != this.entrant.controller {
            let [one, other] = [&candidates[first], this].map(|it| {
                it.path.as_ref().map_or(it.spec.target.clone(), |path| path.display().to_string())
            });
            let fix = format!(
                "rename one, or name it in a match file: (player: {other:?}, name: \"other\")"
            );
            return Err(this
                .spec
                .origin
                .problem(format!(
                    "{one} and {other} are different players, and both are called `{name}`"
                ))
                .help(fix));
        }
        let number = (number..)
            .find(|number| !firsts.contains_key(&format!("{name}-{number}")))
            .unwrap_or(number);
        let entrant = &mut candidates[index].entrant;
        entrant.name = format!("{name}-{number}");
        entrant.label = entrant.label.take().map(|label| format!("{label}-{number}"));
        firsts.insert(name, (first, number + 1));
    }
    Ok(candidates
        .into_iter()
        .map(|candidate| (candidate.entrant, candidate.spec.origin.clone()))
        .collect())
}
