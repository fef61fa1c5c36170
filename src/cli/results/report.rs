//! `ttt report`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::RunArgs;
use crate::cli::Outcome;
use crate::course::import::file_names;
use crate::report::wording::StandingsText;
use crate::report::{AliasKey, Audience, Naming, ReportJson, standings_csv, standings_markdown};
use crate::store::{PublicNames, Run};
use crate::support::files::{self, shown};
use crate::support::output::{self, Access};
use crate::support::{Inputs, Problem, text};
use crate::terminal::results::describe_run;
use crate::terminal::{self, Console, standings_table};
use crate::tournament::Standings;
use crate::web;

/// Show a stored run's standings, or write them to a file
#[derive(Args)]
#[command(after_help = "Examples:\n  ttt report results/class.db -o report.html\n  \
    ttt report results/class.db --each pages\n  ttt report results/class.db -o standings.csv")]
pub(in crate::cli) struct Report {
    #[command(flatten)]
    source: RunArgs,
    /// The file to write: .html or .md to publish, .csv or .json for yourself [default: the
    /// terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Add ids, prints, error text and the seed to an .html or .md report
    #[arg(long, conflicts_with_all = ["anonymous", "each"])]
    private: bool,
    /// Write a page for each entrant into this folder, with their own games, prints and errors
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    each: Option<PathBuf>,
    /// Call the entrants Bot 1, Bot 2 and so on, and write a key that says who is who
    #[arg(long)]
    anonymous: bool,
}

#[derive(Clone, Copy)]
enum Kind {
    Html,
    Csv,
    Json,
    Markdown,
}

const KINDS: [(&str, Kind); 4] =
    [(".html", Kind::Html), (".csv", Kind::Csv), (".json", Kind::Json), (".md", Kind::Markdown)];

#[derive(Serialize)]
struct Reported<'a> {
    #[serde(flatten)]
    report: ReportJson<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pages: Option<Vec<Page>>,
}

/// An entrant's own page.
#[derive(Serialize)]
struct Page {
    name: String,
    path: String,
}

/// A run that has been read.
struct Loaded {
    run: Run,
    inputs: Inputs,
    standings: Standings,
    names: PublicNames,
}

impl Report {
    pub fn run(self, json: bool) -> Outcome {
        let (run, inputs) = self.source.open()?;
        self.output.iter().try_for_each(|path| inputs.check_output(path))?;
        let output = self.output.as_deref().map(|path| kind_of(path).map(|kind| (path, kind)));
        let output = output.transpose()?;
        let has_pages = matches!(output, Some((_, Kind::Html | Kind::Markdown)));
        if self.anonymous && !has_pages && self.each.is_none() {
            return Err(Problem::new("--anonymous is for an .html or .md report, or for --each")
                .help("add -o report.html"));
        }
        let (standings, names) = (run.standings()?, run.public_names()?);
        let loaded = Loaded { run, inputs, standings, names };
        let Loaded { run, standings, names, .. } = &loaded;

        let is_table = !json && output.is_none() && self.each.is_none();
        if !is_table {
            let warnings = StandingsText::for_teacher(standings, &run.spec).warnings();
            warnings.iter().for_each(|warning| terminal::warn(warning));
        }
        if let Some((path, kind)) = output {
            self.write_file(&loaded, path, kind)?;
        }
        let pages = self.each.as_deref().map(|it| self.write_pages(&loaded, it)).transpose()?;
        if json {
            let report = ReportJson::new(standings, run, names);
            Console::output().json(&Reported { report, pages })?;
        } else if is_table {
            let table = standings_table(standings, &run.spec);
            Console::output().print(format_args!("{}\n\n{table}", describe_run(run)))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// The key of anonymous names is written first, so that no page is ever without one.
    fn naming(&self, loaded: &Loaded, key_path: &Path) -> Result<Naming, Problem> {
        let run = &loaded.run;
        let naming = if self.anonymous { Naming::anonymous(run) } else { Naming::labelled(run) }?;
        if let Some(key) = &naming.key {
            loaded.inputs.check_output(key_path)?;
            write_key(key, key_path)?;
        }
        Ok(naming)
    }

    fn write_file(&self, loaded: &Loaded, path: &Path, kind: Kind) -> Result<(), Problem> {
        let Loaded { run, standings, names, .. } = loaded;
        output::check_writable(path)?;
        let audience = if self.private { Audience::Teacher } else { Audience::Public };
        let naming = || self.naming(loaded, &path.with_extension("key.txt"));
        let bytes: Vec<u8> = match kind {
            Kind::Html => {
                web::Report::new(run, standings.clone(), naming()?).html(run, audience)?.into()
            }
            Kind::Markdown => {
                standings_markdown(standings, &run.spec, &naming()?.names, audience).into()
            }
            Kind::Csv => standings_csv(standings, &run.spec, names).map_err(Problem::new)?,
            Kind::Json => {
                let json = serde_json::to_string_pretty(&ReportJson::new(standings, run, names));
                (json.map_err(Problem::new)? + "\n").into()
            }
        };
        let is_page = matches!(kind, Kind::Html | Kind::Markdown);
        let access = if is_page && !self.private { Access::Usual } else { Access::Private };
        output::write(path, &bytes, access)?;
        let remark =
            if is_page && self.private { " It is private: do not publish it." } else { "" };
        terminal::note(format_args!("Wrote {}.{remark}", shown(path)));
        Ok(())
    }

    fn write_pages(&self, loaded: &Loaded, folder: &Path) -> Result<Vec<Page>, Problem> {
        let Loaded { run, standings, inputs, .. } = loaded;
        if folder.exists() && !folder.is_dir() {
            return Err(Problem::new(format!(
                "{} is a file, and --each takes a folder",
                shown(folder)
            ))
            .help("name a folder, such as --each pages"));
        }
        // In roster order, so that no file's name depends on the ranks.
        let mut entrants: Vec<_> = standings.rows.iter().map(|row| row.entrant).collect();
        entrants.sort_unstable();
        let names: Vec<_> = entrants.iter().map(|&it| standings.names[it].as_str()).collect();
        let pages = file_names(&names).into_iter().map(|stem| folder.join(stem + ".html"));
        let paths: HashMap<_, _> = entrants.iter().copied().zip(pages).collect();
        paths.values().try_for_each(|path| inputs.check_output(path))?;

        output::create_private_folder(folder)?;
        // The key goes beside the folder, so that it is not handed out with the pages.
        let named =
            if folder.file_name().is_some() { folder.into() } else { folder.canonicalize()? };
        let key_path = named.with_file_name(files::file_name(&named) + ".key.txt");
        let naming = self.naming(loaded, &key_path)?;
        let write = |entrant, page: String| {
            output::write_unsynced(&paths[&entrant], page.as_bytes(), Access::Private)
        };
        web::Report::new(run, standings.clone(), naming).html_for_each(run, &entrants, write)?;
        terminal::note(format_args!(
            "Wrote {} to {}. Give each entrant only their own.",
            text::counted(entrants.len(), "page"),
            shown(folder)
        ));
        warn_of_other_pages(folder, paths.values());
        let page = |(entrant, name): (&usize, &str)| Page {
            name: name.into(),
            path: paths[entrant].to_string_lossy().into(),
        };
        Ok(entrants.iter().zip(names).map(page).collect())
    }
}

/// Such as the page of a student who has left, with standings that are out of date.
fn warn_of_other_pages<'a>(folder: &Path, written: impl Iterator<Item = &'a PathBuf>) {
    let written: HashSet<_> = written.map(|path| files::file_name(path)).collect();
    let mut others: Vec<_> = files::entries(folder).iter().map(|it| files::file_name(it)).collect();
    others.retain(|name| name.ends_with(".html") && !written.contains(name));
    if !others.is_empty() {
        let (folder, others) = (shown(folder), text::one_line(&others.join(", "), 500));
        terminal::warn(&format!("{folder} also has pages that are not of this run: {others}"));
    }
}

fn write_key(key: &AliasKey, path: &Path) -> Result<(), Problem> {
    if let Some(copy) = key.write(path)? {
        terminal::warn(&format!(
            "{} was the key to other numbers, and is kept as {}",
            shown(path),
            shown(&copy)
        ));
    }
    terminal::note(format_args!(
        "Wrote {}, which says who is who. Keep it to yourself.",
        shown(path)
    ));
    Ok(())
}

fn kind_of(path: &Path) -> Result<Kind, Problem> {
    let name = path.to_string_lossy().to_lowercase();
    let found = KINDS.iter().find(|(ending, _)| name.ends_with(ending));
    found.map(|(_, kind)| *kind).ok_or_else(|| {
        let endings = text::listed(KINDS.map(|(ending, _)| ending), "or");
        Problem::new(format!("the name {} does not say which kind of report to write", shown(path)))
            .help(format!("end it in {endings}"))
    })
}
